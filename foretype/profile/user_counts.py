"""The settled and the recent counts, seen as one.

Learning changes only the small, recent table, so that a save costs the same after a million words
as on the first day. The ids here are the settled table's, followed by the keys that it lacks.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from foretype.profile.counts import Counts, Floats, Ids


class Word(NamedTuple):
    """How the user writes a word."""

    spelling: str
    lead: float  # by how many uses that spelling leads the others
    uses: float


class UserCounts:
    """Everything that has been learned in one language."""

    def __init__(self, settled: Counts, recent: Counts) -> None:
        self.settled, self.recent = settled, recent
        self.new_keys = [key for key in recent.keys if key not in settled.ids]
        self.keys = settled.keys + self.new_keys
        self._new_ids = {key: at for at, key in enumerate(self.new_keys, len(settled.keys))}
        self._recent_ids = np.array(self.ids(recent.keys))
        self.uses: Floats = np.pad(settled.uses, (0, len(self.new_keys)))
        self.uses[self._recent_ids] += recent.uses
        self.names = np.pad(settled.names, (0, len(self.new_keys)))
        self.names[self._recent_ids] |= recent.names

    def __bool__(self) -> bool:
        return bool(len(self.settled) or len(self.recent))

    def ids(self, keys: Sequence[str]) -> list[int]:
        """Each key's id, or the gap's, 0, which is never a follower."""
        settled, new = self.settled.ids, self._new_ids
        return [settled.get(key) or new.get(key, 0) for key in keys]

    def word(self, key: str) -> Word | None:
        """How the user writes the word, by the votes of both tables; None if it is not learned."""
        spelling, lead = "", 0.0
        for table in (self.settled, self.recent):
            if at := table.ids.get(key):
                votes = float(table.votes[at])
                lead += votes if table.spellings[at] == spelling else -votes
                if lead < 0:
                    spelling, lead = table.spellings[at], -lead
        return Word(spelling, lead, float(self.uses[self.ids([key])[0]])) if spelling else None

    def words(self) -> Iterator[tuple[str, str, float]]:
        """The key, spelling and uses of every word, from the most used down."""
        spellings = self.settled.spellings + self.new_keys
        for at, key in zip(self._recent_ids.tolist(), self.recent.keys, strict=True):
            spellings[at] = word.spelling if (word := self.word(key)) else key
        order = np.argsort(-self.uses, kind="stable")[: np.count_nonzero(self.uses)]
        for at, uses in zip(order.tolist(), self.uses[order].tolist(), strict=True):
            yield self.keys[at], spellings[at], uses

    def spans(self, prefix: str) -> tuple[slice, slice]:
        """The ids of the keys that start with ``prefix``."""
        new, first = span_of(prefix, self.new_keys), len(self.settled.keys)
        return span_of(prefix, self.settled.keys), slice(first + new.start, first + new.stop)

    def followers(self, history: Sequence[str]) -> tuple[Ids, Floats]:
        """The words that have followed these one to three keys, and how often."""
        settled, recent = self.settled.rows_after(history), self.recent.rows_after(history)
        ids = np.concatenate(
            (self.settled.followers[settled], self._recent_ids[self.recent.followers[recent]])
        )
        counts = np.concatenate((self.settled.counts[settled], self.recent.counts[recent]))
        if len(ids) < 2:
            return ids, counts
        totals = np.zeros(len(self.keys), np.float32)
        np.add.at(totals, ids, counts)
        ids = (totals > 0).nonzero()[0]
        return ids, totals[ids]


def span_of(prefix: str, keys: list[str]) -> slice:
    """The part of sorted ``keys`` that starts with ``prefix``."""
    return slice(bisect_left(keys, prefix), bisect_left(keys, prefix + "\U0010ffff"))
