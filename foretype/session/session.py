"""One text field's session: keys in; edits, chips and corrections out."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from foretype.base.settings import Settings
from foretype.base.signals import Signal
from foretype.base.spans import Span, Spans
from foretype.base.suggestion import Suggestion
from foretype.predict.document_index import DocumentIndex
from foretype.session import lists, offering, sentences
from foretype.session.chips import CandidateList, Chip, PendingCorrection, Screen, arrange
from foretype.session.failures import FailureGuard
from foretype.session.field_languages import FieldLanguages
from foretype.session.keymap import Key, chip_slot
from foretype.session.language_choice import Choice, DocumentLanguage, Languages
from foretype.session.proofreading import Proofreading
from foretype.session.provenance import Excerpt
from foretype.session.rules import Recent, TypingRules
from foretype.session.surrounding import SurroundingText
from foretype.session.text_field import Edit, EditRefusedError, TabAccepts, TextField
from foretype.text.language import Language, language_for

if TYPE_CHECKING:
    from foretype.boost.distribution import NextWordDistribution
    from foretype.predictor import Predictor

T = TypeVar("T")


class Session:
    """Decides what each key does, and what to offer next. No error in prediction stops typing.

    Until ``configure`` brings a predictor it may have none: it then types, and offers nothing.
    """

    def __init__(
        self,
        field: TextField,
        predictor: Predictor | None,
        settings: Settings,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.settings = settings
        self._field = field
        self._rules = TypingRules(field)
        self._provenance = self._rules.provenance
        self._document = self._new_index()
        self._boosted: NextWordDistribution | None = None  # the latest; not used when stale
        self._guard = FailureGuard()
        ticked = Languages([predictor] if predictor else [])
        self.languages = FieldLanguages(field, self._guard, ticked, lambda: self.is_typing)
        self.proofreading = Proofreading(field, self._guard, self.languages, self._document)
        self.proofreading.unchecked = settings.unchecked
        self._screen = Screen(clock)
        self._recase: Callable[[str], str] | None = None
        self._refused_grey = ""  # what Esc dropped, which the next letters must not bring back
        self._ranked_at = -1  # the revision of the rules that the screen is up to date with
        self._waiting_at = -1  # the revision at which the chips began to wait for the boost

        self.updated = Signal[[]]()  # what is shown may have changed, other than by the field
        self.ranking = Signal[[]]()  # new candidates are about to be made
        self.typed = Signal[[str]]()
        self.took = Signal[[str]]()  # a chip or grey text
        self.corrected = Signal[[PendingCorrection]]()
        self.refused = Signal[[str]]()  # why the field has not made an edit
        self.keys_saved = Signal[[int]]()  # negative after an undo
        self.kept = Signal[[list[Excerpt]]]()  # typed text to learn
        self.failed = self._guard.failed
        self._rules.edited.connect(self.proofreading.follow)
        self.updated.connect(self.proofreading.follow_ignored)

    # What is shown

    @property
    def surrounding(self) -> SurroundingText:
        return self._rules.surrounding

    @property
    def before(self) -> str:
        """The text that the chips are predicted from."""
        return self.surrounding.before + self.surrounding.gap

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
        """The candidates that a key or a click made now is a reply to."""
        return self._screen.seen() if self._is_ranked else self.candidates

    @property
    def language(self) -> Language:
        """The language of the cursor's paragraph. It is English until a model is ready."""
        return language_for(self._choice.code or "en")

    @property
    def marks(self) -> Spans:
        """The corrected words. Each one's note is what had been typed."""
        return self._provenance.marks

    @property
    def ignored(self) -> frozenset[str]:
        """The words that are neither corrected nor underlined in this document."""
        return frozenset(self._rules.ignored)

    @property
    def is_typing(self) -> bool:
        """Whether the user has typed or taken a chip since the caret last moved."""
        return self._rules.recent.run is not None

    @property
    def has_written(self) -> bool:
        """Whether the very last action was typing or taking a chip."""
        return self._rules.recent.wrote

    @property
    def unfinished_from(self) -> int:
        """Where the text begins that the next key may still change."""
        return self._rules.unfinished_from

    @property
    def wanted_keys(self) -> list[str]:
        """The keys that would now act on a chip, a correction or grey text, by their names.

        A front end that must swallow a key before it can ask the session swallows only these.
        """
        offered = self.candidates_if_ready() or CandidateList()
        chip_keys = zip(self.settings.keys_of_chips, offered.chips, strict=False)
        keys = [key for key, chip in chip_keys if chip]
        if offered.best:
            keys.append("Tab")
        if self._rules.can_restore_last:
            keys += ["Backspace", "Undo"] if self.settings.backspace_restores else ["Undo"]
        if offered.pending or offered.continuation:
            keys.append("Esc")
        if offered.continuation:
            keys += ["Right", "Ctrl+Right"]
        return keys

    # What the user does

    def press(self, key: Key) -> bool:
        """Do what a key does. False passes it on to the field's own program."""
        abilities = self._field.abilities
        if (slot := chip_slot(key, self.settings)) is not None:
            return self._take_by_key(self.seen.chips[slot], key) or abilities.owns_chip_keys
        if key.text == "\n" and not abilities.types_enter:
            with self._acting():
                self._rules.give_way()
            return False
        if abilities.continues_lists and self._press_in_list(key):
            return True
        if key.text:
            self.type(key.text)
        elif key.is_any("Tab"):
            return self._take_by_key(self.seen.best, key) or self._indent(outwards=False)
        elif key.is_any("Shift+Tab"):
            return self._indent(outwards=True)
        elif key.is_any("Backspace", "Shift+Backspace"):
            with self._acting():
                return self.settings.backspace_restores and self._rules.restore_last()
        elif key.is_any("Esc"):
            offered = self.candidates
            self.reject_correction()
            return bool(offered.pending or offered.continuation)
        elif key.is_any("Right", "Ctrl+Right"):
            return self.take_continuation(one_word=key.is_any("Ctrl+Right"))
        elif abilities.history and key.is_any("Undo"):
            with self._acting():
                self._rules.undo(abilities.history)
        elif key.is_any("Undo"):  # another program's own undo would remove more than the correction
            with self._acting():
                return self._rules.restore_last()
        elif abilities.history and key.is_any("Redo"):
            with self._acting():
                self._rules.redo(abilities.history)
        else:
            return False
        return True

    def type(self, text: str, *, composed: bool = False, correct: bool = True) -> None:
        """Type text. Words that an input method has ``composed`` are never corrected."""
        composed = composed and (len(text) != 1 or text.isalnum() or text.isspace())  # no dead key
        pending = self._pending_if_seen() if correct and text.isspace() and not composed else None
        spaced_marks = self._predictor.language.spaced_marks if self._predictor else ()
        with self._acting():
            self._rules.type(text, pending, composed, keeps_space=text.startswith(spaced_marks))
            if pending:
                self.corrected.emit(pending)
            self.typed.emit(text)

    def take(self, chip: Chip) -> None:
        """Put a chip's text in place of the word at the caret."""
        # The chip may be from earlier candidates; only the positions of the present ones hold.
        offered, fits = self.candidates, self.surrounding.before_word.endswith(chip.joins)
        bare = Chip(chip.text, joins=chip.joins if fits else "")
        with self._acting():
            present = next((c for c in offered.chips if c and c.text == chip.text), bare)
            self._rules.take(present, offered)
            self.took.emit(chip.text)

    def take_suggestion(self, suggestion: Suggestion) -> None:
        """Take one of ``suggestions`` as if it were a chip."""
        self.take(offering.chip_for(suggestion, self.surrounding))

    def take_continuation(self, *, one_word: bool = False) -> bool:
        """Take the grey text, or its first word, if the user has had the time to see it."""
        text = self._rules.recent.continuation and self.candidates.continuation
        if not text or text != self.seen.continuation:
            return False
        with self._acting():
            self.took.emit(self._rules.take_continuation(text, one_word))
        return True

    def recase_chips(self, recase: Callable[[str], str] | None) -> None:
        """Change the case of every chip from now on, as an on-screen Shift does. None ends that."""
        if recase is not self._recase:
            self._recase = recase
            self.refresh()

    def reject_correction(self) -> None:
        """Keep the word as it is typed, and drop the grey text."""
        self._refused_grey = self.candidates.continuation
        with self._acting():
            self._rules.reject_correction(self.candidates)

    def replace(self, edits: Sequence[Edit]) -> bool:
        """Make sorted, disjoint edits as one undo step. False if the field refuses them."""
        with self._acting():
            if edits:
                self._rules.replace(edits)
            return True
        return False

    def ignore(self, word: str) -> None:
        """Never correct or underline this word again in this document."""
        self._rules.ignore(word)
        self.refresh()

    def restore(self, mark: Span) -> None:
        """Turn a corrected word back into what was typed, and ignore that from now on."""
        self._rules.ignore(mark.note)
        self.replace([Edit(*mark)])

    def unmark(self, mark: Span) -> None:
        """Forget that a word was corrected."""
        self._provenance.unmark(mark)
        self.refresh()

    def learn(self, start: int = 0, end: int | None = None) -> None:
        """The user has kept this range, so what they typed in it may be learned, once."""
        if excerpts := self._provenance.take_typed_text(start, end):
            self.kept.emit(excerpts)

    # News from the field and the engine

    def changed(self, start: int, removed: int, added: int) -> None:
        """The field's text has changed."""
        self._rules.changed(start, removed, added)

    def moved(self) -> None:
        """The field's caret or selection may have moved."""
        self._rules.moved()

    def restart(self, *, known: bool) -> None:
        """The field now holds other text, with unseen text before it unless that is ``known``."""
        self.languages.carry_over()
        self._rules.restart(known)

    def reread(self, *, known: bool) -> None:
        """The field has learned more of the text round the caret, or of what may be edited."""
        self._rules.reread(known)

    def forget_typed_text(self) -> None:
        """See to it that nothing typed so far is ever learned, whatever is undone."""
        self._provenance.forget_typed_text()
        self._rules.settle(Recent())

    def configure(self, predictor: Predictor | None, settings: Settings) -> None:
        """``use`` for a single language."""
        ticked, predictors = self.languages.ticked, [predictor] if predictor else []
        is_same = predictors == list(ticked.predictors.values())
        self.use(ticked if is_same else Languages(predictors), settings)

    def set_language(self, code: str) -> None:
        """Use one ticked language for every paragraph. With "", each has its own again."""
        self.languages.document = DocumentLanguage(code, is_set=bool(code))
        self.reconsider()

    def use(self, ticked: Languages, settings: Settings) -> None:
        """Follow the engine. With other languages, the document must be indexed again."""
        are_others = ticked is not self.languages.ticked
        if are_others:
            self.languages.ticked, self._document, self._boosted = ticked, self._new_index(), None
        old, self.settings = self.settings, settings
        if are_others or old.for_proofreading != settings.for_proofreading:
            self.proofreading.unchecked = settings.unchecked
            self.proofreading.configure(self._document)
        self.refresh()

    def reconsider(self) -> None:
        """Rank and proofread anew, as the user's words or the topics have changed."""
        self.proofreading.configure(self._document)
        self.refresh()

    def refresh(self) -> None:
        """Rank the candidates again."""
        self._ranked_at = -1
        self.updated.emit()

    # The boost, whose answers come late

    @property
    def takes_boost(self) -> bool:
        """Whether the cursor's paragraph is in the language that the boost serves."""
        return self._predictor is self.languages.ticked.boosted

    @property
    def context_text(self) -> str:
        """The text that the boost should read for the word at the caret."""
        return self._predictor.context_text(self.before) if self._predictor else ""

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
        """Rank with the boost's answer from now on. Chips that are up change only on ``redraw``."""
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

        is_occupied = offered.pending or offered.continuation
        if not self._is_writing_at_line_end() or is_occupied or not self.takes_boost:
            return False
        text = self._ask(
            lambda p: p.continuation(self.before, document=self._document, read=note), ""
        )
        if text and all(answers):
            self.show_continuation(text)
        return all(answers)

    def show_continuation(self, text: str) -> None:
        """Show grey text that was made to follow ``before``."""
        offered = self.candidates
        if self._is_writing_at_line_end() and not offered.pending:
            grey = self.surrounding.gap + text
            self._rules.recent = replace(self._rules.recent, continuation=grey)
            self._screen.show(replace(offered, continuation=grey), late=True)
            self.updated.emit()

    # The predictor's view of this document

    def suggestions(self, limit: int) -> list[Suggestion]:
        """A longer list than the chips, from the same evidence."""
        after, document = self.surrounding.behind, self._document
        boosted = self._boosted if self.takes_boost else None

        def suggest(predictor: Predictor) -> list[Suggestion]:
            best = partial(
                predictor.suggest, self.before, after=after, document=document, boosted=boosted
            )
            return self.languages.ticked.in_language(self._choice, best, limit)

        return self._ask(suggest, [])

    def alternatives(
        self, before: str, word: str, after: str, at: int | None = None
    ) -> list[Suggestion]:
        """What may have been meant by a word, judged by both sides. It is ``at`` the cursor."""
        predictor = self._predictor if at is None else self.languages.predictor_at(at)
        if predictor is None:
            return []
        ask = partial(predictor.alternatives, before, word, after, document=self._document)
        return self._guard.call(ask, [])

    def index(self, paragraphs: Iterable[str]) -> Iterator[None]:
        """Take in the document's own words, a short step for each item."""
        if code := self.languages.ticked.first:
            yield from self._document.read(paragraphs, language_for(code).tokeniser)

    def finished_sentence(self) -> str:
        """The sentence that the white space before the caret has just closed, if any."""
        return self._ask(lambda p: sentences.finished_sentence(p, self.surrounding.before), "")

    @property
    def _choice(self) -> Choice:
        return self.languages.at_cursor(self._rules.revision)

    @property
    def _predictor(self) -> Predictor | None:
        """The predictor for the cursor's paragraph."""
        return self.languages.ticked.predictors.get(self._choice.code)

    @property
    def _is_ranked(self) -> bool:
        return self._ranked_at == self._rules.revision

    def _ask(self, question: Callable[[Predictor], T], otherwise: T) -> T:
        """The predictor's answer, or ``otherwise`` if it fails or has not loaded."""
        if self._predictor is None:
            return otherwise
        return self._guard.call(partial(question, self._predictor), otherwise)

    @contextmanager
    def _acting(self) -> Iterator[None]:
        """Make an action's edits, and tell the subscribers."""
        saved, revision = self._provenance.keys_saved, self._rules.revision
        try:
            yield
        except EditRefusedError as error:
            self._rules.settle(Recent())
            self.refused.emit(str(error))
        finally:
            if gained := self._provenance.keys_saved - saved:
                self.keys_saved.emit(gained)
            if revision != self._rules.revision:
                self.updated.emit()

    def _take_by_key(self, chip: Chip | None, key: Key) -> bool:
        if chip and not key.repeat:  # a key that is held too long takes one chip
            self.take(chip)
        return chip is not None

    def _press_in_list(self, key: Key) -> bool:
        """Do what a key does in a list. False if it has no special meaning here."""
        rules, around = self._rules, self.surrounding
        is_enter, is_new = key.text == "\n", rules.recent.new_item
        erases = is_new and key.is_any("Backspace") and lists.is_after_marker(around)
        if erases or (is_enter and lists.ends_list(around, is_new)):
            with self._acting():
                rules.remove_marker()
        elif is_enter and (prefix := lists.next_prefix(around)):
            self.type("\n")
            with self._acting():
                if self.surrounding.in_indent:  # unless the field has refused another line
                    rules.start_item(prefix)
        elif is_new and key.text == " ":
            self.type(" ")
            with self._acting():
                rules.keep_typed_marker()
        else:
            return False
        return True

    def _indent(self, outwards: bool) -> bool:
        """Type a tab, or move the selected lines in or out. False if the field does that itself."""
        line_starts = self._field.abilities.line_starts
        if line_starts is None:
            return False
        if outwards or self.surrounding.selected or self._is_after_list_marker():
            with self._acting():
                self._rules.indent(line_starts(*self._field.selection()), outwards)
        else:
            self.type("\t")
        return True

    def _make_candidates(self) -> CandidateList:
        around, count = self.surrounding, self.settings.chips
        if self._predictor is None:
            return CandidateList((None,) * count)
        sources = around, self._predictor, self._document, self.settings
        pending = None
        if self._field.abilities.corrects and self._rules.has_typed_word:
            ask = partial(offering.correction_at, *sources, self._field.length)
            pending = self._guard.call(ask, None)
            pending = pending if pending and self._may_correct(pending) else None
        suggest = partial(offering.suggested_chips, *sources, self.suggestions)
        chips: list[Chip] = [] if self._rests() else self._guard.call(suggest, [])
        chips = offering.with_own_chip(
            chips, count, pending, self._provenance.mark_at(around.caret)
        )
        if recase := self._recase:
            chips = [c if c.restores else replace(c, text=recase(c.text)) for c in chips]
        chips = [c for c in chips if self._rules.may_make(self._rules.edit_for(c, pending))]
        if chips and self._tab_takes_chip():
            chips[0] = replace(chips[0], best=True)
        grey = self._find_grey_text() if self._is_writing_at_line_end() and not pending else ""
        slots = arrange(chips, self._screen.candidates.chips, count)
        return CandidateList(slots, pending, grey)

    def _may_correct(self, pending: PendingCorrection) -> bool:
        is_typed_here = self._rules.may_correct(pending)
        return is_typed_here and self.languages.may_correct(self._choice, pending)

    def _find_grey_text(self) -> str:
        """The grey text that is being typed over, or else the rest of a remembered sentence."""
        if not self._rules.recent.continuation:
            rest = self._ask(lambda p: p.continuation(self.before, read=lambda _: None), "")
            if rest and not self._refused_grey.endswith(rest):
                grey = self.surrounding.gap + rest
                self._rules.recent = replace(self._rules.recent, continuation=grey)
            elif not rest:
                self._refused_grey = ""
        return self._rules.recent.continuation

    def _rests(self) -> bool:
        """Whether no word is offered here, as the user may have finished writing."""
        if self._field.abilities.offers_sentence_starts or self.surrounding.typed:
            return False
        return self._ask(lambda p: sentences.may_have_ended(p, self.before), False)

    def _tab_takes_chip(self) -> bool:
        around = self.surrounding
        if around.selected or around.in_indent or around.blind or self._rules.recent.kept:
            return False
        if self._is_after_list_marker():
            return False
        if self._field.abilities.tab_accepts is TabAccepts.IN_WORD:
            return bool(around.typed) and self._rules.has_typed_word
        return self._field.abilities.tab_accepts is TabAccepts.ALWAYS

    def _is_after_list_marker(self) -> bool:
        return self._field.abilities.continues_lists and lists.is_after_marker(self.surrounding)

    def _is_writing_at_line_end(self) -> bool:
        """Whether grey text may show."""
        return (
            self._field.abilities.shows_grey_text
            and self.settings.grey_text
            and self.has_written
            and self.surrounding.at_line_end
        )

    def _pending_if_seen(self) -> PendingCorrection | None:
        """The pending correction, if the user had the time to see it marked."""
        return self.candidates.pending if self.candidates.pending == self.seen.pending else None

    def _new_index(self) -> DocumentIndex:
        document = DocumentIndex()
        document.ignored = self._rules.ignored
        return document
