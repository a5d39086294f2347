"""A sorted list of strings, held as one run of bytes in a fifth of the memory of a ``list``."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

_BLOCK = 64  # keys; a search finds the block, and then scans it


class Keys:
    """A model's keys, by id."""

    def __init__(self, listed: bytes) -> None:
        """``listed`` is UTF-8, with a line break between each key and the next."""
        self._text = b"\n%b\n" % listed
        self._bytes = np.frombuffer(self._text, np.uint8)
        self._breaks = (self._bytes == ord("\n")).nonzero()[0].astype(np.int32)
        self._before, self._after = self._breaks[:-1].data, self._breaks[1:].data  # of each key
        firsts = zip(self._before[::_BLOCK], self._after[::_BLOCK], strict=True)
        self._firsts = [self._text[before + 1 : after] for before, after in firsts]
        self._blocks = [*self._before[::_BLOCK], self._after[-1]]  # the break before each

    def __len__(self) -> int:
        return len(self._before)

    def __iter__(self) -> Iterator[str]:
        return iter(self._text[1:-1].decode().split("\n"))

    def __getitem__(self, word: int) -> str:
        return self._text[self._before[word] + 1 : self._after[word]].decode()

    def take(self, ids: NDArray[np.integer]) -> list[str]:
        """The keys of many words at once."""
        starts = self._breaks[ids]
        lengths = self._breaks[ids + 1] - starts  # each with the break before it
        places = (starts + lengths - lengths.cumsum()).repeat(lengths)
        places += np.arange(len(places))
        listed: bytes = self._bytes.take(places).tobytes()
        return listed.decode().split("\n")[1:]

    def find(self, key: str) -> int | None:
        """The id of ``key``."""
        sought = key.encode(errors="surrogatepass")
        first, start, end = self._block(sought)
        at = self._text.find(b"\n%b\n" % sought, start, end + 1)
        return None if at < 0 or "\n" in key else first + self._text.count(b"\n", start, at)

    def place(self, key: str) -> int:
        """How many keys sort before ``key``."""
        sought = key.encode(errors="surrogatepass")
        first, start, end = self._block(sought)
        return first + bisect_left(self._text[start + 1 : end].split(b"\n"), sought)

    def _block(self, sought: bytes) -> tuple[int, int, int]:
        """The first id of the block where a key belongs, and the breaks around that block."""
        block = bisect_right(self._firsts, sought, 1) - 1
        return block * _BLOCK, self._blocks[block], self._blocks[block + 1]
