"""What a session knows about the origin of its document's text."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from foretype.base.spans import Change, Span, Spans, merged, remains, touching, untouched
from foretype.privacy.secrets import REACH
from foretype.session.text_field import TextField

MARKS = 500  # corrected words that keep their mark; each costs a little on every key before it
CHECKPOINTS = 1000  # undo steps that bring the provenance back exactly


class Excerpt(NamedTuple):
    """Part of a document, and the ranges in it, by code point, that the user typed."""

    text: str
    typed: list[tuple[int, int]]


class _Checkpoint(NamedTuple):
    typed: Spans
    marks: Spans
    keys_saved: int
    generation: int


class Provenance:
    """Which text the user typed, which words were corrected, and how many keys were saved."""

    def __init__(self, field: TextField) -> None:
        self._field = field
        self._typed: Spans = ()  # typed text that is not learned yet; no two spans touch
        self.marks: Spans = ()  # corrected words; the note is what had been typed
        self.keys_saved = 0
        self._generation = 0  # rises each time that typed text is learned or forgotten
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
        self._typed = tuple(merged(stretches))
        self.marks = untouched(self.marks, changes)

    def is_typed(self, start: int, end: int) -> bool:
        """Whether the user typed all of this range and it has not been learned yet."""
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
        step = self._step()
        self._checkpoints.pop(step, None)
        self._checkpoints[step] = _Checkpoint(
            self._typed, self.marks, self.keys_saved, self._generation
        )
        if len(self._checkpoints) > CHECKPOINTS:
            del self._checkpoints[next(iter(self._checkpoints))]

    def rewind(self) -> None:
        """After an undo or a redo, go back to the state noted for that step."""
        if past := self._checkpoints.get(self._step()):
            self.marks, self.keys_saved = past.marks, past.keys_saved
            if past.generation == self._generation:  # or text could be learned twice
                self._typed = past.typed
        self.checkpoint()

    def take_typed_text(self, start: int, end: int | None) -> list[Excerpt]:
        """Hand over what was typed in this range for learning. It then no longer counts as typed.

        Each excerpt includes the text around it, which may show it to be a secret.
        """
        if end is None:
            end = self._typed[-1].end if self._typed else start
        groups: list[list[tuple[int, int]]] = []
        for span in touching(self._typed, start, end):
            first, last = max(start, span.start), min(end, span.end)
            if first < last:
                if not groups or first - groups[-1][-1][1] > 2 * REACH:
                    groups.append([])
                groups[-1].append((first, last))
        if touching(self._typed, start, end):
            self._reset_typed(remains(self._typed, [Change(start, end, end - start)]))
        return [self._excerpt(group, REACH) for group in groups]

    def forget_typed_text(self) -> None:
        """Count nothing as typed, not even what an undo brings back."""
        self._reset_typed(())

    def _step(self) -> int:
        history = self._field.abilities.history
        return history.step() if history else 0

    def _reset_typed(self, spans: Spans) -> None:
        self._typed = spans
        self._generation += 1
        self.checkpoint()

    def _excerpt(self, stretches: list[tuple[int, int]], reach: int) -> Excerpt:
        edges = [stretches[0][0] - reach, *chain(*stretches), stretches[-1][1] + reach]
        pieces = [self._field.read(start, end) for start, end in pairwise(edges)]
        ends = list(accumulate(map(len, pieces)))
        return Excerpt("".join(pieces), list(zip(ends[:-1:2], ends[1::2], strict=True)))
