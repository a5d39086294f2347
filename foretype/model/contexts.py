"""Keeps the followers of the contexts that were used last, within a bound on memory."""

from collections import OrderedDict
from collections.abc import Sequence

from foretype.model.file import ModelFile
from foretype.model.followers import Followers

MAX_FOLLOWERS = 2_300_000  # about 14 MB
# An entry takes as much room as so many followers; and the arrays of a context that exists.
ENTRY_WEIGHT, ARRAYS_WEIGHT = 30, 160


class ContextCache:
    """A common word's thousands of rows take milliseconds to read, so they are read seldom."""

    def __init__(self, file: ModelFile, words: int) -> None:
        self._file, self._words = file, words
        self._entries: OrderedDict[str, Followers | None] = OrderedDict()
        self._weight = 0

    def fetch(self, prefixes: Sequence[str]) -> list[Followers | None]:
        """The followers of each of some different prefixes, or None where the model has none."""
        entries = self._entries
        if missing := [prefix for prefix in prefixes if prefix not in entries]:
            found = self._file.followers(missing, self._words)
            for prefix in missing:
                entries[prefix] = entry = found.get(prefix)
                self._weight += _weight(entry)
        for prefix in prefixes:
            entries.move_to_end(prefix)
        fetched = [entries[prefix] for prefix in prefixes]
        while self._weight > MAX_FOLLOWERS:
            self._weight -= _weight(entries.popitem(last=False)[1])
        return fetched


def _weight(entry: Followers | None) -> int:
    return ENTRY_WEIGHT + (ARRAYS_WEIGHT + len(entry.entries) if entry else 0)
