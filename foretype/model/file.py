"""The queries on a model file, which is only ever read."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Integer, bindparam, func, literal_column, select
from sqlalchemy.exc import DBAPIError, NoResultFound

from foretype.base.errors import ModelError
from foretype.model import cache, schema
from foretype.model.connection import connect, damaged
from foretype.model.converted import convert, remove_stale_copies
from foretype.model.followers import ID_SHIFT, VARIANT, Followers, shares_of
from foretype.model.schema import arrays, contexts, info, ngram_counts, words
from foretype.model.shipped import cached_unigrams, is_shipped, shipped_language, shipped_model

P = ParamSpec("P")
T = TypeVar("T")

_PREFIXES_PER_QUERY = 7  # those of one place in a text: four n-gram contexts and three patterns
_FEW_USES = 5  # most n-grams have no more, and a list of the commonest seldom reaches them
_DAMAGE = (DBAPIError, NoResultFound, TypeError, ValueError)

_count = ngram_counts.c["count"]

_SPELLINGS = select(words.c.spelling, words.c.variant).where(words.c.id == bindparam("id"))
_ARRAY = select(arrays.c.dtype, arrays.c.checksum, arrays.c.data).where(
    arrays.c.name == bindparam("name")
)


def _rows_as_text(numbers: ColumnElement[Any], prefixes: ColumnElement[bool]) -> Any:
    """The prefix of each such context, and its rows as a list of numbers in the words' order.

    SQLite joins the rows several times as fast as Python could fetch them.
    """
    rows = select(numbers).where(ngram_counts.c.context_id == contexts.c.id)
    return select(contexts.c.prefix, rows.scalar_subquery()).where(prefixes)


def _times(column: ColumnElement[int], factor: int) -> ColumnElement[int]:
    return column * literal_column(str(factor), Integer)  # a parameter would be bound each time


_entry = (
    _times(ngram_counts.c.word_id, 1 << ID_SHIFT)
    + _times(ngram_counts.c.takes_variant, VARIANT)
    + ngram_counts.c.cost
)
_FOLLOWERS = _rows_as_text(  # all the entries, and then all the counts
    func.group_concat(_entry).concat(literal_column("','")).concat(func.group_concat(_count)),
    contexts.c.prefix.in_([bindparam(f"prefix_{n}") for n in range(_PREFIXES_PER_QUERY)]),
)
_UNIGRAMS = _rows_as_text(
    func.group_concat(_times(_count, schema.MAX_COST + 1) + ngram_counts.c.cost),
    contexts.c.prefix == "",
)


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
        self._followers = str(_FOLLOWERS.compile(self._connection))  # every word runs it
        if self._can_restore:  # nothing writes to such a file, so one lock serves every query
            self._connection.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
        remove_stale_copies()

    @_reading
    def info(self) -> dict[str, Any]:
        """How the model was built."""
        record = {name: json.loads(value) for name, value in self._connection.execute(select(info))}
        if not record.keys() >= {"language", "options", "novelty"}:
            raise ValueError
        return record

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

        def read() -> NDArray[np.int64]:
            return _numbers(self._connection.execute(_UNIGRAMS).one()[1])

        rows = cached_unigrams(self.path, read) if is_shipped(self.path) else read()
        if len(rows) != size:
            raise ValueError
        return shares_of(rows), rows // (schema.MAX_COST + 1)

    @_reading
    def followers(self, prefixes: Sequence[str], size: int) -> dict[str, Followers]:
        """The followers of those prefixes that the model has. It has ``size`` words."""
        found = {}
        for first in range(0, len(prefixes), _PREFIXES_PER_QUERY):
            some = tuple(prefixes[first : first + _PREFIXES_PER_QUERY])
            slots = some + (None,) * (_PREFIXES_PER_QUERY - len(some))
            for prefix, listed in self._connection.exec_driver_sql(self._followers, slots).all():
                if listed:  # its rows may have been deleted by hand
                    found[prefix] = _decode(prefix, listed, size)
        return found

    def commonest(self, order: int) -> Iterator[tuple[str, str, int]]:
        """The prefix, last word and count of the n-grams of one order, the commonest first."""
        query = (
            select(contexts.c.prefix, words.c.key, _count)
            .select_from(schema.JOINED)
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
        code = shipped_language(self.path)
        return shipped_model(code) if code else convert(self.path)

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


def _decode(prefix: str, listed: str, size: int) -> Followers:
    numbers = _numbers(listed)
    entries, counts = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
    if len(numbers) % 2 or np.maximum.reduce(entries.view(np.uint64)) >= size << ID_SHIFT:
        raise ValueError
    return Followers(prefix.count(" ") + 2, entries, counts, size)
