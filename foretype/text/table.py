"""A large sorted table of text that costs nothing until a row is asked for.

The file is a zip archive. Each member holds a run of tab-separated rows and is named after the key
of its first, so a look-up unpacks a few kilobytes.
"""

import zipfile
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

CACHED_MEMBERS = 192


class SortedTable:
    """Rows by their first cell, the key. A missing file is an empty table."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._member = lru_cache(maxsize=CACHED_MEMBERS)(self._read)

    def get(self, key: str) -> list[str] | None:
        """The other cells of the row with this key."""
        if "\t" in key or not (index := bisect_right(self._names, key)):
            return None
        text = self._member(index - 1)
        if (start := text.find(f"\n{key}\t")) < 0:
            return None
        return text[start + 1 : text.index("\n", start + 1)].split("\t")[1:]

    def __iter__(self) -> Iterator[list[str]]:
        for index in range(len(self._names)):
            yield from (line.split("\t") for line in self._read(index).strip("\n").split("\n"))

    @cached_property
    def _archive(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(self._path)

    @cached_property
    def _names(self) -> list[str]:
        return self._archive.namelist() if self._path.exists() else []

    def _read(self, index: int) -> str:
        return "\n" + self._archive.read(self._names[index]).decode()


def write_table(path: Path, rows: Iterable[Sequence[str]], notice: str, per_member: int) -> None:
    """Write rows whose keys all differ. The same rows always give the same bytes."""
    ordered = sorted(map(tuple, rows))
    with zipfile.ZipFile(path, "w") as archive:
        archive.comment = notice.encode()
        for first in range(0, len(ordered), per_member):
            text = "".join("\t".join(row) + "\n" for row in ordered[first : first + per_member])
            archive.writestr(zipfile.ZipInfo(ordered[first][0]), text, zipfile.ZIP_DEFLATED, 9)
