"""The tables of the profile's SQLite file, and how their rows are read."""

from typing import Any

import numpy as np
import sqlalchemy as sa

from foretype.base.errors import ForetypeError
from foretype.profile.counts import Counts
from foretype.profile.entries import Entry, Status
from foretype.profile.fingerprints import FINGERPRINT, Fingerprints
from foretype.profile.sentences import Sentence

APPLICATION_ID = 0x46545970  # "FTYp"
FORMAT = 3  # format 2 lacks the table of sentences, and format 1 that of sources too

metadata = sa.MetaData()
ngrams = sa.Table(
    "ngrams",
    metadata,
    sa.Column("language", sa.Text, primary_key=True),
    sa.Column("settled", sa.Boolean, primary_key=True),
    sa.Column("day", sa.Integer, nullable=False),
    sa.Column("counts", sa.LargeBinary, nullable=False),
)
entries = sa.Table(
    "entries",
    metadata,
    sa.Column("language", sa.Text, primary_key=True),
    sa.Column("is_rule", sa.Boolean, primary_key=True),  # a word can be forgotten and have a rule
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("word", sa.Text, nullable=False),
    sa.Column("replacement", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)
sources = sa.Table(
    "sources",
    metadata,
    sa.Column("language", sa.Text, primary_key=True),
    sa.Column("fingerprints", sa.LargeBinary, nullable=False),  # of the learned files' sentences
)
sentences = sa.Table(
    "sentences",
    metadata,
    sa.Column("language", sa.Text, primary_key=True),
    sa.Column("text", sa.Text, primary_key=True),
    sa.Column("uses", sa.Integer, nullable=False),
    sa.Column("is_added", sa.Boolean, nullable=False),  # by the user, as a phrase
    sa.Column("place", sa.Integer, nullable=False),  # in the order of writing, by the last use
    sqlite_with_rowid=False,
)
state = sa.Table(
    "state",
    metadata,
    sa.Column("changes", sa.Integer, nullable=False),  # tells a copy that another one has written
    sa.Column("erased_at", sa.Integer, nullable=False),  # nanoseconds since 1970; 0 is never
)


class DamagedError(ForetypeError):
    """SQLite finds the file corrupt, or it holds a row that Foretype cannot have written."""


def counts_in(row: sa.Row[Any]) -> Counts:
    """The table in a row of ``ngrams``, as it stood on the row's day."""
    counts = Counts.from_bytes(row.counts, row.day) if _has_types(row, ngrams) else None
    if counts is None:
        raise DamagedError
    return counts


def entry_in(row: sa.Row[Any]) -> Entry:
    """The word or rule in a row of ``entries``."""
    if not _has_types(row, entries) or row.status not in _STATUSES:
        raise DamagedError
    return Entry(_STATUSES[row.status], row.word, 0, row.replacement)


def sentence_in(row: sa.Row[Any]) -> tuple[str, Sentence]:
    """The text in a row of ``sentences``, and what is known of it."""
    if not _has_types(row, sentences):
        raise DamagedError
    return row.text, Sentence(row.uses, row.is_added)


def fingerprints_in(row: sa.Row[Any]) -> Fingerprints:
    """The fingerprints in a row of ``sources``."""
    if not _has_types(row, sources) or len(row.fingerprints) % FINGERPRINT.itemsize:
        raise DamagedError
    return np.frombuffer(row.fingerprints, FINGERPRINT)


def state_in(row: sa.Row[Any]) -> tuple[int, int]:
    """The count of changes and the time of the last erase."""
    if not _has_types(row, state):
        raise DamagedError
    return row.changes, row.erased_at


_STATUSES = {status.value: status for status in Status}
_TYPES = {table: tuple(c.type.python_type for c in table.c) for table in metadata.tables.values()}


def _has_types(row: sa.Row[Any], table: sa.Table) -> bool:
    """Whether each value has its column's type. SQLite itself lets a column hold anything."""
    return tuple(map(type, row)) == _TYPES[table]
