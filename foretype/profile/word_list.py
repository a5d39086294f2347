"""The user's words as a CSV file for spreadsheets and other machines, and plain word lists."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from foretype.base.errors import ForetypeError
from foretype.base.files import replacing
from foretype.profile.entries import Entry, Status
from foretype.text.decoding import detect_encoding

MAX_MEGABYTES = 20

_COLUMNS = ("status", "word", "uses", "replacement")
_MAX_USES = 1_000_000
_THOUSANDS = re.compile(r"(?<=\d)[,.'\s](?=\d{3}\b)")  # uses are whole, so "1.200" is 1,200
# A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
_NEEDS_APOSTROPHE = ("=", "+", "-", "@", "\t", "\n", "'")


def write_entries(entries: Iterable[Entry], path: Path) -> None:
    """Write a file that only its owner can read. The byte-order mark tells Excel its encoding."""
    with (
        replacing(path, private=True) as temporary,
        temporary.open("w", encoding="utf-8-sig", newline="") as stream,
    ):
        rows = csv.writer(stream)
        rows.writerow(_COLUMNS)
        for status, word, uses, replacement in entries:
            if status is Status.SENTENCE:  # a list of words must not give away whole texts
                continue
            whole_uses = max(round(uses), 1) if uses else ""
            rows.writerow((status, _guarded(word), whole_uses, _guarded(replacement)))


def read_entries(path: Path) -> tuple[list[Entry], list[str]]:
    """The entries in an exported file or in a list of words, and why any line was skipped."""
    if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
        raise ForetypeError(f"It is larger than the limit of {MAX_MEGABYTES} MB.")
    data = path.read_bytes()
    encoding = detect_encoding(data)
    if encoding is None:
        raise ForetypeError("It is not a text file. Save it as CSV or as plain text.")
    text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
    entries, skipped = [], []
    for number, cells in _records(io.StringIO(text, newline=None).readlines()):
        try:
            entries.append(_entry(cells))
        except ForetypeError as error:
            skipped.append(f"Line {number}: {error}")
    if not entries:
        raise ForetypeError(
            "It holds no words. Give a file that Foretype exported, or one word on each line."
        )
    return entries, skipped


def _records(lines: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each line's number and cells: under the header if there is one, or else a word alone."""
    for header, line in enumerate(lines[:10]):
        for delimiter in ",;\t|":
            names = [name.strip('" \n').lower() for name in line.split(delimiter)]
            if {"status", "word"} <= set(names):
                rows = csv.reader(lines[header + 1 :], delimiter=delimiter, strict=True)
                try:
                    for row in rows:
                        if "".join(row).strip():
                            yield header + 1 + rows.line_num, dict(zip(names, row, strict=False))
                except csv.Error:
                    number = header + 1 + rows.line_num
                    raise ForetypeError(f"A quotation mark is astray by line {number}.") from None
                return
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield number, {"status": Status.ADDED, "word": line}


def _entry(cells: dict[str, str]) -> Entry:
    status, word, uses, replacement = (cells.get(column, "") for column in _COLUMNS)
    if "\ufffd" in word + replacement:
        raise ForetypeError("It has a character that cannot be read. Save the file as UTF-8.")
    try:
        entry = Entry(Status(status.strip().lower()), _unguarded(word.strip()))
    except ValueError:
        raise ForetypeError(f"The status must be one of: {', '.join(Status)}.") from None
    if entry.status is Status.RULE:
        entry = entry._replace(replacement=_unguarded(replacement))
    elif entry.status is Status.LEARNED:
        uses = _THOUSANDS.sub("", uses.strip().removesuffix(".0")) or "1"
        if not (uses.isdecimal() and len(uses) < 10 and 0 < int(uses) <= _MAX_USES):
            raise ForetypeError(f"The uses must be a plain whole number from 1 to {_MAX_USES}.")
        entry = entry._replace(uses=int(uses))
    entry.check()
    return entry


def _guarded(cell: str) -> str:
    """The cell, written so that a spreadsheet takes it for text."""
    return f"'{cell}" if cell.startswith(_NEEDS_APOSTROPHE) else cell


def _unguarded(cell: str) -> str:
    """The text that ``_guarded`` was given."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_NEEDS_APOSTROPHE) else cell
