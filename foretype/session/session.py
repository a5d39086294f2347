"""The typing rules for one document: what each key does, given the one before."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import regex

from foretype.app.settings import Settings
from foretype.predictor import Predictor
from foretype.session.adviser import Adviser
from foretype.session.chips import CandidateList, Chip, PendingCorrection, Screen, arrange
from foretype.session.edits import Edits, Space
from foretype.session.offering import correction_at, ranked_chips
from foretype.session.spacing import gives_way
from foretype.session.spans import Change, Span
from foretype.session.surrounding import SurroundingText
from foretype.session.text_field import Edit, TextField
from foretype.suggestion import Suggestion
from foretype.text.history import WINDOW

if TYPE_CHECKING:
    from foretype.boost.distribution import NextWordDistribution

_NEXT_WORD = regex.compile(r"(\s*\S+) ?")


@dataclass(frozen=True, slots=True)
class Recent:
    """What the user's last actions mean for the next one. A caret move clears it all."""

    run: int | None = None  # only a word that ends after this position may be corrected
    new_word: bool = False  # the word at the caret was begun by typing, not entered
    wrote: bool = False  # the last action was typing or taking a chip
    joins: bool = False  # more typing belongs to the same undo step
    space: Space = None  # a chip has just left the caret behind a space
    hyphen: bool = False  # a hyphen has just taken the place of the editor's space
    corrected: PendingCorrection | None = None  # just made, so Backspace takes it back
    undone: str = ""  # the typed form that an undo has just brought back
    kept: bool = False  # Esc was the last key
    continuation: str = ""


class Session:
    """Turns the user's keys into edits of a surface, and says what to offer next."""

    def __init__(
        self,
        field: TextField,
        predictor: Predictor,
        settings: Settings,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.settings = settings
        self.adviser = Adviser(predictor)
        self._field = field
        self._edits = Edits(field)
        self.provenance = self._edits.provenance
        self._screen = Screen(clock)
        self._erased: Span | None = None  # the last corrected word that the user erased by hand
        self.recent = Recent()
        self._selection = field.selection()
        self._surrounding: SurroundingText | None = None  # read when it is first asked for
        self._offered = False  # the screen's offer is for the present place

    # What is shown

    @property
    def surrounding(self) -> SurroundingText:
        """The text around the caret."""
        if self._surrounding is None:
            self._surrounding = SurroundingText.of(self._field, new_word=self.recent.new_word)
        return self._surrounding

    @property
    def before(self) -> str:
        """The text that the chips are predicted from."""
        return self.surrounding.before + self.surrounding.gap

    @property
    def candidates(self) -> CandidateList:
        """The chips, the pending correction and the grey text to show now."""
        if not self._offered:
            self._screen.show(self._make_candidates(), late=False)
            self._offered = True
        return self._screen.candidates

    @property
    def seen(self) -> CandidateList:
        """The offer that a key or click made now is a reply to."""
        return self._screen.seen() if self._offered else self.candidates

    @property
    def tab_takes_chip(self) -> bool:
        """Whether Tab would take the best chip, and not be a tab."""
        return not (self.surrounding.selected or self.surrounding.in_indent or self.recent.kept)

    @property
    def may_continue(self) -> bool:
        """Whether grey text may be shown here."""
        return self._writing_at_line_end() and self.candidates.pending is None

    def suggestions(self, limit: int) -> list[Suggestion]:
        """A longer list than the chips, from the same evidence."""
        return self.adviser.suggest(self.surrounding, limit)

    # Keys

    def type(self, text: str, *, composed: bool = False) -> None:
        """Type a character or a line break. An input method's text is ``composed``."""
        surrounding, last = self.surrounding, self.recent
        pending = self._pending_if_seen() if text.isspace() and not composed else None
        run = surrounding.start if last.run is None else last.run
        recent = Recent(run, last.new_word or not surrounding.typed, wrote=True, joins=True)
        if last.continuation.startswith(text):
            recent = replace(recent, continuation=last.continuation[len(text) :])
        if last.space and text == " ":
            recent = replace(recent, joins=False, continuation=last.continuation)
        elif last.hyphen and text == " ":  # it was a dash after all
            self._edits.insert(surrounding.caret - 1, surrounding.caret, " - ", join=True)
        elif last.space == "editor" and gives_way(surrounding.before, text):
            self._edits.insert(surrounding.caret - 1, surrounding.caret, text)
            recent = replace(recent, run=surrounding.caret - 1, hyphen=text == "-")
        elif last.space == "user" and not text.isspace() and gives_way(surrounding.before, text):
            caret = surrounding.caret + self._field.length(text)
            self._edits.write([Edit(surrounding.caret - 1, surrounding.caret - 1, text)], caret)
            recent = replace(recent, run=caret, space="user")
        else:
            mark = self.provenance.mark_at(surrounding.start)
            if mark and mark.end == surrounding.start and text[:1].isalnum():
                self.provenance.unmark(mark)  # it becomes another word
            begins_word = surrounding.before[-1:].isspace() and not text.isspace()
            self._edits.insert(
                surrounding.start, surrounding.caret, text, join=last.joins and not begins_word
            )
        if pending:
            self._edits.correct(pending)
            recent = Recent(run, new_word=True, wrote=True, corrected=pending)
        if composed or pending:
            recent = replace(recent, run=self._field.selection()[1])
        self._settle(recent)

    def backspace(self) -> bool:
        """Take back the correction just made. False leaves the key to the surface."""
        done = self.recent.corrected
        if done is None or not self.settings.backspace_restores:
            return False
        self._edits.restore(done)
        if not done.capital:
            self.adviser.ignore(done.typed)
        self._settle(Recent(self._field.selection()[1], new_word=True))
        return True

    def tab(self) -> Chip | None:
        """Take the best chip, and return it; or else indent."""
        if self.tab_takes_chip and (best := self.seen.best):
            self.take(best)
            return best
        if self.surrounding.selected:
            self.indent(outwards=False)
        else:
            self.type("\t")
        return None

    def indent(self, *, outwards: bool) -> None:
        """Move the selected lines in or out."""
        self._edits.indent(outwards=outwards)
        self._settle(Recent())

    def reject_correction(self) -> None:
        """Keep the word as it is typed, and drop the grey text."""
        candidates, last = self.candidates, self.recent
        if candidates.pending and not candidates.pending.capital:
            self.adviser.ignore(candidates.pending.typed)
        elif (
            last.joins
            and self.surrounding.typed
            and not (candidates.pending or candidates.continuation)
        ):
            self.adviser.ignore(self.surrounding.typed + self.surrounding.untyped)
        self._settle(Recent(self.surrounding.caret, last.new_word, space=last.space, kept=True))

    def take(self, chip: Chip) -> None:
        """Put a chip's text in place of the word at the caret."""
        surrounding, candidates, length = self.surrounding, self.candidates, self._field.length
        # The chip may be from an earlier offer; only the present one's positions hold.
        bare = Chip(
            chip.text, joins=chip.joins if surrounding.before_word.endswith(chip.joins) else ""
        )
        chip = next((c for c in candidates.chips if c and c.text == chip.text), bare)
        typed = chip.joins + surrounding.typed
        start, end = (
            surrounding.caret - length(typed),
            surrounding.caret + length(surrounding.untyped),
        )
        text, keys = surrounding.gap + chip.text, len(typed + surrounding.untyped) + 1
        if chip.restores:
            start, end, text = chip.restores
            keys = len(text) + 1
            self.adviser.ignore(text)
        elif chip.pending and candidates.pending:
            start, typed = candidates.pending.start, self._field.read(candidates.pending.start, end)
            text, keys = chip.text + typed[len(candidates.pending.typed) :], len(typed) + 1
        self._put(Edit(start, end, text), keys)

    def take_continuation(self, *, one_word: bool) -> str:
        """Take the grey text, or its first word, and return it. "" leaves the key alone."""
        text, rest = self.candidates.continuation, ""
        if not text or text != self.seen.continuation:
            return ""
        if one_word and (word := _NEXT_WORD.match(text)):
            text, rest = word[1], text[word.end() :]
        self._put(
            Edit(self.surrounding.caret, self.surrounding.caret, text), keys=1, continuation=rest
        )
        return text

    def undo(self) -> None:
        """Take back one step. If that step was a correction, it is refused."""
        marks, last = self.provenance.marks, self.recent
        self._edits.rewind(self._field.undo)
        if last.undone:  # the user is undoing their own typing, and only passed the correction
            self.adviser.unignore(last.undone)
        undone = last.corrected.typed if last.corrected and not last.corrected.capital else ""
        if len(self.provenance.marks) < len(marks):
            start, _, typed = min(set(marks) - set(self.provenance.marks))
            if self._field.read(start, start + self._field.length(typed)) == typed:
                undone = typed
        if undone:
            self.adviser.ignore(undone)
        self._settle(Recent(undone=undone))

    def redo(self) -> None:
        """Make an undone step again."""
        if self.recent.undone:
            self.adviser.unignore(self.recent.undone)
        self._edits.rewind(self._field.redo)
        self._settle(Recent())

    def replace(self, edits: Sequence[Edit]) -> None:
        """Make sorted edits as one step. Each counts as typed if what it replaces did."""
        if edits:
            self._edits.write(edits, typed=None)
            self._settle(Recent())

    # News from the surface

    def changed(self, start: int, removed: int, added: int) -> None:
        """The text has changed. Unless the session did it, none of the new text was typed."""
        if self._edits.writing:
            return
        end, last = start + removed, self.recent
        erased = not added and self._selection == (end, end)
        if erased and (mark := self.provenance.mark_at(end)) and start < mark.end:
            self._erased = mark
        self._edits.follow(Change(start, end, added))
        if erased and last.run is not None:  # erasing backwards is part of typing
            self._settle(Recent(min(last.run, start), last.new_word))
            self._selection = (start, start)
        else:
            self._settle(Recent())

    def moved(self) -> None:
        """The caret or the selection may have moved, which drops whatever was pending."""
        if not self._edits.writing and self._field.selection() != self._selection:
            self._settle(Recent())

    # Answers that come late

    def refresh(self) -> None:
        """Ask again, since the predictor or the settings have changed."""
        self._offered = False

    def accept_boost(self, boosted: "NextWordDistribution | None") -> None:
        """Rank the chips again with the boost's reading of the context."""
        self.adviser.boosted = boosted
        if self._offered:
            self._screen.show(self._make_candidates(), late=True)

    def accept_continuation(self, before: str, text: str) -> None:
        """Show grey text that was made to follow ``before``, if it still does."""
        if not self.may_continue:
            return
        context = before[-WINDOW:]
        for typed in range(len(text) + 1):
            if self.before.endswith(context + text[:typed]):
                rest = self.surrounding.gap + text[typed:] if text[typed:] else ""
                self.recent = replace(self.recent, continuation=rest)
                self._screen.show(replace(self.candidates, continuation=rest), late=True)
                return

    def _settle(self, recent: Recent) -> None:
        """End an action. The next offer is made when it is first asked for."""
        self.recent = recent
        self._selection = self._field.selection()
        self._surrounding = None
        self._offered = False

    def _make_candidates(self) -> CandidateList:
        surrounding, pending = self.surrounding, self._pending()
        mark = self.provenance.mark_at(surrounding.caret)
        ranked = ranked_chips(surrounding, self.adviser, self.settings, pending, mark)
        grey = self.recent.continuation if self._writing_at_line_end() and not pending else ""
        return CandidateList(arrange(ranked, self._screen.candidates.chips), pending, grey)

    def _writing_at_line_end(self) -> bool:
        return self.recent.wrote and self.surrounding.at_line_end

    def _pending(self) -> PendingCorrection | None:
        """The correction of the last word, if the user typed all of it and is still at it."""
        run = self.recent.run
        if run is None or run >= self.surrounding.caret:
            return None
        found = correction_at(self.surrounding, self._field, self.adviser, self.settings)
        if found is None:
            return None
        start, end = found.start, found.start + self._field.length(found.typed)
        if self._erased and (self._erased.start, self._erased.note) == (start, found.typed):
            return None  # typed again in the same place, so it is meant
        return (
            found if end > run and (start >= run or self.provenance.is_typed(start, end)) else None
        )

    def _pending_if_seen(self) -> PendingCorrection | None:
        """The pending correction, if the user had the time to see it marked."""
        return self.candidates.pending if self.candidates.pending == self.seen.pending else None

    def _put(self, edit: Edit, keys: int, continuation: str = "") -> None:
        space = self._edits.put_word(edit, self.surrounding.before, keys)
        caret = self._field.selection()[1]
        self._settle(Recent(caret, bool(space), wrote=True, space=space, continuation=continuation))
