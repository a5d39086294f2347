"""The typing rules: what each action does to the text, given the one before it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import regex

from foretype.base.spans import Change, Span
from foretype.session import lists
from foretype.session.chips import CandidateList, Chip, PendingCorrection
from foretype.session.edits import Edits, Space
from foretype.session.spacing import gives_way
from foretype.session.surrounding import AFTER, SurroundingText
from foretype.session.text_field import Edit, TextField, UndoHistory
from foretype.text.tokens import key_of, typed_part, untyped_part

_NEXT_WORD = regex.compile(r"(\s*\S+) ?")
_LAST_WORD = regex.compile(r"(?r)\S+\Z")
_DASH = regex.compile(r"\p{Pd}")


@dataclass(frozen=True, slots=True)
class Recent:
    """What the user's last actions mean for the next one. A caret move clears it all."""

    # Where the present run of typing began. Only a word that ends after it may be corrected.
    run: int | None = None
    new_word: bool = False  # the user began the word at the caret, and did not move into it
    cut_word: bool = False  # the user has just erased part of a word, whose end is after the caret
    wrote: bool = False  # the last action was typing or accepting a chip
    joins: bool = False  # more typing belongs to the same undo step
    space: Space = None  # a chip has just left the caret after a space, and this is whose it is
    dash: str = ""  # this dash has just taken the place of the session's space
    corrected: PendingCorrection | None = None  # just made, so Backspace undoes it
    undone: str = ""  # the typed form that an undo has just brought back
    escaped: bool = False  # Esc was the last key
    continuation: str = ""  # the part of the grey text that has not been typed yet
    new_item: bool = False  # the list marker of the caret's line was added by Enter


class TypingRules:
    """A state machine over a text field. It is told what was offered, and predicts nothing."""

    def __init__(self, field: TextField) -> None:
        self.ignored: set[str] = set()  # keys that are not corrected or underlined here
        self.recent = Recent()
        self.revision = 0  # changes with each action
        self._field = field
        self._known = True  # whether the field's text begins where the real text does
        self._edits = Edits(field)
        self.provenance = self._edits.provenance
        self.edited = self._edits.edited
        self._erased: Span | None = None  # the last corrected word that the user erased by hand
        # The text that last began with a separate word. Letters may come to touch that word, after
        # an undo or an erased space, but no chip takes it for the end of theirs.
        self._next_words = ""
        self._selection = field.selection()
        self._surrounding: SurroundingText | None = None

    @property
    def surrounding(self) -> SurroundingText:
        """The text around the caret, read when it is first asked for."""
        if self._surrounding is None:
            around = SurroundingText.of(self._field, known=self._known)
            if self.recent.new_word or around.after == self._next_words:
                around, self._next_words = replace(around, untyped=""), around.after
            self._surrounding = around
        return self._surrounding

    @property
    def has_typed_word(self) -> bool:
        """Whether the user has typed something since the caret last moved."""
        return self.recent.run is not None and self.recent.run < self.surrounding.caret

    @property
    def unfinished_from(self) -> int:
        """Where the text begins that the next key may still change."""
        around, last = self.surrounding, self.recent
        if last.corrected:
            return last.corrected.start
        word = _LAST_WORD.search(around.before)
        return around.caret - (1 if last.space else self._field.length(word[0] if word else ""))

    @property
    def can_restore_last(self) -> bool:
        """Whether a correction has just been made, and the field allows it to be undone."""
        done = self.recent.corrected
        return done is not None and self.may_make(Edit(done.start, done.start, done.typed))

    def may_make(self, edit: Edit) -> bool:
        """Whether an edit changes nothing outside the field's editable range."""
        first, last = self._field.editable()
        # An edit may start before the range, if it writes the same text there again.
        fixed_text = self._field.read(edit.start, first)
        return edit.end <= last and edit.text.startswith(fixed_text)

    def may_correct(self, correction: PendingCorrection) -> bool:
        """Whether the user typed all of the word, and has not moved the caret since."""
        start, run = correction.start, self.recent.run
        end = start + self._field.length(correction.typed)
        if run is None or end <= run or self.surrounding.blind:
            return False
        if not self.may_make(Edit(start, end, correction.text)):
            return False
        if self._erased and (self._erased.start, self._erased.note) == (start, correction.typed):
            return False  # typed again in the same place, so it is meant
        return start >= run or self.provenance.is_typed(start, end)

    def type(
        self, text: str, pending: PendingCorrection | None, composed: bool, keeps_space: bool
    ) -> None:
        """Type text, and then make the correction that it triggers.

        ``composed`` text comes from an input method, and is never corrected later.
        ``keeps_space`` is for a mark that is written after a space, as "?" is in French.
        """
        around, last = self.surrounding, self.recent
        before, caret = around.before, around.caret
        run = around.start if last.run is None else last.run
        new_word = last.new_word or not (around.typed or last.cut_word)
        recent = Recent(run, new_word, wrote=True, joins=True)
        recent = replace(recent, new_item=last.new_item and text != "\n")
        if last.continuation.startswith(text):
            recent = replace(recent, continuation=last.continuation[len(text) :])
        may_edit_last = caret > self._field.editable()[0]
        displaces_space = (
            may_edit_last and last.space and not keeps_space and gives_way(before, text)
        )
        if last.space and text == " ":  # a chip has already left a space, so none is added
            recent = replace(recent, joins=False, continuation=last.continuation)
        elif may_edit_last and last.dash and text == " ":  # a dash with spaces round it
            self._edits.insert(caret - 1, caret, f" {last.dash} ", join=True)
        elif displaces_space and last.space == "editor" and _repeats_end_mark(before, text):
            self._edits.insert(caret - 1, caret, "")  # the accepted text had brought that mark
            recent = replace(recent, run=caret - 1)
        elif displaces_space and last.space == "editor":  # punctuation replaces a chip's space
            self._edits.insert(caret - 1, caret, text)
            recent = replace(recent, run=caret - 1, dash=text if _DASH.fullmatch(text) else "")
        elif displaces_space and not text.isspace():
            end = caret + self._field.length(text)  # the user's own space stays, behind the mark
            self._edits.write([Edit(caret - 1, caret - 1, text)], end)
            recent = replace(recent, run=end, space="user")
        else:
            mark = self.provenance.mark_at(around.start)
            if mark and mark.end == around.start and text[:1].isalnum():
                self.provenance.unmark(mark)  # it becomes another word
            begins_word = before[-1:].isspace() and not text.isspace()
            self._edits.insert(around.start, caret, text, join=last.joins and not begins_word)
        if pending:
            self._edits.correct(pending)
            recent = Recent(run, new_word=True, wrote=True, corrected=pending)
        if composed or pending:
            recent = replace(recent, run=self._field.selection()[1])
        self.settle(recent)

    def give_way(self) -> None:
        """Remove the space that a chip added, before a line end that the program will type."""
        caret = self.surrounding.caret
        if self.recent.space == "editor" and self.may_make(Edit(caret - 1, caret, "")):
            self._edits.insert(caret - 1, caret, "")
            self.settle(Recent())

    def start_item(self, prefix: str) -> None:
        """Put a list's next marker on the line that Enter has just begun."""
        caret = self.surrounding.caret
        self._edits.insert(caret, caret, prefix, join=True)
        self.settle(replace(self.recent, run=self._field.selection()[1], new_item=True))

    def keep_typed_marker(self) -> None:
        """Let a list marker that was typed from habit replace the automatic one."""
        if self.recent.new_item and (edit := lists.habit_replacement(self.surrounding)):
            self._edits.insert(*edit, join=True)
            self.settle(Recent(self._field.selection()[1], wrote=True))

    def remove_marker(self) -> None:
        """Remove the list marker before the caret. Backspace can still undo a correction."""
        self._edits.insert(*lists.marker_removal(self.surrounding))
        self.settle(Recent(self._field.selection()[1], corrected=self.recent.corrected))

    def restore_last(self) -> bool:
        """Undo the correction that was just made. Returns False if there is none to undo."""
        done = self.recent.corrected
        if done is None or not self.can_restore_last:
            return False
        self._edits.restore(done)
        if not done.capital:
            self.ignore(done.typed)
        self.settle(Recent(self._field.selection()[1], new_word=True))
        return True

    def reject_correction(self, offered: CandidateList) -> None:
        """Keep the word as it is typed, and drop the grey text."""
        around, last = self.surrounding, self.recent
        if offered.pending and not offered.pending.capital:
            self.ignore(offered.pending.typed)
        elif last.joins and around.typed and not (offered.pending or offered.continuation):
            self.ignore(around.typed + around.untyped)
        self.settle(Recent(around.caret, last.new_word, space=last.space, escaped=True))

    def edit_for(self, chip: Chip, pending: PendingCorrection | None) -> Edit:
        """The edit that puts a chip's text in place of the word at the caret."""
        around, length = self.surrounding, self._field.length
        end = around.caret + length(around.untyped + around.number_end)
        if chip.restores:
            return Edit(*chip.restores)
        if chip.pending and pending:  # any punctuation behind the word stays
            typed = self._field.read(pending.start, end)
            return Edit(pending.start, end, chip.text + typed[len(pending.typed) :])
        gap = "" if chip.joins and not chip.joins[-1].isspace() else around.gap
        return Edit(around.caret - length(chip.joins + around.typed), end, gap + chip.text)

    def take(self, chip: Chip, offered: CandidateList) -> None:
        """Accept a chip. Where it is the first word of the grey text, the rest stays grey."""
        around, edit = self.surrounding, self.edit_for(chip, offered.pending)
        if chip.restores:
            self.ignore(chip.text)
        replaced = edit.text if chip.restores else self._field.read(edit.start, edit.end)
        grey = around.typed + offered.continuation
        rest = grey[len(edit.text) + 1 :] if grey.startswith(edit.text + " ") else ""
        self._put(edit, len(replaced) + 1, rest, typed=None if chip.restores else True)

    def take_continuation(self, text: str, one_word: bool) -> str:
        """Accept the grey text, or its first word, and return the text that was inserted."""
        caret, rest = self.surrounding.caret, ""
        if one_word and (word := _NEXT_WORD.match(text)):
            text, rest = word[1], text[word.end() :]
        self._put(Edit(caret, caret, text), keys=1, continuation=rest)
        return text

    def replace(self, edits: Sequence[Edit]) -> None:
        """Make sorted edits as one step. Each counts as typed if what it replaces did."""
        self._edits.write(edits, typed=None)
        self.settle(Recent())

    def indent(self, line_starts: list[int], outwards: bool) -> None:
        """Move the lines that start at these positions in or out."""
        new_item = self.recent.new_item
        self._edits.indent(line_starts, outwards)
        self.settle(Recent(new_item=new_item))

    def undo(self, history: UndoHistory) -> None:
        """Undo one step. If that step was a correction, the word is ignored from now on."""
        marks, last = self.provenance.marks, self.recent
        self._edits.rewind(history.undo)
        # A second undo in a row shows that the first was not meant to refuse the correction.
        self.unignore(last.undone)
        undone = last.corrected.typed if last.corrected and not last.corrected.capital else ""
        if len(self.provenance.marks) < len(marks):
            start, _, typed = min(set(marks) - set(self.provenance.marks))
            if self._field.read(start, start + self._field.length(typed)) == typed:
                undone = typed
        if undone:
            self.ignore(undone)
        self.settle(Recent(undone=undone))

    def redo(self, history: UndoHistory) -> None:
        """Make an undone step again."""
        self.unignore(self.recent.undone)
        self._edits.rewind(history.redo)
        self.settle(Recent())

    def ignore(self, word: str) -> None:
        self.ignored.add(key_of(word))

    def unignore(self, word: str) -> None:
        self.ignored.discard(key_of(word))

    def changed(self, start: int, removed: int, added: int) -> None:
        """Follow a change of the text. Unless it is our own, none of the new text was typed."""
        if self._edits.writing:
            return
        end, last = start + removed, self.recent
        erased = not added and self._selection == (end, end)
        if erased and (mark := self.provenance.mark_at(end)) and start < mark.end:
            self._erased = mark
        cut_word = not added and self._was_within_word(end)
        if not (added or cut_word):
            self._next_words = self._field.read(start, start + AFTER)
        self._edits.follow(Change(start, end, added))
        if erased and last.run is not None:  # erasing backwards is part of typing
            new_item = last.new_item and start >= last.run
            self.settle(Recent(min(last.run, start), last.new_word, cut_word, new_item=new_item))
            self._selection = (start, start)
        else:
            self.settle(Recent(cut_word=cut_word))

    def moved(self) -> None:
        """Follow the caret. A move drops whatever was pending."""
        if not self._edits.writing and self._field.selection() != self._selection:
            self.settle(Recent())

    def restart(self, known: bool) -> None:
        """Begin with other text in the field. The words that are ignored stay so.

        ``known`` is False if the program may have more text before what the field holds.
        """
        self.provenance.forget_typed_text()
        self.provenance.marks, self._erased, self._known = (), None, known
        self._next_words = ""
        self.settle(Recent())

    def reread(self, known: bool) -> None:
        """More has become known of the text round the caret, which has not moved."""
        self._known = known
        self.settle(self.recent)

    def settle(self, recent: Recent) -> None:
        """End an action: store what it means for the next one, and drop the cached text."""
        self.recent, self._selection, self._surrounding = recent, self._field.selection(), None
        self.revision += 1

    def _was_within_word(self, position: int) -> bool:
        """Whether a position at or after the caret was inside a word, when last read."""
        if (old := self._surrounding) is None or position < old.caret:
            return False
        text, index = old.before + old.after, len(old.before) + position - old.caret
        return bool(typed_part(text[:index]) and untyped_part(text[index:]))

    def _put(self, edit: Edit, keys: int, continuation: str, typed: bool | None = True) -> None:
        space = self._edits.put_word(edit, self.surrounding.before, keys, typed)
        caret = self._field.selection()[1]
        self.settle(Recent(caret, bool(space), wrote=True, space=space, continuation=continuation))


def _repeats_end_mark(before: str, typed: str) -> bool:
    """Whether ``typed`` is the mark that ends a sentence just before the session's space."""
    return typed in (".", "!", "?") and before.endswith(f"{typed} ")
