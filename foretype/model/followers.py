"""The rows of one context, as arrays.

A row's word, variant and cost are packed into one number, its *entry*. Entries sort as the words'
ids do, so one search finds a word and all that is known of it.
"""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from foretype.model.schema import MAX_COST, SHARE_OF_COST

ID_SHIFT, VARIANT = 9, 1 << 8
HEAD_SIZE = 16  # likeliest followers; in 299 contexts of 300, these hold the six best words
LONG = 100  # followers; beyond this, the counts are packed into the narrowest type that fits


class Followers:
    """The words that were kept after one context."""

    __slots__ = ("_counts", "_numbers", "entries", "head", "order", "tail_share", "total")

    def __init__(
        self, order: int, entries: NDArray[np.int64], counts: NDArray[np.int64], words: int
    ) -> None:
        """``words`` is the size of the vocabulary, which decides how wide an entry must be."""
        self.order = order
        kind = np.int32 if words << ID_SHIFT < 1 << 31 else np.int64
        self.entries: NDArray[np.signedinteger] = entries.astype(kind)
        self._numbers = self.entries.data  # whose items are plain ints, and quicker to search
        self._counts: list[int] | NDArray[np.integer] = (
            counts.astype(np.min_scalar_type(counts.max()))
            if len(counts) > LONG
            else counts.tolist()
        )
        shares = shares_of(entries)
        self.total = float(np.add.reduce(shares))
        # The entries of the likeliest words, and the most that any other word's share is.
        self.head, self.tail_share = entries, 0.0
        if len(entries) > HEAD_SIZE:
            likeliest = shares.argpartition(-HEAD_SIZE)[-HEAD_SIZE:]
            self.head, self.tail_share = (
                entries.take(likeliest),
                shares.item(likeliest.item(0)),
            )

    def place(self, word: int) -> int | None:
        """The index of a word's entry."""
        at = bisect_left(self._numbers, word << ID_SHIFT)
        return at if at < len(self._numbers) and self._numbers[at] >> ID_SHIFT == word else None

    def count(self, place: int) -> int:
        return int(self._counts[place])

    def takes_variant(self, place: int) -> bool:
        """Whether the word's second spelling is the usual one here."""
        return bool(self._numbers[place] & VARIANT)

    def share(self, place: int) -> np.float32:
        share: np.float32 = SHARE_OF_COST[self._numbers[place] & MAX_COST]
        return share

    def within(self, start: int, end: int) -> NDArray[np.signedinteger]:
        """The entries of a range of ids."""
        first = bisect_left(self._numbers, start << ID_SHIFT)
        return self.entries[first : bisect_left(self._numbers, end << ID_SHIFT, first)]


def shares_of(entries: NDArray[np.signedinteger]) -> NDArray[np.float32]:
    return SHARE_OF_COST.take(entries & MAX_COST)


# A word's share, indexed by how far an entry lies past the last entry that the previous word could
# have. An entry of any other word is clipped to the first or last item, and both of those are 0.
_SHARE_OF_OFFSET = np.pad(np.tile(SHARE_OF_COST, 2), 1)


def shares_in(contexts: list[Followers], ids: NDArray[np.intp]) -> NDArray[np.float32]:
    """A row for each context, with the share of each of ``ids``, or 0 where it is no follower."""
    before = ((ids << ID_SHIFT) - 1).astype(contexts[0].entries.dtype)
    found = [c.entries.take(c.entries.searchsorted(before, "right"), mode="clip") for c in contexts]
    shares: NDArray[np.float32] = _SHARE_OF_OFFSET.take(np.array(found) - before, mode="clip")
    return shares
