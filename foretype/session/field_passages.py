"""Reads the passages in one range of a field, without reading all of the text each time."""

from collections.abc import Iterator

from foretype.base.spans import Spans, touching
from foretype.correct.passages import LONGEST, Passage
from foretype.correct.proofreader import Proofreader
from foretype.privacy.secrets import heading_after
from foretype.session.text_field import TextField
from foretype.text.prose import code_spans
from foretype.text.tokens import typed_part

MARGIN = LONGEST + 1000  # read on each side: a whole passage, and any label such as "password"
STEP = 20_000  # characters that are searched for code fences at once


class FieldPassages:
    """Reads a field's passages for the proofreader.

    A code fence or a list of secrets may have opened far above a passage. So checkpoints record
    what is open at the start of some lines, and reading resumes from the nearest one.
    """

    def __init__(self, field: TextField, proofreader: Proofreader) -> None:
        self._field, self.proofreader = field, proofreader
        self._checkpoints = [(0, "")]  # ascending: a position, and the fence or list open there

    def changed(self, position: int) -> None:
        """The text has changed from here on."""
        self._forget_after(position)

    def between(
        self, first: int, last: int, marks: Spans, typing_at: int | None
    ) -> Iterator[tuple[int, Passage] | None]:
        """Each passage that reaches into a range, after its start. None is a pause in the work."""
        yield from self._advance(first - MARGIN)
        position, fence = self._checkpoints[-1]
        text, index = fence + self._field.read(position, last + MARGIN), len(fence)
        for start, passage in self.proofreader.passages(text):
            if start < len(fence):
                continue
            position, index = position + self._field.length(text[index:start]), start
            end = position + self._field.length(passage.text)
            if position > last:
                return
            if end < first:
                yield None
                continue
            if typing_at is not None and end <= typing_at <= end + 1:
                passage = _being_typed(passage, is_in_word=typing_at == end)
            corrected = tuple(
                (len(self._field.read(position, mark.start)), mark.note)
                for mark in touching(marks, position + 1, end - 1)
            )
            yield position, passage._replace(corrected=corrected)

    def _advance(self, target: int) -> Iterator[None]:
        """Make the last checkpoint the start of the line that holds ``target``, or near to it."""
        self._forget_after(target)
        while (position := self._checkpoints[-1][0]) < target:
            text = self._field.read(position, min(target, position + STEP))
            if "\n" in text:
                text = text[: text.rindex("\n") + 1]
            elif target - position <= STEP:
                return
            opened = self._checkpoints[-1][1] + text
            fence = _open_fence(opened) or heading_after(opened)
            self._checkpoints.append((position + self._field.length(text), fence))
            yield

    def _forget_after(self, position: int) -> None:
        while self._checkpoints[-1][0] > max(position, 0):
            self._checkpoints.pop()


def _open_fence(text: str) -> str:
    """The first line of the fenced block that ``text`` ends in; "" if it ends in none."""
    start = next((start for start, end in code_spans(text) if end == len(text)), len(text))
    line, line_break, _ = text[start:].partition("\n")
    return line + line_break if line_break else ""


def _being_typed(passage: Passage, is_in_word: bool) -> Passage:
    """The passage without its half-typed word, so that it is not proofread at every letter."""
    half = typed_part(passage.text) if is_in_word else ""
    return passage._replace(text=passage.text.removesuffix(half).rstrip(), is_growing=True)
