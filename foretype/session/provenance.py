"""What a session knows about the origin of its document's text."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from foretype.session.spans import Change, Span, Spans, joined, remains, touching, untouched
from foretype.session.text_field import TextField

MARKS = 500  # corrected words that keep their mark; each costs a little on every key before it
CHECKPOINTS = 1000  # undo steps that bring the ledger back exactly
REACH = 100  # positions read around a typed stretch, to see whether it ends inside a word

_ENDS_INSIDE_WORD = regex.compile(r"(?r)\w\S*\Z")
_STARTS_INSIDE_WORD = regex.compile(r"\S*\w")
_FIRST_WORD = regex.compile(r"\A\S+")
_LAST_WORD = regex.compile(r"(?r)\S+\Z")


class _Checkpoint(NamedTuple):
    typed: Spans
    marks: Spans
    keys_saved: int
    takes: int


class Provenance:
    """Which text the user typed, which words were corrected, and how many keys were saved."""

    def __init__(self, field: TextField) -> None:
        self._field = field
        self._typed: Spans = ()  # and not yet handed over for learning; no two touch
        self.marks: Spans = ()  # corrected words; the note is what had been typed
        self.keys_saved = 0
        self._takes = 0
        self._checkpoints: dict[int, _Checkpoint] = {}
        self.checkpoint()

    def record(self, changes: Sequence[Change], *, typed: bool | None) -> None:
        """Follow changes. With ``typed=None``, new text has the origin of what it replaces."""
        stretches = list(remains(self._typed, changes))
        shift = 0
        for start, end, added in changes:
            if added and (self.is_typed(start, end) if typed is None else typed):
                stretches.append(Span(start + shift, start + shift + added))
            shift += added - (end - start)
        self._typed = joined(stretches)
        self.marks = untouched(self.marks, changes)

    def is_typed(self, start: int, end: int) -> bool:
        """Whether the user typed all of this range since it was last handed over."""
        near = touching(self._typed, start, end)
        return any(span.start <= start < end <= span.end for span in near)

    def mark(self, span: Span) -> None:
        """Remember that a word was corrected."""
        self.marks = tuple(sorted((*self.marks[1 - MARKS :], span)))

    def unmark(self, span: Span) -> None:
        """Forget that a word was corrected."""
        self.marks = tuple(mark for mark in self.marks if mark != span)

    def mark_at(self, position: int) -> Span | None:
        """The corrected word that this position is in, or at an edge of."""
        return next(iter(touching(self.marks, position, position)), None)

    def checkpoint(self) -> None:
        """Note the state that goes with the present undo step."""
        step = self._field.step()
        self._checkpoints.pop(step, None)
        self._checkpoints[step] = _Checkpoint(self._typed, self.marks, self.keys_saved, self._takes)
        if len(self._checkpoints) > CHECKPOINTS:
            del self._checkpoints[next(iter(self._checkpoints))]

    def rewind(self) -> None:
        """After an undo or a redo, go back to the state noted for that step."""
        if past := self._checkpoints.get(self._field.step()):
            self.marks, self.keys_saved = past.marks, past.keys_saved
            if past.takes == self._takes:  # or text could be handed over twice
                self._typed = past.typed
        self.checkpoint()

    def take_typed_text(self, start: int, end: int | None) -> str:
        """The whole words typed in this range, a stretch on each line. None is given twice."""
        if end is None:
            end = self._typed[-1].end if self._typed else start
        stretches = [
            (max(start, span.start), min(end, span.end))
            for span in touching(self._typed, start, end)
        ]
        if stretches:
            self._typed = remains(self._typed, [Change(start, end, end - start)])
            self._takes += 1
            self.checkpoint()
        return "\n".join(filter(None, (self._whole_words(*stretch) for stretch in stretches)))

    def _whole_words(self, start: int, end: int) -> str:
        """A stretch, less the ends that are part of a word or an address of another origin."""
        read = self._field.read
        text = read(start, end)
        if _ENDS_INSIDE_WORD.search(read(start - REACH, start)):
            text = _FIRST_WORD.sub("", text)
        if _STARTS_INSIDE_WORD.match(read(end, end + REACH)):
            text = _LAST_WORD.sub("", text)
        return text.strip()
