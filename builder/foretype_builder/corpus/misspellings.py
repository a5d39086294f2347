"""Tables of misspellings, which ``evaluate`` scores a corrector on."""

import csv
from collections.abc import Sequence
from typing import NamedTuple

from foretype_builder.corpus.columns import plain_name
from foretype_builder.corpus.errors import RefusedError
from foretype_builder.corpus.tables import MAX_TITLE_ROWS, SEPARATORS, Dialect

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
        for separator in filter(line[:500].__contains__, SEPARATORS):
            keys = [plain_name(cell.strip(' "')) for cell in line.split(separator)]
            found = [next((keys.index(n) for n in names if n in keys), None) for names in _NAMES]
            if None not in found[1:] and all(key.count("_") < 3 for key in keys):
                return Header(number, separator, found)
    return None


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
        raise RefusedError(reason, "Mend that row.", name=name) from None
    if not rows:
        raise RefusedError("It is a table of misspellings with no rows.", name=name)
    if any(row.before.endswith(" ") for row in rows):
        return rows  # the table says for itself where a space stands
    return [row._replace(before=row.before + " ") if row.before else row for row in rows]
