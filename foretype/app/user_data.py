"""All that Foretype stores about its user: the profile and the history, and when not to."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from foretype.app.usage import UsageHistory
from foretype.base.errors import ForetypeError
from foretype.base.paths import profile_path
from foretype.base.settings import Settings
from foretype.base.settings_store import SettingsStore
from foretype.base.signals import CallSoon, Signal, Timer
from foretype.base.startup import Wait
from foretype.session import Excerpt
from foretype.session.language_choice import DocumentLanguage, Languages

if TYPE_CHECKING:
    from foretype.predictor import Predictor
    from foretype.profile import Entry, Profile

PROFILE_WRITE = 6.0  # seconds; by then a write has succeeded or failed, even behind a lock
UNASKED_EXCERPTS = 20  # the latest, whose sentences are stored if the user then agrees to that


class UserData:
    """Owns learning, private mode and erasing, none of which needs a model.

    Text that is kept before the models are ready waits here. Listing and editing words need the
    model, because it tells which are misspelt. Each language has its own words, in the one file.
    Where a method takes a ``language``, that is its code, and "" is the first that is ticked.
    """

    def __init__(self, settings: SettingsStore, call_soon: CallSoon, wait: Wait) -> None:
        self.history = UsageHistory(self.may_store)
        self.words_changed = Signal[[]]()
        self.typed_text_forgotten = Signal[[]]()  # nothing typed until now may ever be learned
        self.noticed = Signal[[]]()  # there may be news in ``take_notices``
        self.sentences_wanted = Signal[[]]()  # it is time to ask whether sentences may be stored
        self._settings, self._wait = settings, wait
        self._profiles: list[Profile] = []  # one for each open model, ticked or not
        self._languages = Languages()
        self._unlearned: list[tuple[Excerpt, DocumentLanguage]] = []
        self._unasked: deque[tuple[str, Excerpt]] = deque(maxlen=UNASKED_EXCERPTS)
        self._sentences_must_go = False  # they were turned off while no model was open
        self._written = Timer(call_soon, PROFILE_WRITE, self.noticed.emit)
        settings.changed.connect(self._follow_settings)
        settings.problem_changed.connect(self._follow_privacy)

    def use(self, predictors: Sequence[Predictor], ticked: Languages) -> None:
        """Reach the profile through these predictors from now on, and learn what has waited."""
        self._profiles = [predictor.profile for predictor in predictors]
        self._languages = ticked
        self._follow_privacy()
        self._follow_sentences()
        self.learn([])
        self.noticed.emit()

    def close(self) -> None:
        self.history.store_keys()
        self._written.stop()

    # Private mode

    def may_store(self) -> bool:
        """Whether what the user does may be learned or noted. Ask just before each write."""
        return self.may_write_recovery() and not self._settings.problem

    def may_write_recovery(self) -> bool:
        """Whether unsaved text may go to a recovery file. Ask just before each write.

        Unreadable settings do not stop that, as a typo in them must not put text at risk.
        """
        was_private = self._settings.current.private
        self._settings.refresh()
        return not (was_private or self._settings.current.private)

    # Learning

    @property
    def has_unlearned_text(self) -> bool:
        """Whether any text is waiting for a model."""
        return bool(self._unlearned)

    def learn(self, excerpts: list[Excerpt], document: DocumentLanguage | None = None) -> None:
        """Learn text that the user typed and then kept, each paragraph in its own language."""
        if not (excerpts or self._unlearned) or not self.may_store():
            return
        self._unlearned += [(excerpt, document or DocumentLanguage()) for excerpt in excerpts]
        if self._profiles and not self._languages.is_missing:
            while self._unlearned:
                for language, excerpt in self._languages.split(*self._unlearned.pop(0)).items():
                    self._predictor(language).profile.learn(*excerpt)
                    self._hold_for_consent(language, excerpt)
            self._announce_change()

    def _hold_for_consent(self, language: str, excerpt: Excerpt) -> None:
        """Until the user has been asked about sentences, keep in memory any text that has some."""
        settings = self._settings.current
        if settings.sentences or settings.sentences_offered:
            return
        if self._predictor(language).profile.sentences_in(*excerpt):
            self._unasked.append((language, excerpt))
            self.sentences_wanted.emit()

    def count_keys(self, keys: int) -> None:
        """Add to the tally of keys saved."""
        self.history.add_keys(keys, self._settings.current.private)

    # The user's words

    def entries(self, language: str = "") -> list[Entry]:
        """The user's rules and words."""
        return self._predictor(language).profile.entries()

    def is_misspelt(self, word: str, language: str = "") -> bool:
        """Whether a learned word is hidden from the chips as a likely misspelling."""
        return self._predictor(language).profile.is_misspelt(word)

    def vouches_for(self, word: str) -> bool:
        """Whether the word is right for this user, as it is if they have added or taught it."""
        predictors = self._languages.predictors.values()
        return any(predictor.lexicon.verdict(word).is_real for predictor in predictors)

    def is_in_dictionary(self, word: str, language: str = "") -> bool:
        return self._predictor(language).lexicon.in_dictionary(word)

    def put_words(self, entries: Iterable[Entry], language: str = "") -> None:
        """Add or forget words, or set rules. These are stored in private mode too."""
        self._settings.refresh()
        self._predictor(language).profile.put(entries)
        self._announce_change()

    def delete_words(self, entries: list[Entry], language: str = "") -> None:
        """Remove words and rules, and raise unless they are gone from the file too."""
        self._unasked.clear()
        self._predictor(language).profile.delete(entries)
        self._announce_change()
        self.flush("Deleting…")

    # The profile's file

    def refresh(self) -> None:
        """Take in what another process has learned or deleted."""
        changed = [profile.refresh() for profile in self._profiles]
        if any(changed):
            self._announce_change()
        self.noticed.emit()

    def flush(self, doing: str = "Storing your words…") -> None:
        """Wait until the profile is on disk, or raise with the reason why it is not."""
        for profile in self._profiles:
            self._wait(doing, profile.flush)

    def try_to_flush(self) -> None:
        """The same, but trouble is left to ``take_notices``."""
        with suppress(ForetypeError):
            self.flush()

    def take_notices(self) -> list[str]:
        """What the user has yet to be told about the profile."""
        notices = (notice for profile in self._profiles for notice in profile.take_notices())
        return list(dict.fromkeys(notices))

    def erase_profile(self) -> None:
        """Remove all that was learned, and raise unless it is gone from the disk too."""
        self._forget_typed_text()
        if self._profiles:
            for profile in self._profiles:
                profile.erase()
            self._announce_change()
            self.flush("Erasing…")
        else:
            from foretype.profile.erasing import erase_profile  # it brings in SQLAlchemy

            self._wait("Erasing…", partial(erase_profile, profile_path()))

    def _predictor(self, language: str) -> Predictor:
        predictor = self._languages.predictors.get(language or self._languages.first)
        if predictor is None:
            raise ForetypeError("Your words cannot be listed or changed until a model is open.")
        return predictor

    def _announce_change(self) -> None:
        self.words_changed.emit()
        self._written.start()

    def _follow_settings(self, old: Settings, new: Settings) -> None:
        if old.private != new.private:
            self._forget_typed_text()
            self._follow_privacy()
        if old.sentences != new.sentences:
            self._sentences_must_go |= old.sentences and not self._settings.problem
            self._follow_sentences()

    def _follow_sentences(self) -> None:
        """Turning sentences off deletes them. Turning them on stores those that have waited."""
        keeps_sentences = self._settings.current.sentences
        for profile in self._profiles:
            profile.keeps_sentences = keeps_sentences
        if self._sentences_must_go and self._profiles:
            # A language that is loading may have read its sentences already.
            self._sentences_must_go = self._languages.is_missing and not keeps_sentences
            for profile in self._profiles:
                profile.delete_learned_sentences()
            self._announce_change()
        while keeps_sentences and self._unasked:
            language, excerpt = self._unasked.popleft()
            if predictor := self._languages.predictors.get(language):
                predictor.profile.learn_sentences(*excerpt)
                self._announce_change()

    def _follow_privacy(self) -> None:
        for profile in self._profiles:
            profile.private = self._settings.current.private or bool(self._settings.problem)

    def _forget_typed_text(self) -> None:
        self._unlearned.clear()
        self._unasked.clear()
        self.typed_text_forgotten.emit()
