"""All that Foretype stores about its user: the profile and the history, and when not to."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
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

if TYPE_CHECKING:
    from foretype.predictor import Predictor
    from foretype.profile import Entry

PROFILE_WRITE = 6.0  # seconds; by then a write has succeeded or failed, even behind a lock
UNASKED_EXCERPTS = 20  # the latest, whose sentences are stored if the user then agrees to that


class UserData:
    """Owns learning, private mode and erasing, none of which needs a model.

    Text that is kept before a model is ready waits here. Listing and editing words need the model,
    because it tells which are misspelt.
    """

    def __init__(self, settings: SettingsStore, call_soon: CallSoon, wait: Wait) -> None:
        self.history = UsageHistory(self.may_store)
        self.words_changed = Signal[[]]()
        self.typed_text_forgotten = Signal[[]]()  # nothing typed until now may ever be learned
        self.noticed = Signal[[]]()  # there may be news in ``take_notices``
        self.sentences_wanted = Signal[[]]()  # it is time to ask whether sentences may be stored
        self._settings, self._wait = settings, wait
        self._predictor: Predictor | None = None
        self._unlearned: list[Excerpt] = []
        self._unasked: deque[Excerpt] = deque(maxlen=UNASKED_EXCERPTS)
        self._sentences_must_go = False  # they were turned off while no model was open
        self._written = Timer(call_soon, PROFILE_WRITE, self.noticed.emit)
        settings.changed.connect(self._follow_settings)
        settings.problem_changed.connect(self._follow_privacy)

    def use(self, predictor: Predictor | None) -> None:
        """Reach the profile through this predictor from now on, and learn what has waited."""
        self._predictor = predictor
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

    def learn(self, excerpts: list[Excerpt]) -> None:
        """Learn text that the user typed and then saved, copied or printed."""
        if not (excerpts or self._unlearned) or not self.may_store():
            return
        self._unlearned += excerpts
        if self._predictor:
            while self._unlearned:
                self._predictor.profile.learn(*(excerpt := self._unlearned.pop(0)))
                self._hold_for_consent(excerpt)
            self._announce_change()

    def _hold_for_consent(self, excerpt: Excerpt) -> None:
        """Until the user has been asked about sentences, keep in memory any text that has some."""
        settings = self._settings.current
        if settings.sentences or settings.sentences_offered:
            return
        if self._require_predictor().profile.sentences_in(*excerpt):
            self._unasked.append(excerpt)
            self.sentences_wanted.emit()

    def count_keys(self, keys: int) -> None:
        """Add to the tally of keys saved."""
        self.history.add_keys(keys, self._settings.current.private)

    # The user's words

    def entries(self) -> list[Entry]:
        """The user's rules and words."""
        return self._require_predictor().profile.entries()

    def is_misspelt(self, word: str) -> bool:
        """Whether a learned word is hidden from the chips as a likely misspelling."""
        return self._require_predictor().profile.is_misspelt(word)

    def vouches_for(self, word: str) -> bool:
        """Whether the word is right for this user, as it is if they have added or taught it."""
        return self._predictor is not None and self._predictor.lexicon.verdict(word).is_real

    def is_in_dictionary(self, word: str) -> bool:
        return self._require_predictor().lexicon.in_dictionary(word)

    def put_words(self, entries: Iterable[Entry]) -> None:
        """Add or forget words, or set rules. These are stored in private mode too."""
        self._settings.refresh()
        self._require_predictor().profile.put(entries)
        self._announce_change()

    def delete_words(self, entries: list[Entry]) -> None:
        """Remove words and rules, and raise unless they are gone from the file too."""
        self._unasked.clear()
        self._require_predictor().profile.delete(entries)
        self._announce_change()
        self.flush("Deleting…")

    # The profile's file

    def refresh(self) -> None:
        """Take in what another process has learned or deleted."""
        if self._predictor and self._predictor.profile.refresh():
            self._announce_change()
        self.noticed.emit()

    def flush(self, doing: str = "Storing your words…") -> None:
        """Wait until the profile is on disk, or raise with the reason why it is not."""
        if self._predictor:
            self._wait(doing, self._predictor.profile.flush)

    def try_to_flush(self) -> None:
        """The same, but trouble is left to ``take_notices``."""
        with suppress(ForetypeError):
            self.flush()

    def take_notices(self) -> list[str]:
        """What the user has yet to be told about the profile."""
        return self._predictor.profile.take_notices() if self._predictor else []

    def erase_profile(self) -> None:
        """Remove all that was learned, and raise unless it is gone from the disk too."""
        self._forget_typed_text()
        if self._predictor:
            self._predictor.profile.erase()
            self._announce_change()
            self.flush("Erasing…")
        else:
            from foretype.profile.erasing import erase_profile  # it brings in SQLAlchemy

            self._wait("Erasing…", partial(erase_profile, profile_path()))

    def _require_predictor(self) -> Predictor:
        if self._predictor is None:
            raise ForetypeError("Your words cannot be listed or changed until a model is open.")
        return self._predictor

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
        if self._predictor is None:
            return
        profile = self._predictor.profile
        profile.keeps_sentences = self._settings.current.sentences
        if self._sentences_must_go:
            self._sentences_must_go = False
            profile.delete_learned_sentences()
            self._announce_change()
        while profile.keeps_sentences and self._unasked:
            profile.learn_sentences(*self._unasked.popleft())
            self._announce_change()

    def _follow_privacy(self) -> None:
        if self._predictor:
            is_private = self._settings.current.private
            self._predictor.profile.private = is_private or bool(self._settings.problem)

    def _forget_typed_text(self) -> None:
        self._unlearned.clear()
        self._unasked.clear()
        self.typed_text_forgotten.emit()
