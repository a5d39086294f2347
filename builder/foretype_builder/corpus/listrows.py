"""Tells a count list from text, and reads its rows as spreadsheets and COCA write them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from foretype.errors import ForetypeError
from foretype_builder.recipe import Layout

MAX_HEADING_LINES = 20
CSV_COLUMNS = ("prefix", "next_word", "count")

_SEPARATORS = "\t,;"
_COUNT = re.compile(
    r"(?P<grouped>\d{1,3}(?:[,.\u00a0\u202f ]\d{3}){1,4})|"
    r"\d{1,15}(?:\.0+)?|\d(?:\.\d+)?[Ee]\+?\d\d?"
)
_COUNT_HEADING = re.compile(r"(?i)count|freq\w*")
# The CLAWS tag set, which COCA uses, and the Penn Treebank's.
_TAG = re.compile(
    r"(?i)(?:appge|at1?|bcl|c(?:cb?|s[anwt]?|d)|d(?:a[12rt]?|b2?|d[12q]?\w*|t)|ex|f[ouw]|ge|"
    r"i[fiown]|jj[rtks]?|m[cdf]\w*|n[dnp]\w*|p[np]\w*|prp\$?|r[abeglprt]\w?|to|uh|v[bdhmv]\w{0,2}|"
    r"w(?:dt|p|rb)|xx|y|zz[12])\d*(?:[_@%].*)?"
)


@dataclass(frozen=True)
class Shape:
    """How a file is laid out."""

    name: str
    layout: Layout
    separator: str = "\t"
    heading_lines: int = 0
    columns: tuple[int, ...] = (0, 1, 2)  # where a CSV has CSV_COLUMNS

    def entries(self, text: str) -> Iterator[tuple[str, int]]:
        """The words and the count of each row in a block of a list."""
        for line in filter(_has_content, text.split("\n")):
            cells = _cells(line, self.separator)
            if self.layout == Layout.CSV:
                fits = len(cells) > max(self.columns)
                *words, count = [cells[i] for i in self.columns] if fits else ("", "")
            else:
                count, *words = cells
                if self.layout == Layout.TAGGED:
                    words = [] if len(words) % 2 else words[: len(words) // 2]
            number = _COUNT.fullmatch(count)
            if not (number and words and words[-1] and (self.layout == Layout.CSV or all(words))):
                expected = (
                    ",".join(CSV_COLUMNS) if self.layout == Layout.CSV else "a count and words"
                )
                raise ForetypeError(f"{self.name} has a row that is not {expected}: {line[:60]!r}")
            value = float(re.sub(r"\D", "", count) if number["grouped"] else count)
            yield " ".join(words), int(min(value, 1e12))


def shape_of(sample: str, name: str, layout: Layout | None) -> Shape:
    """What a file holds, by its first lines and any ``layout`` given. If unclear, it is refused."""
    if layout == Layout.TEXT:
        return Shape(name, layout)
    lines = sample.split("\n")[:-1]
    for separator in _SEPARATORS:
        rows = [_cells(line, separator) for line in lines]
        if layout in (None, Layout.CSV) and (shape := _headed_csv(rows, name, separator)):
            return shape
        if layout != Layout.CSV and (counted := _counted_rows(rows)):
            heading = next(i for i, row in enumerate(rows) if row[1:] and not _is_heading(row))
            return Shape(name, layout or _counts_or_tagged(counted, name), separator, heading)
    rows = [_cells(line, ",") for line in lines if _has_content(line)]
    if (
        not layout
        and rows
        and all(len(r) == 3 and r[2].isdigit() and " " not in r[1] for r in rows)
    ):
        raise ForetypeError(
            f"{name} could be prefix,next_word,count rows without their header, or text. "
            "Give --layout csv or --layout text."
        )
    return Shape(name, layout or Layout.TEXT, "," if layout == Layout.CSV else "\t")


def _headed_csv(rows: list[list[str]], name: str, separator: str) -> Shape | None:
    for number, row in enumerate(rows[:MAX_HEADING_LINES], 1):
        titles = [cell.lower().replace(" ", "_") for cell in row]
        if set(CSV_COLUMNS) <= set(titles):
            return Shape(name, Layout.CSV, separator, number, tuple(map(titles.index, CSV_COLUMNS)))
        if set(CSV_COLUMNS[1:]) <= set(titles):
            raise ForetypeError(f"{name} has the columns next_word and count, but no prefix.")
    return None


def _counted_rows(rows: list[list[str]]) -> list[list[str]]:
    """The words of the rows that are a count and single words, if nearly all rows are."""
    counted = [
        row[1:]
        for row in rows
        if row[1:] and _COUNT.fullmatch(row[0]) and not any(" " in cell for cell in row[1:])
    ]
    others = sum(map(any, rows)) - len(counted)
    has_words = any(cell.isalpha() for row in counted for cell in row)
    return counted if has_words and others <= min(MAX_HEADING_LINES, len(counted)) else []


def _counts_or_tagged(rows: list[list[str]], name: str) -> Layout:
    if any(len(row) % 2 for row in rows):
        return Layout.COUNTS
    endings = {cell for row in rows for cell in row[len(row) // 2 :]}
    tags = [ending for ending in endings if _TAG.fullmatch(ending)]
    if len(tags) <= len(endings) / 3:
        return Layout.COUNTS
    if len(tags) >= 0.8 * len(endings) and not all(map(str.isalpha, tags)):
        return Layout.TAGGED
    raise ForetypeError(
        f"In {name}, the last columns could be words or part-of-speech tags. "
        "Give --layout counts or --layout tagged."
    )


def _cells(line: str, separator: str) -> list[str]:
    """A row's cells, less the empty ones at its end. COCA has a quotation mark as a word."""
    is_quoted = line.count('"') > 1 and '\t"\t' not in line and len(line) < csv.field_size_limit()
    cells = (
        next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if is_quoted
        else line.split(separator)
    )
    cells = [cell.strip() for cell in cells]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells


def _is_heading(row: list[str]) -> bool:
    return bool(_COUNT_HEADING.fullmatch(row[0]))


def _has_content(line: str) -> bool:
    return bool(line.strip(_SEPARATORS + " "))
