"""Stage 8, writing: the words and the kept n-grams become the rows of a SQLite file.

Rows go in by the order of their table's key. A file takes one writer at a time, so the contexts
are written to a second file meanwhile, and then copied over whole.
"""

from pathlib import Path
from typing import Any

import numpy as np
from sqlalchemy import text

from foretype.model import schema, writer
from foretype.spelling.index import index_arrays
from foretype.text.language import language_for
from foretype_builder.stages.arrays import NONE, Floats, Ints, group_rows, spans
from foretype_builder.stages.prune import Kept
from foretype_builder.stages.vocabulary import Words
from foretype_builder.stages.workers import Scratch, Workers

FILE_NAME = "model.sqlite"
CONTEXTS_FILE_NAME = "contexts.sqlite"
CONTEXTS_PER_BATCH = 50_000


def write_words(scratch: Scratch, words: Words, code: str) -> None:
    """Create the file, with its words and the arrays that index them."""
    with writer.writing(scratch.folder / FILE_NAME) as connection:
        spellings = [
            None if s == k else s for k, s in zip(words.keys, words.spellings, strict=True)
        ]
        ids = range(len(words.keys))
        writer.insert_columns(connection, schema.words, ids, words.keys, spellings, words.variants)
        arrays = index_arrays(words.keys, words.traits, words.counts, language_for(code))
        arrays["traits"] = words.traits.astype(np.uint8)
        arrays["keys"] = np.frombuffer("\n".join(words.keys).encode(), np.uint8)  # quick to load
        writer.insert_arrays(connection, arrays)


def write_ngrams(
    workers: Workers,
    keys: list[str],
    unigrams: Floats,
    counts: Ints,
    kept: Kept,
    info: dict[str, Any],
) -> None:
    """Add the contexts, their n-grams and the record of the build."""
    order = group_rows(kept.history)[0]  # ids sort as keys do, and a space before any key
    folder = workers.scratch.folder
    contexts = workers.executor.submit(
        _write_contexts, folder / CONTEXTS_FILE_NAME, "\n".join(keys), kept.history[order]
    )
    with writer.writing(folder / FILE_NAME) as connection:
        zeros = np.zeros(len(keys), int)
        costs = schema.costs_of(unigrams)
        writer.insert_ngrams(connection, zeros, np.arange(len(keys)), counts, costs, zeros)
        sizes = np.bincount(kept.context, minlength=len(kept.history))
        starts = np.cumsum(sizes) - sizes
        for first in range(0, len(order), CONTEXTS_PER_BATCH):
            batch = order[first : first + CONTEXTS_PER_BATCH]
            ids = np.arange(1 + first, 1 + first + len(batch)).repeat(sizes[batch])
            rows = spans(starts[batch], sizes[batch])
            writer.insert_ngrams(connection, ids, *(column[rows] for column in kept.columns()))
        writer.insert_info(connection, info)
    contexts.result()
    with writer.writing(folder / FILE_NAME) as connection:
        attach = text("ATTACH DATABASE :path AS other")
        connection.execute(attach, {"path": str(folder / CONTEXTS_FILE_NAME)})
        # Only for these very words does SQLite copy the records without decoding them.
        connection.execute(text("INSERT INTO contexts SELECT * FROM other.contexts"))


def _write_contexts(path: Path, keys: str, histories: Ints) -> None:
    """``keys`` has a key a line. The context of single words comes before ``histories``."""
    spaced = np.array([*f" {keys}".replace("\n", "\n ").split("\n"), "\n"], object)
    pattern = spaced.tolist().index(f" {schema.PATTERN}")
    with writer.writing(path) as connection:
        writer.insert_columns(connection, schema.contexts, [""], [1], [0])
        for first in range(0, len(histories), CONTEXTS_PER_BATCH):
            batch = histories[first : first + CONTEXTS_PER_BATCH]
            orders = 1 + ((batch != NONE) & (batch != pattern)).sum(axis=1)
            lines = np.pad(batch, ((0, 0), (1, 0)), constant_values=len(spaced) - 1)
            prefixes = "".join(spaced[lines[lines != NONE]].tolist()).split("\n ")[1:]
            ids = range(1 + first, 1 + first + len(batch))
            writer.insert_columns(connection, schema.contexts, prefixes, orders.tolist(), ids)
