"""Converts a model of format 1. No other module knows that format.

It has the same ``info`` and ``words``, and ``arrays`` without checksums. A row of its ``contexts``
holds up to 120 of a prefix's followers, packed into a blob.
"""

import json
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np
from sqlalchemy import Connection, column, func, select, table
from sqlalchemy.exc import DBAPIError

from foretype.model import schema, writer
from foretype.model.connection import connect, damaged

_ROWS_PER_BATCH = 10_000
_WORDS_SHARE = 0.1  # of the work, for showing progress

# ``word`` holds, from its lowest bit: 8 bits of cost, 1 for "takes the variant", and the word's id.
_FOLLOWER = np.dtype([("word", "<u4"), ("count", "<u4")])
_contexts = table("contexts", column("prefix"), column("part"), column("followers"))
_arrays = table("arrays", column("name"), column("dtype"), column("data"))


def convert(source: Path, destination: Path, progress: Callable[[float], None]) -> None:
    """Write the model at ``source`` to ``destination`` in today's format, with the same counts."""
    try:
        with closing(connect(source)) as old, writer.writing(destination) as new:
            _copy_words(old, new)
            progress(_WORDS_SHARE)
            _unpack_contexts(old, new, lambda x: progress(_WORDS_SHARE + (1 - _WORDS_SHARE) * x))
    except DBAPIError as error:
        if getattr(error.orig, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise OSError(str(error.orig)) from None
        raise damaged(source) from None
    except (TypeError, ValueError, AttributeError):
        raise damaged(source) from None


def _copy_words(old: Connection, new: Connection) -> None:
    writer.insert_info(new, {n: json.loads(value) for n, value in old.execute(select(schema.info))})
    arrays = old.execute(select(_arrays))
    writer.insert_arrays(new, {name: np.frombuffer(data, dtype) for name, dtype, data in arrays})
    for rows in old.execute(select(schema.words)).partitions(_ROWS_PER_BATCH):
        writer.insert_columns(new, schema.words, *zip(*rows, strict=True))


def _unpack_contexts(old: Connection, new: Connection, progress: Callable[[float], None]) -> None:
    total = old.execute(select(func.count()).select_from(_contexts)).scalar_one()
    query = select(_contexts).order_by(_contexts.c.prefix, _contexts.c.part)
    done, next_id = 0, 0
    for rows in old.execute(query).partitions(_ROWS_PER_BATCH):
        prefixes, parts, blobs = zip(*rows, strict=True)
        is_first_part = np.array(parts) == 0
        ids = next_id - 1 + np.cumsum(is_first_part)
        next_id = int(ids[-1]) + 1
        firsts = [prefix for prefix, part in zip(prefixes, parts, strict=True) if not part]
        orders = [len(prefix.removeprefix(schema.PATTERN).split()) + 1 for prefix in firsts]
        writer.insert_columns(new, schema.contexts, firsts, orders, ids[is_first_part].tolist())

        records = np.frombuffer(b"".join(blobs), _FOLLOWER)
        context = ids.repeat(np.fromiter(map(len, blobs), np.intp) // _FOLLOWER.itemsize)
        word = records["word"]
        writer.insert_ngrams(new, context, word >> 9, records["count"], word & 255, word >> 8 & 1)
        done += len(rows)
        progress(done / total)
