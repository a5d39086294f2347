"""Reads the rows of a count list, as R, SRILM, COCA and spreadsheets write them.

A count list has one n-gram and its count on each line. ``listshapes`` finds their columns.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from foretype_builder.corpus.errors import RefusedError

SPACES = " "  # as a separator, it stands for any run of white space

Row = list[str]  # the cells of one line

# A whole number: with its thousands grouped (1,200), plain (1200.0), or scientific (1.2E+03).
COUNT = re.compile(
    r"(?P<grouped>[1-9]\d{0,2}(?:[,.'’\u00a0\u202f ]\d{3}){1,5})|"
    r"\d{1,18}(?:[.,]0+)?|\d(?:[.,]\d+)?[Ee]\+?\d\d?"
)
_NUMBER = re.compile(r"[-+]?[\d.,]*\d(?:[Ee][-+]?\d+)?%?")
_TUPLE = re.compile(r"""\(['"].*['"],?\)""")  # as Python prints an n-gram
_TUPLE_MARKS = re.compile(r"""^\(['"]|['"], ['"]|['"],?\)$""")
_TOTAL_LABEL = re.compile(r"(?i:(?:grand |sub-?)?totals?|sum|summe|gesamt|итого|всего):?")
_TOTAL_ROW = re.compile(rf"[\W\d]*?{_TOTAL_LABEL.pattern}[\W\d]*")


@dataclass(frozen=True)
class Shape:
    """Where a list's rows have their count and their words."""

    name: str  # the file's
    separator: str
    count: int  # its column; -1 is the last
    words: tuple[int, ...] | slice  # their columns, in the n-gram's order
    heading_lines: int = 0  # the titles and the header, above the first row
    is_tagged: bool = False  # the second half of ``words`` is parts of speech
    is_upper_case: bool = False  # then its capitals say nothing of a word's spelling

    def entries(self, text: str) -> Iterator[tuple[str, int]]:
        """The phrase and the count of each row in a block of a list, except a row of totals."""
        lines = [line for line in text.split("\n") if line.strip("\t;|, ")]
        labelled, total = [], 0
        for line in lines:
            entry = self.entry(cells_of(line, self.separator))
            if entry is None and looks_like_total(line):
                continue
            if entry is None:
                raise RefusedError(
                    f"It is a count list with a row that is not words and a count: {line[:60]!r}.",
                    "Correct or delete that row.",
                    name=self.name,
                )
            if _TOTAL_LABEL.fullmatch(entry[0]):
                labelled.append(entry)
            else:
                total += entry[1]
                yield entry
        # "total" is also a word, so the count decides. A total may cover rows that are not here.
        for label, count in labelled:
            is_total = count == total or (count > total and not label.islower())
            if not is_total:
                yield label, count

    def entry(self, cells: Row) -> tuple[str, int] | None:
        """The phrase and the count in a row, or None if the row does not have this shape."""
        if self.count not in range(-len(cells), len(cells)):
            return None
        words, count = self._words(cells), _whole_number(cells[self.count])
        if not words or not words[-1] or count is None:
            return None
        phrase = " ".join(words).strip()
        if _TUPLE.fullmatch(phrase):
            phrase = _TUPLE_MARKS.sub(" ", phrase).strip()
        return (phrase.lower() if self.is_upper_case else phrase), count

    def _words(self, cells: Row) -> list[str]:
        if isinstance(self.words, slice):
            words = cells[self.words]
        else:
            words = [cell_at(cells, column) for column in self.words]
            # A table with a column for each word may hold shorter n-grams too. R fills in NA.
            while len(self.words) > 2 and len(words) > 1 and words[-1] in ("", "NA"):
                words.pop()
        if not self.is_tagged:
            return words
        length, left_over = divmod(len(words), 2)
        return [] if left_over else words[:length]


def cells_of(line: str, separator: str) -> Row:
    """A line's cells, without the empty ones at its end."""
    if separator == SPACES and not line.startswith('"'):
        return line.split() or [""]
    if _has_quoted_cells(line, separator):
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    cells = [cell.strip() for cell in cells]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells


def cell_at(row: Row, column: int) -> str:
    """A row's cell, which is empty if the row is too short to have it."""
    return row[column] if column < len(row) else ""


def is_numeric(rows: list[Row], column: int) -> bool:
    """True if nearly every row has a number in ``column``, whole or not."""
    cells = [cell_at(row, column) for row in rows]
    numbers = [cell for cell in cells if _NUMBER.fullmatch(cell) or COUNT.fullmatch(cell)]
    return len(numbers) > 0.9 * len(rows)


def looks_like_total(line: str) -> bool:
    """True if a line has figures and only a word such as "Total", as "Total,,20000" does."""
    return bool(_TOTAL_ROW.fullmatch(line)) and any(map(str.isdigit, line))


def _has_quoted_cells(line: str, separator: str) -> bool:
    has_quote_as_word = '\t"\t' in line  # as COCA's lists do
    is_csv = separator not in ("|", ": ") and len(line) < csv.field_size_limit()
    return is_csv and line.count('"') > 1 and not has_quote_as_word


def _whole_number(cell: str) -> int | None:
    match = COUNT.fullmatch(cell)
    if match is None:
        return None
    if cell.isdigit():
        return int(cell)
    if match["grouped"]:
        return int(re.sub(r"\D", "", cell))
    return int(Decimal(cell.replace(",", ".")))
