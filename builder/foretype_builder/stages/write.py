"""Stage 8, writing: the words and the kept n-grams become the rows of a SQLite file.

Rows go in by the order of their table's key. A file takes one writer at a time, and the n-grams
take the longest, so a worker meanwhile writes the other tables to a second file, from which they
are copied over whole.
"""

from pathlib import Path
from typing import Any

import numpy as np
from sqlalchemy import Connection

from foretype.model import schema, writer
from foretype.spelling.index import index_arrays
from foretype.text.language import language_for
from foretype_builder.stages import rows
from foretype_builder.stages.arrays import NONE, Floats, Ints, sort_order
from foretype_builder.stages.prune import Kept
from foretype_builder.stages.vocabulary import Words
from foretype_builder.stages.workers import Scratch, Workers

FILE_NAME = "model.sqlite"
CONTEXTS_PER_BATCH = 50_000


def write_model(
    workers: Workers, unigrams: Floats, counts: Ints, kept: Kept, info: dict[str, Any]
) -> None:
    """Write the model in the scratch folder, where its words are already."""
    # Ids sort as keys do, and NONE, like a prefix's end, before any of them.
    blank = np.zeros(len(kept.history), int)
    order = rows.history_order(rows.pack(blank, kept.history.T, blank, None))
    workers.scratch.save("contexts", kept.history.take(order, axis=0))
    others = workers.start(_write_others, info["language"])
    workers.dismiss()
    ids = np.empty(len(order), np.int32)
    ids[order] = np.arange(1, len(order) + 1)
    ids = ids.take(kept.context)
    places = sort_order(ids)
    with writer.writing(workers.scratch.folder / FILE_NAME) as connection:
        writer.insert_info(connection, info)
        zeros = np.zeros(len(counts), int)
        costs = schema.costs_of(unigrams)
        writer.insert_ngrams(connection, zeros, np.arange(len(counts)), counts, costs, zeros)
        writer.insert_ngrams(connection, *(column[places] for column in [ids, *kept.columns()]))
        tables = [schema.words, schema.contexts, schema.arrays]
        writer.copy_tables(connection, others.result(), tables)


def _write_others(scratch: Scratch, code: str) -> Path:
    """Write the words, the arrays that index them, and the contexts. Returns the file."""
    words: Words = scratch.load("words")
    keys, path = words.keys, scratch.folder / "others.sqlite"
    with writer.writing(path) as connection:
        ids = range(len(keys))
        writer.insert_columns(connection, schema.words, ids, keys, words.spellings, words.variants)
        arrays = index_arrays(keys, words.traits, words.counts, language_for(code))
        arrays["traits"] = words.traits.astype(np.uint8)
        arrays["keys"] = np.frombuffer("\n".join(keys).encode(), np.uint8)  # quick to load
        writer.insert_arrays(connection, arrays)
        _insert_contexts(connection, keys, scratch.load("contexts"))
    return path


def _insert_contexts(connection: Connection, keys: list[str], histories: Ints) -> None:
    """The context of single words, and then ``histories``."""
    spaced = np.array([*(f" {key}" for key in keys), "\n"], object)
    pattern = keys.index(schema.PATTERN)
    writer.insert_columns(connection, schema.contexts, [""], [1], [0])
    for first in range(0, len(histories), CONTEXTS_PER_BATCH):
        batch = histories[first : first + CONTEXTS_PER_BATCH]
        orders = 1 + ((batch != NONE) & (batch != pattern)).sum(axis=1)
        lines = np.pad(batch, ((0, 0), (1, 0)), constant_values=len(keys))
        prefixes = "".join(spaced[lines[lines != NONE]].tolist()).split("\n ")[1:]
        ids = range(1 + first, 1 + first + len(batch))
        writer.insert_columns(connection, schema.contexts, prefixes, orders.tolist(), ids)
