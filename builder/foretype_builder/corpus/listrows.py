"""Reads the rows of a count list, as R, SRILM, COCA and spreadsheets write them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from foretype_builder.corpus.errors import RefusedError

SPACES = " "  # as a separator: any run of white space

COUNT = re.compile(
    r"(?P<grouped>[1-9]\d{0,2}(?:[,.'’\u00a0\u202f ]\d{3}){1,5})|"
    r"\d{1,18}(?:[.,]0+)?|\d(?:[.,]\d+)?[Ee]\+?\d\d?"
)
_TUPLE = re.compile(r"""\(['"].*['"],?\)""")  # as Python prints an n-gram
_TUPLE_MARKS = re.compile(r"""^\(['"]|['"], ['"]|['"],?\)$""")


@dataclass(frozen=True)
class Shape:
    """Where a list's rows have their count and their words."""

    name: str  # the file's
    separator: str
    count: int  # its column; -1 is the last
    words: tuple[int, ...] | slice  # their columns
    heading_lines: int = 0
    is_tagged: bool = False  # the second half of ``words`` is parts of speech
    is_shouted: bool = False  # all in capitals, which then say nothing of a word's spelling

    def entries(self, text: str) -> Iterator[tuple[str, int]]:
        """The phrase and the count of each row in a block of a list."""
        for line in filter(_has_content, text.split("\n")):
            if (entry := self.entry(cells_of(line, self.separator))) is None:
                raise RefusedError(
                    f"It is a count list with a row that is not words and a count: {line[:60]!r}.",
                    "Mend or delete that row.",
                    name=self.name,
                )
            yield entry

    def entry(self, cells: list[str]) -> tuple[str, int] | None:
        """The phrase and the count in a row's cells, or None if they do not fit."""
        try:
            count = cells[self.count]
            words = cells[self.words] if isinstance(self.words, slice) else self._named(cells)
        except IndexError:
            return None
        if self.is_tagged:
            words = [] if len(words) % 2 else words[: len(words) // 2]
        if not (words and words[-1] and (number := COUNT.fullmatch(count))):
            return None
        phrase = " ".join(words).strip()
        if phrase.startswith("(") and _TUPLE.fullmatch(phrase):
            phrase = _TUPLE_MARKS.sub(" ", phrase).strip()
        digits = re.sub(r"\D", "", count) if number["grouped"] else count.replace(",", ".")
        value = int(digits) if digits.isdigit() else int(Decimal(digits))
        return phrase.lower() if self.is_shouted else phrase, value

    def _named(self, cells: list[str]) -> list[str]:
        assert isinstance(self.words, tuple)
        words = [cells[index] if index < len(cells) else "" for index in self.words]
        is_wide = len(words) > 2  # it may hold shorter n-grams too
        while is_wide and len(words) > 1 and words[-1] in ("", "NA"):
            words.pop()
        return words


def cells_of(line: str, separator: str) -> list[str]:
    """A row's cells, less the empty ones at its end. COCA has a quotation mark as a word."""
    if separator == SPACES and not line.startswith('"'):
        return line.split() or [""]
    is_quoted = line.count('"') > 1 and '\t"\t' not in line and len(line) < csv.field_size_limit()
    cells = (
        next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if is_quoted and separator not in ("|", ": ")
        else line.split(separator)
    )
    cells = [cell.strip() for cell in cells]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells


def _has_content(line: str) -> bool:
    return bool(line.strip("\t;|, "))
