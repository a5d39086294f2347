"""Tables of misspellings, which ``evaluate`` scores a corrector on."""

import csv
from collections.abc import Sequence
from typing import NamedTuple

from foretype_builder.corpus.columns import plain_name
from foretype_builder.corpus.errors import RefusedError
from foretype_builder.corpus.tables import MAX_TITLE_ROWS, SEPARATORS, Dialect

_SAMPLE_ROWS = 50
_NAMES = (
    ("before", "context", "prefix", "preceding"),
    ("wrong", "typo", "misspelling", "misspelled", "misspelt", "incorrect", "error", "typed"),
    ("right", "correct", "correction", "corrected", "intended", "expected", "target", "meant"),
)


class Misspelling(NamedTuple):
    """The text before a word, the word as it was typed, and the word that was meant."""

    before: str
    wrong: str
    right: str


class Header(NamedTuple):
    """Where a table has its header, and the columns of a ``Misspelling``."""

    line: int
    separator: str
    columns: list[int | None]


def header_of(lines: Sequence[str]) -> Header | None:
    """The header that names the wrong and the right words, in any order, if there is one."""
    for number, line in enumerate(lines[:MAX_TITLE_ROWS]):
        for separator in SEPARATORS:
            keys = [plain_name(cell.strip(' "')) for cell in line[:500].split(separator)]
            before, wrong, right = (_column(keys, names) for names in _NAMES)
            if wrong is None or right is None or any(key.count("_") > 2 for key in keys):
                continue
            if _are_rows(lines[number + 1 : number + 1 + _SAMPLE_ROWS], separator, wrong, right):
                return Header(number, separator, [before, wrong, right])
    return None


def _column(keys: list[str], names: Sequence[str]) -> int | None:
    return next((keys.index(name) for name in names if name in keys), None)


def _are_rows(lines: Sequence[str], separator: str, *word_columns: int) -> bool:
    """True if most lines have a word or two in these columns, as the lines of a letter do not."""
    rows = [next(csv.reader([line[:5000]], delimiter=separator)) for line in lines if line.strip()]
    fitting = [
        row
        for row in rows
        if all(index < len(row) and len(row[index].split()) <= 2 for index in word_columns)
    ]
    return len(fitting) >= len(rows) / 2


def misspellings(lines: Sequence[str], name: str) -> list[Misspelling] | None:
    """The rows of a table of misspellings, or None if ``lines`` are not one."""
    if (header := header_of(lines)) is None:
        return None
    body = (f"{line}\n" for line in lines[header.line + 1 :])
    is_quoted = header.separator != "\t" or '"' in lines[header.line]
    is_padded = f"{header.separator} " in lines[header.line]
    rows = []
    try:
        for row in Dialect(header.separator, is_quoted, is_padded=is_padded).rows(body):
            before, wrong, right = (
                row[i] if i is not None and row[i:] else "" for i in header.columns
            )
            if not (wrong.strip() and right.strip()):
                raise csv.Error(f"a row without the wrong or the right word, {row!r}")
            rows.append(Misspelling(before, wrong.strip(), right.strip()))
    except csv.Error as error:
        reason = f"It is a table of misspellings that is broken at {error}."
        raise RefusedError(reason, "Correct that row.", name=name) from None
    if not rows:
        raise RefusedError("It is a table of misspellings with no rows.", name=name)
    if any(row.before.endswith(" ") for row in rows):
        return rows  # the table says for itself where a space stands
    return [row._replace(before=row.before + " ") if row.before else row for row in rows]
