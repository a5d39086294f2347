"""Copies what can still be read from a damaged profile."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from foretype.profile import schema

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_READERS: dict[sa.Table, Callable[[sa.Row[Any]], object]] = {
    schema.entries: schema.entry_in,
    schema.ngrams: schema.counts_in,
    schema.sources: schema.fingerprints_in,
    schema.sentences: schema.sentence_in,
}


def copy_sound_rows(damaged: sa.Connection, new: sa.Connection) -> None:
    """Put each row of ``damaged`` that can be read, in any language, into ``new``.

    A row that ``new`` has already is left as it is.
    """
    damaged.exec_driver_sql("PRAGMA writable_schema = ON")  # or a file cut short is refused whole
    for table, read in _READERS.items():
        sound = []
        for row in _reachable(damaged, table):
            with suppress(schema.DamagedError):
                read(row)
                sound.append(row._asdict())
        if sound:
            new.execute(table.insert().prefix_with("OR IGNORE"), sound)
    for row in _until_damage(damaged, sa.select(schema.state)):
        with suppress(schema.DamagedError):
            changes, erased_at = schema.state_in(row)
            update = schema.state.update().where(schema.state.c.changes <= changes)
            new.execute(update.values(changes=changes + 1, erased_at=erased_at))


def check_soundness(connection: sa.Connection) -> None:
    """Raise ``DamagedError`` unless the file's structure and all of its counts are sound."""
    if connection.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok":
        raise schema.DamagedError
    for row in connection.execute(sa.select(schema.ngrams)).all():
        schema.counts_in(row)


def _reachable(connection: sa.Connection, table: sa.Table) -> Iterator[sa.Row[Any]]:
    """The rows on both sides of any damage, some of them twice."""
    keys = table.primary_key.columns
    if table not in (schema.ngrams, schema.sources):
        for order in (sa.asc, sa.desc):
            yield from _until_damage(connection, sa.select(table).order_by(*map(order, keys)))
    else:  # a few large rows, which fail one by one
        for key in list(_until_damage(connection, sa.select(*keys))):
            query = sa.select(table).where(sa.tuple_(*keys) == tuple(key))
            yield from _until_damage(connection, query)


def _until_damage(connection: sa.Connection, query: sa.Select[Any]) -> Iterator[sa.Row[Any]]:
    try:
        yield from connection.execute(query)
    except UnicodeDecodeError:  # SQLite's complaint quotes the schema's bad bytes
        return
    except sa.exc.DBAPIError as error:
        if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
            raise  # a lock, perhaps, and the rows may be read later
