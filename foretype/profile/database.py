"""The profile's SQLite file: its format, and each change to it as one transaction.

No connection outlives its transaction, and the journal is the kind that is deleted on commit. So
a second running copy finds no lasting lock, and a deleted word lingers in no write-ahead log.
"""

import sqlite3
import zipfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from foretype.app.files import OWNER_ONLY
from foretype.errors import ForetypeError
from foretype.profile.counts import Counts
from foretype.profile.entries import Entry, Status

APPLICATION_ID = 0x46545970  # "FTYp"
FORMAT = 1

# A save rewrites only the recent counts. Past this many rows they join the settled ones.
_RECENT_ROWS = 20_000
_LOCK_WAIT_MS = 5000

_schema = sa.MetaData()
_ngrams = sa.Table(
    "ngrams",
    _schema,
    sa.Column("language", sa.Text, primary_key=True),
    sa.Column("settled", sa.Boolean, primary_key=True),
    sa.Column("day", sa.Integer, nullable=False),
    sa.Column("counts", sa.LargeBinary, nullable=False),
)
_entries = sa.Table(
    "entries",
    _schema,
    sa.Column("language", sa.Text, primary_key=True),
    sa.Column("is_rule", sa.Boolean, primary_key=True),  # a word can be forgotten and have a rule
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("word", sa.Text, nullable=False),
    sa.Column("replacement", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)
_state = sa.Table(
    "state",
    _schema,
    sa.Column("changes", sa.Integer, nullable=False),  # tells a copy that another one has written
    sa.Column("erased_at", sa.Integer, nullable=False),  # nanoseconds since 1970; 0 is never
)


class DamagedError(ForetypeError):
    """The file is not a sound profile."""


class NotOursError(ForetypeError):
    """The file is from a newer release or another program, and must be left as it is."""


@dataclass
class Contents:
    """All that the profile holds for one language."""

    settled: Counts = field(default_factory=Counts.empty)
    recent: Counts = field(default_factory=Counts.empty)
    words: dict[str, Entry] = field(default_factory=dict)  # added and forgotten, by key
    rules: dict[str, Entry] = field(default_factory=dict)


class Transaction:
    """What can be done to one language's part of the file while it is locked."""

    def __init__(self, connection: sa.Connection, language: str) -> None:
        self._connection = connection
        self._language = language
        state = connection.execute(sa.select(_state)).one()
        self.changes: int = state.changes
        self.erased_at: int = state.erased_at

    def read(self) -> Contents:
        counts = self._counts(settled=True), self._counts(settled=False)
        return Contents(*counts, self._entries(rules=False), self._entries(rules=True))

    def add(self, batches: Collection[Counts]) -> None:
        if not batches:
            return
        recent = self._counts(settled=False).plus(*batches)
        if len(recent) > _RECENT_ROWS:
            self._set_counts(self._counts(settled=True).plus(recent), settled=True)
            recent = Counts.empty()
        self._set_counts(recent, settled=False)

    def put(self, entries: Iterable[tuple[str, Entry]]) -> None:
        rows = [
            {
                "language": self._language,
                "is_rule": entry.status is Status.RULE,
                "key": key,
                "status": entry.status.value,
                "word": entry.word,
                "replacement": entry.replacement,
            }
            for key, entry in entries
        ]
        self._connection.execute(_entries.insert().prefix_with("OR REPLACE"), rows)

    def delete(self, words: Collection[str], rules: Collection[str]) -> None:
        if words:
            for settled in (True, False):
                self._set_counts(self._counts(settled).without(words), settled)
        statement = _entries.delete().where(
            _entries.c.language == self._language,
            _entries.c.is_rule == sa.bindparam("rule"),
            _entries.c.key == sa.bindparam("word"),
        )
        rows = [{"rule": False, "word": key} for key in words]
        self._connection.execute(statement, rows + [{"rule": True, "word": key} for key in rules])

    def erase(self, moment: int) -> None:
        """Remove everything, in every language."""
        self._connection.execute(_ngrams.delete())
        self._connection.execute(_entries.delete())
        self._connection.execute(_state.update().values(erased_at=moment))

    def count_change(self) -> None:
        self.changes += 1
        self._connection.execute(_state.update().values(changes=self.changes))

    def _entries(self, rules: bool) -> dict[str, Entry]:
        query = sa.select(*_entries.c["key", "status", "word", "replacement"])
        query = query.where(_entries.c.language == self._language, _entries.c.is_rule == rules)
        statuses = {status.value: status for status in Status}
        return {
            key: Entry(statuses[status], word, 0, replacement)
            for key, status, word, replacement in self._connection.execute(query).all()
        }

    def _counts(self, settled: bool) -> Counts:
        query = sa.select(_ngrams.c.counts, _ngrams.c.day)
        query = query.where(_ngrams.c.language == self._language, _ngrams.c.settled == settled)
        row = self._connection.execute(query).first()
        return Counts.from_bytes(row.counts, row.day).faded() if row else Counts.empty()

    def _set_counts(self, counts: Counts, settled: bool) -> None:
        self._connection.execute(
            _ngrams.insert().prefix_with("OR REPLACE"),
            {
                "language": self._language,
                "settled": settled,
                "day": counts.day,
                "counts": counts.to_bytes(),
            },
        )


class Store:
    """The file. Trouble that may pass, such as a lock or a full disk, is an ``OSError``."""

    def __init__(self, path: Path, language: str) -> None:
        self.path = path.resolve()
        self._language = language
        self._engine = sa.create_engine(
            "sqlite://", creator=self._open, poolclass=sa.NullPool, hide_parameters=True
        )

    @contextmanager
    def transaction(self, wait: bool = True) -> Iterator[Transaction]:
        """Lock the file, or fail at once if another copy holds it and ``wait`` is false."""
        with self._connection(wait) as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            self._check_format(connection)
            yield Transaction(connection, self._language)
            connection.commit()

    def scrub(self) -> None:
        """Rewrite the file, since even a secure delete can leave a moved row's old copy."""
        with self._connection(wait=True) as connection:
            connection.exec_driver_sql("VACUUM")

    def set_aside(self) -> Path:
        """Give a damaged file another name, which is returned."""
        stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")
        aside = self.path.with_name(f"{self.path.name}.damaged-{stamp}")
        for ending in ("-journal", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{ending}").rename(f"{aside}{ending}").chmod(OWNER_ONLY)
        return aside

    def remove_set_aside(self) -> None:
        for path in self.path.parent.iterdir():
            if path.name.startswith(f"{self.path.name}.damaged-"):
                path.unlink(missing_ok=True)

    def _open(self) -> sqlite3.Connection:
        # SQLite would let others read a new file. Its journal takes after the file.
        if not self.path.exists():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(OWNER_ONLY)
        return sqlite3.connect(self.path, isolation_level=None)

    @contextmanager
    def _connection(self, wait: bool) -> Iterator[sa.Connection]:
        """A connection whose failures are sorted by remedy, and quote none of the user's words."""
        try:
            with self._engine.connect() as connection:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {_LOCK_WAIT_MS * wait}")
                connection.exec_driver_sql("PRAGMA secure_delete = ON")
                connection.exec_driver_sql("PRAGMA temp_store = MEMORY")
                yield connection
        except sa.exc.DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                raise DamagedError from None
            raise OSError(code, str(error.orig)) from None
        except (
            *(sa.exc.NoResultFound, sa.exc.MultipleResultsFound, zipfile.BadZipFile),
            *(EOFError, LookupError, NotImplementedError, TypeError, ValueError),
        ):
            raise DamagedError from None

    def _check_format(self, connection: sa.Connection) -> None:
        application = connection.exec_driver_sql("PRAGMA application_id").scalar_one()
        version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
        if application == APPLICATION_ID and version > FORMAT:
            raise NotOursError(f"The profile {self.path} is from a newer Foretype.")
        if application != APPLICATION_ID:
            if application or sa.inspect(connection).get_table_names():
                raise NotOursError(f"{self.path} is a database, but not a Foretype profile.")
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT}")
            _schema.create_all(connection)
            connection.execute(_state.insert().values(changes=0, erased_at=0))
        if self.path.stat().st_mode & 0o077:  # restored from a backup, perhaps
            with suppress(PermissionError):  # FAT and some network file systems have no modes
                self.path.chmod(OWNER_ONLY)
