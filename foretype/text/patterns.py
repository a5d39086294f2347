"""Regular expressions that are compiled on first use: together they would take 0.15 s to start."""

from collections.abc import Iterator
from functools import cached_property

import regex

_ALL: list["LazyPattern"] = []


class LazyPattern:
    """Make one at the top of a module, as it is kept for good."""

    def __init__(self, source: str, flags: int = 0) -> None:
        self._source, self._flags = source, flags
        _ALL.append(self)

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        return regex.compile(self._source, self._flags)


def compile_all() -> Iterator[object]:
    """Compile them ahead of need, one for each step."""
    return (pattern.compiled for pattern in _ALL)
