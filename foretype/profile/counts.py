"""The writer's 4-gram counts, as sorted arrays that fade, merge and stay bounded.

A row is a context of three keys, a follower and a count. The context is packed into one integer
with the nearest key in the highest bits, so the rows that share their last one, two or three keys
lie together, and one table serves every order. A table numbers its own keys: any two can be
merged, whichever running copy made them.
"""

import io
import json
import zipfile
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import compress
from operator import ne
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

CONTEXT_KEYS = 3
GAP = ""  # in a context: a word that was not learned, or nothing. It sorts first, so its id is 0.

HALF_LIFE_DAYS = 365  # a judgement: last year's subjects should still help, and yield to today's
# A longer time between two saves ages the counts by only this much. It may be a wrong clock, and
# what has faded cannot be brought back.
LONGEST_FADE_DAYS = 30
MAX_ROWS = 1_500_000  # 16 bytes each; a million words of prose make about 800,000
MAX_KEYS = 150_000

# A capitalised spelling must lead by this many votes to be a name. A few uses at the start of a
# sentence add up to less.
_NAME_VOTES = 0.5
_ID_BITS = 21
_ID_MASK = (1 << _ID_BITS) - 1
_SHIFTS = (2 * _ID_BITS, _ID_BITS, 0)  # from the nearest key to the farthest
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)
_ARRAYS = ("votes", "contexts", "followers", "counts")


def today() -> int:
    """The day's number. The profile keeps no finer time."""
    return date.today().toordinal()


def pack(context: Sequence[Ids]) -> Ids:
    """One integer for each context. ``context`` holds a column of ids per key, nearest first."""
    packed = np.zeros(len(context[0]), np.int64)
    for ids, shift in zip(context, _SHIFTS, strict=True):
        packed |= ids.astype(np.int64) << shift
    return packed


@dataclass(frozen=True, eq=False)
class Counts:
    """An immutable table of n-grams, so that the writing thread can share it."""

    keys: list[str]  # sorted, beginning with GAP; a key's id is its index
    spellings: list[str]  # the leading spelling of each key
    votes: Floats  # by how many uses that spelling leads the others
    contexts: Ids  # with `followers`, sorted and distinct once `summed`
    followers: Ids
    counts: Floats  # as they stood on `day`
    day: int

    @classmethod
    def empty(cls) -> Self:
        return cls.of_words({})

    @classmethod
    def of_words(cls, uses: Mapping[str, float]) -> Self:
        """A table of words without their contexts, from the uses of each spelling."""
        spellings = {GAP: GAP} | {spelling.lower(): spelling for spelling in uses}
        keys = sorted(spellings)
        counts = np.array([uses.get(spellings[key], 0) for key in keys], np.float32)
        rows = (
            np.zeros(len(keys) - 1, np.int64),
            np.arange(1, len(keys), dtype=np.int32),
            counts[1:],
        )
        return cls(keys, [spellings[key] for key in keys], counts, *rows, today())

    @classmethod
    def from_bytes(cls, data: bytes, day: int) -> Self | None:
        """What ``to_bytes`` wrote, or None if the archive is broken or fails its checksums."""
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                members = {name: archive.read(f"{name}.npy") for name in ("words", *_ARRAYS)}
            arrays = {name: np.load(io.BytesIO(member)) for name, member in members.items()}
            keys, spellings = json.loads(arrays.pop("words").tobytes())
            table = cls(keys, spellings, day=day, **arrays)
            return table if table._is_consistent() else None
        except MemoryError:
            raise
        except Exception:  # the readers raise a dozen kinds, by where the bad byte is
            return None

    def to_bytes(self) -> bytes:
        words = json.dumps([self.keys, self.spellings], ensure_ascii=False).encode(errors="replace")
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        stream = io.BytesIO()
        np.savez(stream, words=np.frombuffer(words, np.uint8), **arrays)
        return stream.getvalue()

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.keys, range(len(self.keys)), strict=True))

    @cached_property
    def uses(self) -> Floats:
        """How often each key was written."""
        return np.bincount(self.followers, self.counts, len(self.keys)).astype(np.float32)

    @cached_property
    def names(self) -> NDArray[np.bool_]:
        """Whether each key is mostly written with capitals, also within a sentence."""
        differs = np.fromiter(map(ne, self.keys, self.spellings), bool)
        return np.asarray(differs & (self.votes > _NAME_VOTES))

    def rows_after(self, context: Sequence[str]) -> slice:
        """The rows whose context ends in these one to three keys."""
        packed = shift = 0
        for key, shift in zip(reversed(context), _SHIFTS, strict=False):
            if not (number := self.ids.get(key)):
                return slice(0, 0)
            packed |= number << shift
        return slice(*self.contexts.searchsorted((packed, packed + (1 << shift))).tolist())

    def holds(self, other: "Counts") -> NDArray[np.bool_]:
        """For each row of ``other``, whether this table has the same n-gram."""
        ids = np.array([self.ids.get(key, len(self.keys)) for key in other.keys])
        ours = np.sort(_hashes(self.contexts, self.followers))
        theirs = _hashes(*other._renumbered(ids))
        found: NDArray[np.bool_] = ours.searchsorted(theirs) < ours.searchsorted(theirs, "right")
        return found

    def faded(self) -> "Counts":
        """The table as it stands today. A clock that was set back ages nothing."""
        day = today()
        if day <= self.day:
            return self
        days = min(day - self.day, LONGEST_FADE_DAYS)
        factor = np.float32(0.5 ** (days / HALF_LIFE_DAYS))
        return replace(self, votes=self.votes * factor, counts=self.counts * factor, day=day)

    def plus(self, *others: "Counts") -> "Counts":
        """The sum of the tables, within the bounds."""
        tables = [table.faded() for table in (self, *others)]
        keys = list(dict.fromkeys(sorted(key for table in tables for key in table.keys)))
        ids = dict(zip(keys, range(len(keys)), strict=True))
        spellings, votes = keys.copy(), [0.0] * len(keys)
        rows = []
        for table in tables:
            numbers = [ids[key] for key in table.keys]
            # Boyer and Moore's vote finds the majority's spelling without keeping the others.
            for at, spelling, lead in zip(
                numbers, table.spellings, table.votes.tolist(), strict=True
            ):
                votes[at] += lead if spelling == spellings[at] else -lead
                if votes[at] < 0:
                    spellings[at], votes[at] = spelling, -votes[at]
            rows.append((*table._renumbered(np.array(numbers, np.int32)), table.counts))
        contexts, followers, counts = map(np.concatenate, zip(*rows, strict=True))
        leads = np.array(votes, np.float32)
        total = Counts(keys, spellings, leads, contexts, followers, counts, today())
        return total.summed()._bounded()

    def without(self, keys: Collection[str]) -> "Counts":
        """The table with no trace of ``keys``."""
        kept = np.ones(len(self.keys), bool)
        kept[[self.ids[key] for key in keys if key in self.ids]] = False
        return self if kept.all() else self._with_keys(kept)

    def without_phrases_of(self, other: "Counts") -> "Counts":
        """The table with no context for the n-grams that ``other`` has.

        Their words keep their uses. A sentence's first word keeps its context, which tells nothing.
        """
        if not len(other):
            return self
        has_two_keys = self.contexts % (1 << _SHIFTS[0]) != 0
        contexts = np.where(other.holds(self) & has_two_keys, 0, self.contexts)
        return replace(self, contexts=contexts).summed()

    def part(self, rows: NDArray[np.bool_]) -> "Counts":
        """Some of the rows, summed, with only their keys and their share of the votes."""
        table = self.with_rows(rows)
        kept = table.uses > 0
        for shift in _SHIFTS:
            kept[table.contexts >> shift & _ID_MASK] = True
        votes = self.votes * (table.uses / np.maximum(self.uses, 1))
        return replace(table, votes=votes)._with_keys(kept)

    def with_rows(self, rows: Ids | NDArray[np.bool_]) -> "Counts":
        return replace(
            self,
            contexts=self.contexts[rows],
            followers=self.followers[rows],
            counts=self.counts[rows],
        )

    def summed(self) -> "Counts":
        """The rows in order, with equal n-grams added up."""
        # Two stable sorts of one integer each, which are quick on rows that are nearly in order.
        order = self.contexts.argsort(kind="stable")
        ranks = np.cumsum(np.diff(self.contexts[order], prepend=-1) != 0)
        ngrams = ranks << _ID_BITS | self.followers[order]
        within = ngrams.argsort(kind="stable")
        order = order[within]
        firsts = np.flatnonzero(np.diff(ngrams[within], prepend=-1))
        counts = np.add.reduceat(self.counts[order], firsts)
        return replace(self.with_rows(order[firsts]), counts=counts)

    def _is_consistent(self) -> bool:
        ids = (self.followers, *(self.contexts >> shift & _ID_MASK for shift in _SHIFTS))
        return (
            len(self.keys) == len(self.spellings) == len(self.votes) > 0
            and len(self.contexts) == len(self.followers) == len(self.counts)
            and all(column.max(initial=0) < len(self.keys) for column in ids)
        )

    def _bounded(self) -> "Counts":
        """The table within its limits: the rarest n-grams are dropped, then the rarest keys."""
        if len(self) <= MAX_ROWS and len(self.keys) <= MAX_KEYS:
            return self
        # Ties are broken by hash, so that no part of the alphabet is the first to go.
        strongest = np.lexsort((_hashes(self.contexts, self.followers), -self.counts))[:MAX_ROWS]
        table = self.with_rows(np.sort(strongest))
        nearest = table.contexts >> _SHIFTS[0]  # punctuation and tags are only ever context
        uses = np.maximum(table.uses, np.bincount(nearest, table.counts, len(table.keys)))
        uses[0] = 0
        kept = np.zeros(len(uses), bool)
        kept[np.argsort(-uses, kind="stable")[: MAX_KEYS - 1]] = True
        return table._with_keys(kept & (uses > 0))

    def _with_keys(self, kept: NDArray[np.bool_]) -> "Counts":
        """The table with only the ``kept`` keys. In a context, any other key becomes a gap."""
        kept[0] = True
        contexts, followers = self._renumbered(np.where(kept, kept.cumsum() - 1, 0))
        keys, spellings = list(compress(self.keys, kept)), list(compress(self.spellings, kept))
        followers = followers.astype(np.int32)
        table = Counts(
            keys, spellings, self.votes[kept], contexts, followers, self.counts, self.day
        )
        return table.with_rows(followers > 0).summed()

    def _renumbered(self, ids: Ids) -> tuple[Ids, Ids]:
        """The contexts and the followers, with each id ``i`` changed to ``ids[i]``."""
        context = [ids[self.contexts >> shift & _ID_MASK] for shift in _SHIFTS]
        return pack(context), ids[self.followers]


def _hashes(contexts: Ids, followers: Ids) -> NDArray[np.uint64]:
    mixed = contexts.astype(np.uint64) * _HASH_FACTOR + followers.astype(np.uint64)
    return np.asarray(mixed * _HASH_FACTOR)
