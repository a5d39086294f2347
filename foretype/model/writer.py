"""Writes the tables of a model file, for the builder and for the conversion of format 1."""

import json
import sqlite3
import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import (
    DDL,
    Column,
    Connection,
    NullPool,
    Table,
    bindparam,
    create_engine,
    insert,
    sql,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.dialects.sqlite.base import SQLiteDDLCompiler

from foretype.model import schema

PAGE_SIZE = 8192
ROWS_PER_STATEMENT = 190  # thrice as fast as one; and within the 999 parameters of any SQLite
STATEMENTS_PER_BATCH = 50  # their parameters then stay in the processor's cache

_STATISTICS = sql.table("sqlite_stat1", *map(sql.column, ("tbl", "idx", "stat")))


class _CommentingCompiler(SQLiteDDLCompiler):
    """SQLite has no COMMENT, but keeps the comments inside a CREATE statement."""

    def create_table_suffix(self, table: Table) -> str:
        return f"/* {table.comment} */"

    def get_column_specification(self, column: Column[Any], **options: Any) -> str:
        plain = super().get_column_specification(column, **options)  # type: ignore[no-untyped-call]
        return f"{plain:30} /* {column.comment} */"


@contextmanager
def writing(path: Path) -> Iterator[Connection]:
    """A connection to a new model, which has its schema and no rows.

    There is no journal: the file is scratch until it is complete.
    """
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(path), poolclass=NullPool, hide_parameters=True
    )
    engine.dialect.ddl_compiler = _CommentingCompiler
    with engine.begin() as connection:
        for pragma in (f"page_size = {PAGE_SIZE}", "journal_mode = OFF", "synchronous = OFF"):
            connection.exec_driver_sql(f"PRAGMA {pragma}")
        _create_schema(connection)
        yield connection


def insert_columns(connection: Connection, table: Table, *columns: Sequence[Any]) -> None:
    """Add the rows whose values are given column by column, in the order of the table's key."""
    values = chain.from_iterable(zip(*columns, strict=True))
    width = len(columns) * ROWS_PER_STATEMENT
    whole = len(columns[0]) // ROWS_PER_STATEMENT
    for done in range(0, whole, STATEMENTS_PER_BATCH):
        statements = min(STATEMENTS_PER_BATCH, whole - done)
        batch = [tuple(islice(values, width)) for _ in range(statements)]
        connection.exec_driver_sql(_insert_many(table), batch)
    rest = zip(*(column[whole * ROWS_PER_STATEMENT :] for column in columns), strict=True)
    if rows := [dict(zip(table.c.keys(), row, strict=True)) for row in rest]:
        connection.execute(insert(table), rows)


def insert_ngrams(connection: Connection, *columns: NDArray[Any]) -> None:
    """``insert_columns`` for ``ngram_counts``, from arrays."""
    step = ROWS_PER_STATEMENT * STATEMENTS_PER_BATCH
    whole = len(columns[0]) - len(columns[0]) % ROWS_PER_STATEMENT
    for first in range(0, whole, step):
        rows = np.column_stack([column[first : min(first + step, whole)] for column in columns])
        values = rows.astype(np.int64, order="C", copy=False)
        batch = list(struct.iter_unpack(f"{ROWS_PER_STATEMENT * len(columns)}q", values.data))
        connection.exec_driver_sql(_insert_many(schema.ngram_counts), batch)
    rest = (column[whole:].astype(np.int64).tolist() for column in columns)
    insert_columns(connection, schema.ngram_counts, *rest)


def insert_arrays(connection: Connection, arrays: Mapping[str, NDArray[Any]]) -> None:
    dtypes = [array.dtype.str for array in arrays.values()]
    data = [array.tobytes() for array in arrays.values()]
    checksums = list(map(zlib.crc32, data))
    insert_columns(connection, schema.arrays, list(arrays), dtypes, checksums, data)


def insert_info(connection: Connection, info: Mapping[str, Any]) -> None:
    values = [json.dumps(value, ensure_ascii=False) for value in info.values()]
    insert_columns(connection, schema.info, list(info), values)


def copy_tables(connection: Connection, source: Path, tables: Sequence[Table]) -> None:
    """Fill empty ``tables`` from the model at ``source``."""
    connection.execute(sql.text("ATTACH DATABASE :path AS source"), {"path": str(source)})
    for table in tables:
        # Only for these very words does SQLite copy the records without decoding them.
        connection.execute(sql.text(f"INSERT INTO {table.name} SELECT * FROM source.{table.name}"))


def _create_schema(connection: Connection) -> None:
    connection.exec_driver_sql(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
    for table in schema.metadata.tables.values():
        table.create(connection)
    for name, (comment, query) in schema.VIEWS.items():
        text = query.compile(connection, compile_kwargs={"literal_binds": True})
        connection.execute(DDL(f"CREATE VIEW {name} /* {comment} */ AS\n{text}"))  # type: ignore[no-untyped-call]
    connection.exec_driver_sql("ANALYZE sqlite_master")  # only creates the table of statistics
    rows = [("contexts", *each) for each in schema.PLANNER_STATISTICS.items()]
    connection.execute(insert(_STATISTICS).values(rows))


@cache
def _insert_many(table: Table) -> str:
    """An INSERT of ``ROWS_PER_STATEMENT`` rows, which takes their values row by row.

    It is compiled once and run with tuples: naming millions of parameters would take longer
    than storing them.
    """
    rows: list[dict[str, Any]] = [
        {column.name: bindparam(f"{column.name}_{row}") for column in table.c}
        for row in range(ROWS_PER_STATEMENT)
    ]
    return str(insert(table).values(rows).compile(dialect=sqlite.dialect()))
