"""The queries on a model file, which is only ever read."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from itertools import zip_longest
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Integer, bindparam, func, literal_column, select
from sqlalchemy.exc import DBAPIError, NoResultFound

from foretype.errors import ModelError
from foretype.model import cache, schema
from foretype.model.connection import connect, damaged
from foretype.model.converted import convert, remove_stale_copies
from foretype.model.schema import arrays, contexts, info, ngram_counts, words
from foretype.model.shipped import is_shipped, shipped_model

P = ParamSpec("P")
T = TypeVar("T")

_PREFIXES_PER_QUERY = 7  # those of one place in a text: four n-gram contexts and three patterns
_SLOTS = [f"prefix_{number}" for number in range(_PREFIXES_PER_QUERY)]
_SMALL_CONTEXT = 32  # followers; a narrower type for so few counts would save nothing
_FEW_USES = 5  # most n-grams have no more, and a list of the commonest seldom reaches them
_DAMAGE = (DBAPIError, NoResultFound, TypeError, ValueError)

_count = ngram_counts.c["count"]
_with_ngrams = contexts.join(ngram_counts, ngram_counts.c.context_id == contexts.c.id)

_SPELLINGS = select(words.c.spelling, words.c.variant).where(words.c.id == bindparam("id"))
_ARRAY = select(arrays.c.dtype, arrays.c.checksum, arrays.c.data).where(
    arrays.c.name == bindparam("name")
)
# SQLite joins a context's rows into two lists of numbers, in the order of the table's key. That is
# several times as fast as fetching the rows. In the first, a number is id, variant and cost.
_ID_SHIFT, _VARIANT = 9, 1 << 8
_FOLLOWERS = (
    select(
        contexts.c.prefix,
        func.group_concat(
            ngram_counts.c.word_id * literal_column(str(1 << _ID_SHIFT), Integer)
            + ngram_counts.c.takes_variant * literal_column(str(_VARIANT), Integer)
            + ngram_counts.c.cost
        ),
        func.group_concat(_count),
    )
    .select_from(_with_ngrams)
    .where(contexts.c.prefix.in_([bindparam(slot) for slot in _SLOTS]))
    .group_by(contexts.c.prefix)
)
_UNIGRAMS = (
    select(func.group_concat(ngram_counts.c.cost), func.group_concat(_count))
    .select_from(_with_ngrams)
    .where(contexts.c.prefix == "")
)


@dataclass(frozen=True, slots=True)
class Followers:
    """The words that were kept after one context."""

    ids: NDArray[np.int32]  # ascending; search it for int32s, or NumPy copies it
    shares: NDArray[np.float32]
    counts: NDArray[np.integer]
    variant_bits: NDArray[np.uint8]  # the lowest is set where the variant spelling is taken
    order: int
    total: float  # of the shares


def _reading(
    read: Callable[Concatenate["ModelFile", P], T],
) -> Callable[Concatenate["ModelFile", P], T]:
    """Turns damage into a ``ModelError``, unless the file can be made again and then read."""

    @wraps(read)
    def guarded(file: "ModelFile", /, *arguments: P.args, **options: P.kwargs) -> T:
        while True:
            try:
                return read(file, *arguments, **options)
            except _DAMAGE:
                if not file._restore():
                    raise file.damaged() from None

    return guarded


class ModelFile:
    """An open model. Every failure to read it is a ``ModelError`` that says what is wrong.

    The shipped model and a model of an older format are read from files in the cache.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._location = self._locate()
        self._can_restore = self._location != path or is_shipped(path)
        self._connection = connect(self._location)
        remove_stale_copies()

    @_reading
    def info(self) -> dict[str, Any]:
        """How the model was built."""
        record = {name: json.loads(value) for name, value in self._connection.execute(select(info))}
        if not record.keys() >= {"language", "options", "novelty"}:
            raise ValueError
        return record

    def keys(self) -> list[str]:
        """Every word's key, by id."""
        return self.array("keys").tobytes().decode(errors="replace").split("\n")

    @_reading
    def spellings(self, word: int) -> tuple[str | None, str | None]:
        """A word's usual spelling, where that is not its key, and its variant."""
        spelling, variant = self._connection.execute(_SPELLINGS, {"id": int(word)}).one()
        return spelling, variant

    @_reading
    def all_spellings(self) -> Sequence[Any]:
        """The id, usual spelling and variant of each word that has either."""
        has_either = words.c.spelling.is_not(None) | words.c.variant.is_not(None)
        query = select(words.c.id, words.c.spelling, words.c.variant).where(has_either)
        return self._connection.execute(query).all()

    @_reading
    def array(self, name: str) -> NDArray[Any]:
        dtype, checksum, data = self._connection.execute(_ARRAY, {"name": name}).one()
        if zlib.crc32(data) != checksum:
            raise ValueError
        return np.frombuffer(data, dtype)

    @_reading
    def unigrams(self, size: int) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """The share and the count of each of the model's ``size`` words."""
        costs, counts = map(_numbers, self._connection.execute(_UNIGRAMS).one())
        if not len(costs) == len(counts) == size:
            raise ValueError
        return schema.SHARE_OF_COST.take(costs, mode="clip"), counts

    @_reading
    def followers(self, prefixes: Sequence[str], size: int) -> dict[str, Followers]:
        """The followers of those prefixes that the model has. It has ``size`` words."""
        found = {}
        for first in range(0, len(prefixes), _PREFIXES_PER_QUERY):
            slots = dict(zip_longest(_SLOTS, prefixes[first : first + _PREFIXES_PER_QUERY]))
            for prefix, entries, counts in self._connection.execute(_FOLLOWERS, slots).all():
                found[prefix] = _decode(prefix, _numbers(entries), _numbers(counts), size)
        return found

    def commonest(self, order: int) -> Iterator[tuple[str, str, int]]:
        """The prefix, last word and count of the n-grams of one order, the commonest first."""
        query = (
            select(contexts.c.prefix, words.c.key, _count)
            .select_from(_with_ngrams.join(words, words.c.id == ngram_counts.c.word_id))
            .where(contexts.c.n == order, ~contexts.c.prefix.startswith(schema.PATTERN))
            .order_by(_count.desc(), contexts.c.prefix, words.c.id)
        )
        try:
            for band in (_count > _FEW_USES, _count.between(1, _FEW_USES)):
                with self._connection.execute(query.where(band)) as rows:
                    yield from rows
        except DBAPIError:
            raise self.damaged() from None

    def damaged(self) -> ModelError:
        return damaged(self.path)

    def close(self) -> None:
        self._connection.close()

    def _locate(self) -> Path:
        """The file to read. One in the cache is made first, if need be."""
        return shipped_model() if is_shipped(self.path) else convert(self.path)

    def _restore(self) -> bool:
        """Make a cached file again, once. False if there is no use in reading again."""
        if not self._can_restore:
            return False
        self._can_restore = False
        with suppress(OSError):
            cache.mark_damaged(self._location)
        # The file is closed, or Windows could not replace it. The next query opens it again.
        self._connection.invalidate()
        self._connection.rollback()
        return self._locate() == self._location


def _numbers(listed: str) -> NDArray[np.int64]:
    return np.fromstring(listed, np.int64, sep=",")


def _decode(
    prefix: str, entries: NDArray[np.int64], counts: NDArray[np.int64], size: int
) -> Followers:
    ids = (entries >> _ID_SHIFT).astype(np.int32)
    if len(ids) != len(counts) or ids.view(np.uint32).max() >= size:
        raise ValueError
    if len(counts) > _SMALL_CONTEXT:
        counts = counts.astype(np.min_scalar_type(counts.max()))
    shares = schema.SHARE_OF_COST.take(entries.astype(np.uint8))
    variant_bits = (entries >> 8).astype(np.uint8)
    return Followers(ids, shares, counts, variant_bits, prefix.count(" ") + 2, float(shares.sum()))
