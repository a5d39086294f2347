"""Finding plain text in a document, a stretch of whole lines at a time.

``QTextDocument.find`` lays out the paragraph of every match, which makes it slow.
"""

from collections.abc import Iterator

import regex
from PySide6.QtGui import QTextDocument

from foretype_desktop.page.positions import read, units

Span = tuple[int, int]  # Qt's positions

STRETCH = 100_000  # positions read at once, so that a near match is found without reading it all
# Characters that look alike on the page find each other.
_ALIKE = {each: f"[{group}]" for group in ("'’", '"“”', " \xa0") for each in group}


class Search:
    """One query in one document. No match spans two lines, and an empty query has none."""

    def __init__(
        self, text: QTextDocument, query: str, match_case: bool, whole_words: bool
    ) -> None:
        self._text = text
        self.end = text.characterCount() - 1
        source = "".join(_ALIKE.get(each) or regex.escape(each) for each in query)
        if whole_words:
            source = rf"(?<!\w){source}(?!\w)"
        self._pattern = regex.compile(source, 0 if match_case else regex.IGNORECASE)
        self._possible = bool(query) and "\n" not in query

    def forwards(self, start: int = 0, end: int | None = None) -> Iterator[Span]:
        """The matches that begin at or after ``start``, up to the line that holds ``end``."""
        first, stop = self._line_start(start), self._line_end(self.end if end is None else end)
        while first < stop:
            last = min(self._line_end(first + STRETCH), stop)
            yield from (span for span in self._within(first, last) if span[0] >= start)
            first = last + 1

    def backwards(self, end: int) -> Iterator[Span]:
        """The matches that begin before ``end``, nearest first."""
        last = self._line_end(end)
        while last > 0:
            first = self._line_start(last - STRETCH)
            yield from reversed([span for span in self._within(first, last) if span[0] < end])
            last = first - 1

    def _within(self, position: int, last: int) -> Iterator[Span]:
        text = read(self._text, position, last) if self._possible else ""
        done = 0
        for match in self._pattern.finditer(text) if text else ():
            start = position + units(text[done : match.start()])
            position, done = start + units(match[0]), match.end()
            yield start, position

    def _line_start(self, position: int) -> int:
        return self._text.findBlock(max(position, 0)).position()

    def _line_end(self, position: int) -> int:
        block = self._text.findBlock(min(position, self.end))
        return block.position() + block.length() - 1
