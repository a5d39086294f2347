"""What a session offers at the cursor: the chips, the pending correction and the grey text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from foretype.base.settings import Settings
from foretype.base.signals import Signal
from foretype.base.suggestion import Suggestion
from foretype.predict.document_index import DocumentIndex
from foretype.session import chip_choice, lists, sentences
from foretype.session.chips import CandidateList, Chip, PendingCorrection, Screen, arrange
from foretype.session.failures import FailureGuard
from foretype.session.field_languages import FieldLanguages
from foretype.session.language_choice import Choice
from foretype.session.rules import TypingRules
from foretype.session.text_field import TabAccepts, TextField
from foretype.text.language import language_for

if TYPE_CHECKING:
    from foretype.boost.distribution import NextWordDistribution
    from foretype.predictor import Predictor

T = TypeVar("T")


class Offers:
    """Makes the candidates when they are first wanted after an action. It changes no text."""

    def __init__(
        self,
        field: TextField,
        rules: TypingRules,
        languages: FieldLanguages,
        guard: FailureGuard,
        settings: Settings,
        clock: Callable[[], float],
    ) -> None:
        self.settings = settings
        self.updated = Signal[[]]()  # what is shown may have changed, other than by the field
        self.ranking = Signal[[]]()  # new candidates are about to be made
        self._field, self._rules, self._languages, self._guard = field, rules, languages, guard
        self.document = self._new_index()
        self._boosted: NextWordDistribution | None = None  # the latest; not used when stale
        self._screen = Screen(clock)
        self._recase: Callable[[str], str] | None = None
        self._refused_at, self._refused_grey = 0, ""  # where Esc dropped grey text, and which
        self._ranked_at = -1  # the revision of the rules that the screen is up to date with
        self._waiting_at = -1  # the revision at which the chips began to wait for the boost

    def start_afresh(self) -> None:
        """Drop the document's index and the boost's answer, which were for other predictors."""
        self.document, self._boosted = self._new_index(), None

    def refuse_grey_text(self) -> None:
        """Offer no grey text while the words of the present one are typed."""
        if grey := self.candidates.continuation:
            self._refused_at, self._refused_grey = self._rules.surrounding.caret, grey

    def drop_grey_text(self) -> None:
        """Let the next ranking find the grey text again, since it may hold deleted words."""
        self._rules.recent = replace(self._rules.recent, continuation="")

    # What is shown

    @property
    def before(self) -> str:
        """The text that the chips are predicted from."""
        return self._rules.surrounding.before + self._rules.surrounding.gap

    @property
    def candidates(self) -> CandidateList:
        """The chips, the pending correction and the grey text to show now."""
        if not self._is_ranked:
            self.ranking.emit()
            self._ranked_at, self._waiting_at = self._rules.revision, -1
            self._screen.show(self._make_candidates(), late=False)
        return self._screen.candidates

    def candidates_if_ready(self) -> CandidateList | None:
        """The same, or None while they wait briefly for the boost. ``updated`` ends that wait.

        So does any key, which then acts on the candidates that there are without the boost.
        """
        if not self._is_ranked:
            self.ranking.emit()
        return None if self.is_waiting else self.candidates

    @property
    def grey_text(self) -> str:
        """The grey text. Unlike ``candidates``, it needs no ranking, so it can follow each key."""
        if self._is_ranked:
            return self._screen.candidates.continuation
        return self._rules.recent.continuation if self._is_writing_at_line_end() else ""

    @property
    def seen(self) -> CandidateList:
        """The candidates that the user has had time to see. A key or a click acts on these."""
        return self._screen.seen() if self._is_ranked else self.candidates

    def pending_if_seen(self) -> PendingCorrection | None:
        """The pending correction, if the user had the time to see it marked."""
        return self.candidates.pending if self.candidates.pending == self.seen.pending else None

    def recase_chips(self, recase: Callable[[str], str] | None) -> None:
        """Change the case of every chip from now on, as an on-screen Shift does. None ends that."""
        if recase is not self._recase:
            self._recase = recase
            self.refresh()

    def refresh(self) -> None:
        """Rank the candidates again."""
        self._ranked_at = -1
        self.updated.emit()

    # The boost, whose answers come late

    @property
    def takes_boost(self) -> bool:
        """Whether the cursor's paragraph is in the language that the boost serves."""
        return self.predictor is self._languages.ticked.boosted

    @property
    def context_text(self) -> str:
        """The text that the boost should read for the word at the caret."""
        return self.predictor.context_text(self.before) if self.predictor else ""

    def passages(self) -> str:
        """The earlier sentences that the boost should read first. It never waits for a search."""
        return self._ask(lambda p: p.profile.passages(self.context_text, wait=False), "")

    @property
    def is_waiting(self) -> bool:
        """Whether the chips are waiting for the boost."""
        return self._waiting_at == self._rules.revision

    def start_waiting(self) -> None:
        """Have the chips wait for the boost, until ``stop_waiting`` or the user's next action."""
        self._waiting_at = self._rules.revision

    def stop_waiting(self) -> None:
        if self.is_waiting:
            self._waiting_at = -1
            self.updated.emit()

    def accept_boost(self, boosted: NextWordDistribution | None, *, redraw: bool = True) -> None:
        """Rank with the boost's answer from now on. Shown chips change only on ``redraw``."""
        self._boosted = boosted
        if redraw and self._is_ranked:
            self._screen.show(self._make_candidates(), late=True)
            self.updated.emit()

    def seek_continuation(self, read: Callable[[str], NextWordDistribution | None]) -> bool:
        """Show grey text, if the boost is sure of any. False while ``read`` lacks an answer.

        Grey text appears whole, and does not grow under the user's eyes.
        """
        offered, answers = self.candidates, []

        def note(text: str) -> NextWordDistribution | None:
            answers.append(read(text))
            return answers[-1]

        is_occupied = offered.pending or offered.continuation or self._is_typing_refused_grey()
        if not self._is_writing_at_line_end() or is_occupied or not self.takes_boost:
            return False
        text = self._ask(
            lambda p: p.continuation(self.before, document=self.document, read=note), ""
        )
        if text and all(answers):
            self.show_continuation(text)
        return all(answers)

    def show_continuation(self, text: str) -> None:
        """Show grey text that was made to follow ``before``."""
        offered = self.candidates
        if self._is_writing_at_line_end() and not offered.pending:
            grey = self._rules.surrounding.gap + text
            self._rules.recent = replace(self._rules.recent, continuation=grey)
            self._screen.show(replace(offered, continuation=grey), late=True)
            self.updated.emit()

    # The predictor's view of this document

    @property
    def choice(self) -> Choice:
        return self._languages.at_cursor(self._rules.revision)

    @property
    def predictor(self) -> Predictor | None:
        """The predictor for the cursor's paragraph."""
        return self._languages.ticked.predictors.get(self.choice.code)

    def suggestions(self, limit: int) -> list[Suggestion]:
        """A longer list than the chips, from the same evidence."""
        after, document = self._rules.surrounding.behind, self.document
        boosted = self._boosted if self.takes_boost else None

        def suggest(predictor: Predictor) -> list[Suggestion]:
            best = partial(
                predictor.suggest, self.before, after=after, document=document, boosted=boosted
            )
            return self._languages.ticked.in_language(self.choice, best, limit)

        return self._ask(suggest, [])

    def alternatives(
        self, before: str, word: str, after: str, at: int | None = None
    ) -> list[Suggestion]:
        """What may have been meant by a word, judged by the text on both sides.

        ``at`` is the word's position, which decides its language. None means the cursor.
        """
        predictor = self.predictor if at is None else self._languages.predictor_at(at)
        if predictor is None:
            return []
        ask = partial(predictor.alternatives, before, word, after, document=self.document)
        return self._guard.call(ask, [])

    def index(self, paragraphs: Iterable[str]) -> Iterator[None]:
        """Take in the document's own words, a short step for each item."""
        if code := self._languages.ticked.first:
            yield from self.document.read(paragraphs, language_for(code).tokeniser)

    def finished_sentence(self) -> str:
        """The sentence that the white space before the caret has just closed, if any."""
        return self._ask(
            lambda p: sentences.finished_sentence(p, self._rules.surrounding.before), ""
        )

    @property
    def _is_ranked(self) -> bool:
        return self._ranked_at == self._rules.revision

    def _ask(self, question: Callable[[Predictor], T], otherwise: T) -> T:
        """The predictor's answer, or ``otherwise`` if it fails or has not loaded."""
        if self.predictor is None:
            return otherwise
        return self._guard.call(partial(question, self.predictor), otherwise)

    def _make_candidates(self) -> CandidateList:
        around, count = self._rules.surrounding, self.settings.chips
        if self.predictor is None:
            return CandidateList((None,) * count)
        sources = around, self.predictor, self.document, self.settings
        pending = None
        if self._field.abilities.corrects and self._rules.has_typed_word:
            ask = partial(chip_choice.correction_at, *sources, self._field.length)
            pending = self._guard.call(ask, None)
            pending = pending if pending and self._may_correct(pending) else None
        suggest = partial(chip_choice.suggested_chips, *sources, self.suggestions)
        chips: list[Chip] = [] if self._may_be_finished() else self._guard.call(suggest, [])
        chips = chip_choice.with_own_chip(
            chips, count, pending, self._rules.provenance.mark_at(around.caret)
        )
        if recase := self._recase:
            chips = [c if c.restores else replace(c, text=recase(c.text)) for c in chips]
        chips = [c for c in chips if self._rules.may_make(self._rules.edit_for(c, pending))]
        if chips and self._tab_accepts_chip():
            chips[0] = replace(chips[0], best=True)
        grey = self._find_grey_text() if self._is_writing_at_line_end() and not pending else ""
        slots = arrange(chips, self._screen.candidates.chips, count)
        return CandidateList(slots, pending, grey)

    def _may_correct(self, pending: PendingCorrection) -> bool:
        is_typed_here = self._rules.may_correct(pending)
        return is_typed_here and self._languages.may_correct(self.choice, pending)

    def _find_grey_text(self) -> str:
        """The grey text that is being typed over, or else the rest of a remembered sentence."""
        if not (self._rules.recent.continuation or self._is_typing_refused_grey()):
            rest = self._ask(lambda p: p.continuation(self.before, read=lambda _: None), "")
            if rest:
                grey = self._rules.surrounding.gap + rest
                self._rules.recent = replace(self._rules.recent, continuation=grey)
        return self._rules.recent.continuation

    def _is_typing_refused_grey(self) -> bool:
        """Whether all that stands between the last Esc and the cursor follows what it dropped."""
        start, caret = self._refused_at, self._rules.surrounding.caret
        if not start <= caret < start + self._field.length(self._refused_grey):
            return False
        return self._refused_grey.startswith(self._field.read(start, caret))

    def _may_be_finished(self) -> bool:
        """Whether the user may have finished writing, so that no word should be offered."""
        if self._field.abilities.offers_sentence_starts or self._rules.surrounding.typed:
            return False
        return self._ask(lambda p: sentences.may_have_ended(p, self.before), False)

    def _tab_accepts_chip(self) -> bool:
        around = self._rules.surrounding
        if around.selected or around.in_indent or around.blind or self._rules.recent.escaped:
            return False
        if self._field.abilities.continues_lists and lists.is_after_marker(around):
            return False
        if self._field.abilities.tab_accepts is TabAccepts.IN_WORD:
            return bool(around.typed) and self._rules.has_typed_word
        return self._field.abilities.tab_accepts is TabAccepts.ALWAYS

    def _is_writing_at_line_end(self) -> bool:
        """Whether grey text may show."""
        return (
            self._field.abilities.shows_grey_text
            and self.settings.grey_text
            and self._rules.recent.wrote
            and self._rules.surrounding.at_line_end
        )

    def _new_index(self) -> DocumentIndex:
        document = DocumentIndex()
        document.ignored = self._rules.ignored
        return document
