"""One text field's session: keys in; edits, chips and corrections out."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from foretype.base.settings import Settings
from foretype.base.signals import Signal
from foretype.base.spans import Span, Spans
from foretype.base.suggestion import Suggestion
from foretype.session import chip_choice, lists
from foretype.session.chips import CandidateList, Chip, PendingCorrection
from foretype.session.failures import FailureGuard
from foretype.session.field_languages import FieldLanguages
from foretype.session.keymap import Key, chip_slot
from foretype.session.language_choice import DocumentLanguage, Languages
from foretype.session.offers import Offers
from foretype.session.proofreading import Proofreading
from foretype.session.provenance import Excerpt
from foretype.session.rules import Recent, TypingRules
from foretype.session.surrounding import SurroundingText
from foretype.session.text_field import Edit, EditRefusedError, TextField
from foretype.text.language import Language, language_for

if TYPE_CHECKING:
    from foretype.predictor import Predictor


class Session:
    """Decides what each key does, given its ``offers``. No error in prediction stops typing.

    Until ``configure`` brings a predictor it may have none: it then types, and offers nothing.
    """

    def __init__(
        self,
        field: TextField,
        predictor: Predictor | None,
        settings: Settings,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._field = field
        self._rules = TypingRules(field)
        self._provenance = self._rules.provenance
        self._guard = FailureGuard()
        ticked = Languages([predictor] if predictor else [])
        self.languages = FieldLanguages(field, self._guard, ticked, lambda: self.is_typing)
        self.offers = Offers(field, self._rules, self.languages, self._guard, settings, clock)
        self.proofreading = Proofreading(field, self._guard, self.languages, self.offers.document)
        self.proofreading.unchecked = settings.unchecked

        self.updated = self.offers.updated  # what is shown may have changed
        self.typed = Signal[[str]]()
        self.took = Signal[[str]]()  # a chip or grey text
        self.corrected = Signal[[PendingCorrection]]()
        self.refused = Signal[[str]]()  # why the field has not made an edit
        self.keys_saved = Signal[[int]]()  # negative after an undo
        self.kept = Signal[[list[Excerpt]]]()  # typed text to learn
        self.failed = self._guard.failed
        self._rules.edited.connect(self.proofreading.follow)
        self.updated.connect(self.proofreading.follow_ignored)

    @property
    def settings(self) -> Settings:
        return self.offers.settings

    # What is shown

    @property
    def surrounding(self) -> SurroundingText:
        return self._rules.surrounding

    @property
    def candidates(self) -> CandidateList:
        """The chips, the pending correction and the grey text to show now."""
        return self.offers.candidates

    @property
    def seen(self) -> CandidateList:
        """The candidates that a key or a click made now is a reply to."""
        return self.offers.seen

    @property
    def language(self) -> Language:
        """The language of the cursor's paragraph. It is English until a model is ready."""
        return language_for(self.offers.choice.code or "en")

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
        offered = self.offers.candidates_if_ready() or CandidateList()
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
        pending = (
            self.offers.pending_if_seen() if correct and text.isspace() and not composed else None
        )
        spaced_marks = self.offers.predictor.language.spaced_marks if self.offers.predictor else ()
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
        self.take(chip_choice.chip_for(suggestion, self.surrounding))

    def take_continuation(self, *, one_word: bool = False) -> bool:
        """Take the grey text, or its first word, if the user has had the time to see it."""
        text = self._rules.recent.continuation and self.candidates.continuation
        if not text or text != self.seen.continuation:
            return False
        with self._acting():
            self.took.emit(self._rules.take_continuation(text, one_word))
        return True

    def reject_correction(self) -> None:
        """Keep the word as it is typed, and drop the grey text."""
        self.offers.refuse_grey_text()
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
        self.offers.refresh()

    def restore(self, mark: Span) -> None:
        """Turn a corrected word back into what was typed, and ignore that from now on."""
        self._rules.ignore(mark.note)
        self.replace([Edit(*mark)])

    def unmark(self, mark: Span) -> None:
        """Forget that a word was corrected."""
        self._provenance.unmark(mark)
        self.offers.refresh()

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
            self.languages.ticked = ticked
            self.offers.start_afresh()
        old, self.offers.settings = self.settings, settings
        if are_others or old.for_proofreading != settings.for_proofreading:
            self.proofreading.unchecked = settings.unchecked
            self.proofreading.configure(self.offers.document)
        self.offers.refresh()

    def reconsider(self) -> None:
        """Rank and proofread anew, as the user's words or the topics have changed."""
        self.proofreading.configure(self.offers.document)
        self.offers.drop_grey_text()
        self.offers.refresh()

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

    def _is_after_list_marker(self) -> bool:
        return self._field.abilities.continues_lists and lists.is_after_marker(self.surrounding)
