"""Stage 8, writing: the words and the kept n-grams become a SQLite file."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, NullPool, Table, create_engine, insert

from foretype.model import schema
from foretype.spelling.index import index_arrays
from foretype.text.language import language_for
from foretype_builder.stages.arrays import NONE, Floats, Ints, group_rows, spans
from foretype_builder.stages.prune import Kept
from foretype_builder.stages.vocabulary import Words
from foretype_builder.stages.workers import Scratch

FILE_NAME = "model.sqlite"
PAGE_SIZE = 8192
ROWS_PER_STATEMENT = 5000  # a statement for each row takes twice as long
CONTEXTS_PER_BATCH = 100_000

Columns = tuple[Sequence[Any], ...]


def write_words(scratch: Scratch, words: Words, code: str) -> None:
    """Create the file, with its words and the arrays that describe them."""
    with _connect(scratch.folder / FILE_NAME) as connection:
        connection.exec_driver_sql(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        connection.exec_driver_sql(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
        schema.metadata.create_all(connection)
        for view in schema.VIEWS:
            connection.exec_driver_sql(view)
        spellings = [
            None if s == k else s for k, s in zip(words.keys, words.spellings, strict=True)
        ]
        ids = range(len(words.keys))
        _insert(connection, schema.words, ids, words.keys, spellings, words.variants)
        arrays = index_arrays(words.keys, words.traits, words.counts, language_for(code))
        arrays["traits"] = words.traits.astype(np.uint8)
        arrays["keys"] = np.frombuffer("\n".join(words.keys).encode(), np.uint8)  # quick to load
        _insert_arrays(connection, arrays)


def write_ngrams(
    path: Path, keys: list[str], unigrams: Floats, counts: Ints, kept: Kept, info: dict[str, Any]
) -> None:
    """Add the contexts, in the order of their index, and the record of the build."""
    with _connect(path) as connection, ThreadPoolExecutor(1) as thread:
        batches = _batches(keys, unigrams, counts, kept)
        upcoming = thread.submit(next, batches, None)
        while columns := upcoming.result():
            upcoming = thread.submit(next, batches, None)  # made while SQLite takes this one
            _insert(connection, schema.contexts, *columns)
        values = [json.dumps(value, ensure_ascii=False) for value in info.values()]
        _insert(connection, schema.info, list(info), values)


def _batches(keys: list[str], unigrams: Floats, counts: Ints, kept: Kept) -> Iterator[Columns]:
    everyone = schema.pack(np.arange(len(keys)), unigrams, np.zeros(len(keys), bool), counts)
    yield _columns([""], everyone, np.array([len(keys)]))

    sizes = np.bincount(kept.context, minlength=len(kept.history))
    starts = np.cumsum(sizes) - sizes
    order = group_rows(kept.history)[0]  # ids sort as keys do, and a space before any key
    spaced = np.array([*(" " + key for key in keys), "\n"], object)
    for first in range(0, len(order), CONTEXTS_PER_BATCH):
        batch = order[first : first + CONTEXTS_PER_BATCH]
        ids = np.pad(kept.history[batch], ((0, 0), (1, 0)), constant_values=len(keys))
        prefixes = "".join(spaced[ids[ids != NONE]].tolist()).split("\n ")[1:]
        yield _columns(prefixes, kept.followers[spans(starts[batch], sizes[batch])], sizes[batch])


def _columns(prefixes: list[str], followers: NDArray[np.void], sizes: Ints) -> Columns:
    """The rows of ``contexts`` for prefixes that have so many followers each."""
    rows = -(-sizes // schema.FOLLOWERS_PER_ROW)
    parts = spans(np.zeros_like(rows), rows)
    starts = np.repeat(np.cumsum(sizes) - sizes, rows) + parts * schema.FOLLOWERS_PER_ROW
    bounds = (np.append(starts, len(followers)) * followers.itemsize).tolist()
    data = bytearray(followers.data)  # sqlite3 binds these without looking for an adapter
    blobs = list(map(data.__getitem__, map(slice, bounds, bounds[1:])))
    return np.repeat(np.array(prefixes, object), rows).tolist(), parts.tolist(), blobs


def _insert_arrays(connection: Connection, arrays: dict[str, NDArray[Any]]) -> None:
    dtypes = [array.dtype.str for array in arrays.values()]
    data = [array.tobytes() for array in arrays.values()]
    _insert(connection, schema.arrays, list(arrays), dtypes, data)


def _insert(connection: Connection, table: Table, *columns: Sequence[Any]) -> None:
    values = tuple(chain.from_iterable(zip(*columns, strict=True)))
    width = len(columns) * ROWS_PER_STATEMENT
    whole = len(values) - len(values) % width
    head, _, row = str(insert(table).compile(connection)).partition(" VALUES ")
    for batches in ([values[i : i + width] for i in range(0, whole, width)], [values[whole:]]):
        if batches and batches[0]:
            rows = ", ".join([row] * (len(batches[0]) // len(columns)))
            connection.exec_driver_sql(f"{head} VALUES {rows}", batches)


@contextmanager
def _connect(path: Path) -> Iterator[Connection]:
    """A connection with no journal: the file is scratch until it is complete."""
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(path), poolclass=NullPool, hide_parameters=True
    )
    with engine.begin() as connection:
        for pragma in (f"page_size = {PAGE_SIZE}", "journal_mode = OFF", "synchronous = OFF"):
            connection.exec_driver_sql(f"PRAGMA {pragma}")
        yield connection
