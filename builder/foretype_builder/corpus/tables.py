"""The prose in CSV and other delimited tables."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from foretype_builder.corpus import columns
from foretype_builder.corpus.errors import MAX_RECORD, RefusedError
from foretype_builder.corpus.message import UNNAMED, Message, sender_field

SUFFIXES = (".csv", ".tsv", ".tab", ".psv")
SEPARATORS = "\t;|,"  # where two fit equally well, the one that is rarer in prose wins
SAMPLE_ROWS = 500
MAX_TITLE_ROWS = 20

# The share of the rows that must have the usual number of cells, by the other evidence.
_LEAST_SHARE = 0.9
_LEAST_SHARE_UNDER_HEADER = 0.6
_LEAST_SHARE_IF_EXPECTED = 0.5

_FIGURE = re.compile(r"\W{0,2}\d[\d\s.,:/TZ+%-]*")  # a number, a date or a time


@dataclass(frozen=True)
class Dialect:
    """How cells are written. ``is_padded``: a space follows each separator."""

    separator: str
    is_quoted: bool = True
    escape: str | None = None
    is_padded: bool = False

    def rows(self, lines: Iterable[str]) -> Iterator[list[str]]:
        """The rows that hold anything. A row that cannot be parsed is a ``csv.Error``."""
        csv.field_size_limit(MAX_RECORD)
        reader = csv.reader(
            lines,
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.is_quoted else csv.QUOTE_NONE,
            escapechar=self.escape,
            skipinitialspace=self.is_padded,
            strict=True,
        )
        try:
            yield from (row for row in reader if any(map(str.strip, row)))
        except csv.Error as error:
            raise csv.Error(f"line {reader.line_num:,} ({error})") from None

    def glued(self, row: list[str]) -> list[str]:
        """``row`` with the commas of unquoted prose put back: those that a space follows."""
        if self.separator == "\t":
            return row
        cells = [[row[0]]]
        for cell in row[1:]:
            if cell.startswith(" "):
                cells[-1].append(cell)
            else:
                cells.append([cell])
        return list(map(self.separator.join, cells))


@dataclass(frozen=True)
class Table:
    """A table's layout, as its first rows show it."""

    dialect: Dialect
    names: list[str]  # a column without one goes by its number
    heading_rows: int  # any titles, and the header
    sample: list[list[str]]

    def messages(self, lines: Iterable[str], chosen: Sequence[int]) -> Iterator[Message]:
        """The ``chosen`` cells of each row, with its sender."""
        width, is_mail = len(self.names), columns.has_subjects(self.names)
        field = sender_field([name for index, name in enumerate(self.names) if index not in chosen])
        sender_column = self.names.index(field) if field else None
        try:
            for row in islice(self.dialect.rows(lines), self.heading_rows, None):
                if len(row) != width:
                    row = self._fitted(row, may_overflow=width - 1 in chosen)
                if row == self.names:  # Tables that were put end to end repeat their header.
                    continue
                sender = "" if sender_column is None else row[sender_column].strip() or UNNAMED
                for index in chosen:
                    yield columns.cell_message(sender, row[index], is_mail)
        except csv.Error as error:
            raise RefusedError(
                f"It is a table that is broken at {error}.",
                "Correct the quotation marks there, or save it again from a spreadsheet.",
            ) from None

    def _fitted(self, row: list[str], may_overflow: bool) -> list[str]:
        width = len(self.names)
        if any(row[width:]):
            row = self.dialect.glued(row)
        if any(row[width:]):
            if not may_overflow:
                raise csv.Error(f"a row of over {width} cells, {', '.join(row)[:60]!r}")
            row[width - 1 :] = [self.dialect.separator.join(row[width - 1 :])]
        return (row + [""] * width)[:width]


def table_of(sample: str, is_whole: bool, is_expected: bool) -> Table | None:
    """The table that ``sample`` starts, if it does. ``is_whole``: it is all of the file.

    A file that ``is_expected`` to be a table, by its name or an option, needs less evidence,
    and may have a single column.
    """
    best: tuple[float, Table] | None = None
    for dialect in _dialects(sample, is_expected):
        rows = _sample_rows(sample, dialect, is_whole)
        if (found := _fit(rows, dialect, is_expected)) and (not best or found[0] > best[0]):
            best = found
    if best or not is_expected:
        return best and best[1]
    dialect = Dialect("\t", is_quoted=bool(_sample_rows(sample, Dialect("\t"), is_whole)))
    rows = _sample_rows(sample, dialect, is_whole)
    if rows and columns.is_known_name(rows[0][0].strip().lower().removesuffix("s")):
        return Table(dialect, rows[0][:1], 1, rows[1:])
    return Table(dialect, ["1"], 0, rows)


def _dialects(sample: str, is_expected: bool) -> Iterator[Dialect]:
    """The dialects to try. Prose has a space after each comma, so only a named table may."""
    for separator in filter(sample.__contains__, SEPARATORS):
        yield Dialect(separator)
        if '\\"' in sample:
            yield Dialect(separator, escape="\\")
        if '"' in sample:
            yield Dialect(separator, is_quoted=False)
        if is_expected and separator != "\t" and f"{separator} " in sample[:200]:
            yield Dialect(separator, is_padded=True)


def _sample_rows(sample: str, dialect: Dialect, is_whole: bool) -> list[list[str]]:
    """The first rows, or none if the dialect cannot parse them."""
    rows: list[list[str]] = []
    lines = io.StringIO(sample)
    with suppress(csv.Error):
        for row in islice(dialect.rows(lines), SAMPLE_ROWS):
            rows.append(row)
        return rows if is_whole else rows[:-1] or rows
    return [] if is_whole or lines.read(1) else rows  # a sample may end inside a quoted cell


def _fit(rows: list[list[str]], dialect: Dialect, is_expected: bool) -> tuple[float, Table] | None:
    """The share of ``rows`` that have the usual number of cells, and the table that they make."""
    if not rows:
        return None
    widths = [len(dialect.glued(row)) for row in rows]
    width, fitting = Counter(widths).most_common(1)[0]
    if width < 2 and not (is_expected and widths[0] > 1):
        return None
    first = _first_row(rows, max(width, 2))
    if first is None:
        return None
    header, body = rows[first], rows[first + 1 :]
    is_known = _is_known_header(header) and (bool(body) or is_expected)
    if is_known:
        width = len(header)
        fitting = sum(width in (len(row), glued) for row, glued in zip(rows, widths, strict=True))
    share = fitting / (len(rows) - first)
    if not (is_known and share >= _LEAST_SHARE_UNDER_HEADER):
        least_share = _LEAST_SHARE_IF_EXPECTED if is_expected else _LEAST_SHARE
        if share < least_share or not _is_tabular(rows[first:], dialect, is_expected):
            return None
    if width < 2:
        return None
    names = [str(number) for number in range(1, width + 1)]
    if is_known or _is_header(header, body):
        for index, cell in enumerate(header[:width]):
            names[index] = cell.strip() or names[index]
        first += 1
    sample = [row if len(row) == width else dialect.glued(row) for row in rows[first:]]
    return fitting / len(rows), Table(dialect, names, first, sample)


def _is_known_header(row: list[str]) -> bool:
    return any(map(columns.is_known_name, row)) and all(len(cell.split()) <= 3 for cell in row)


def _first_row(rows: list[list[str]], width: int) -> int | None:
    """The first row that is no title. A spreadsheet pads a title's row with empty cells."""
    filled = [sum(map(bool, row)) for row in rows]
    least = min(width - 1, (Counter(filled).most_common(1)[0][0] + 1) // 2 + 1)
    for number, row in enumerate(rows[:MAX_TITLE_ROWS]):
        is_blank_corner = not row[0] and filled[number] == width - 1
        if len(row) >= width and (filled[number] >= max(2, least) or is_blank_corner):
            return number
    return None


def _is_tabular(rows: list[list[str]], dialect: Dialect, is_expected: bool) -> bool:
    """Whether rows with no known header are more than prose that happens to have commas."""
    if dialect.separator == "\t":
        return is_expected or (len(rows) > 1 and 2 * sum(bool(row[0]) for row in rows) > len(rows))
    if dialect.is_padded:
        return len(rows) > 2 and _has_labels(rows)
    return is_expected or (len(rows) > 2 and _has_labels(rows))


def _has_labels(rows: list[list[str]]) -> bool:
    """Whether some column has nothing but single words or figures, below any header."""
    return any(
        all(" " not in cell.strip() or _FIGURE.fullmatch(cell) for cell in column) and any(column)
        for column in zip(*rows[1:], strict=False)
    )


def _is_header(first: list[str], body: list[list[str]]) -> bool:
    """A header has no figures, and none of its names comes again in its column."""
    if not body or any(map(_FIGURE.fullmatch, first)):
        return False
    below = list(zip(*body, strict=False))
    if any(cell and cell in column for cell, column in zip(first, below, strict=False)):
        return False
    has_figures = any(all(map(_FIGURE.fullmatch, column)) for column in below)
    return has_figures or not any(map(columns.is_prose, first))
