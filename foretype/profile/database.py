"""The profile's SQLite file: opening and locking it, and replacing it when it is damaged.

No connection outlives its transaction, and the journal is the kind that is deleted on commit. So
a second running copy finds no lasting lock, and a deleted word lingers in no write-ahead log.

Nearly all of a large profile is in one row, which one bad bit makes unreadable. So a spare copy of
the file is kept beside it, and a repair takes from the spare whatever the damaged file has lost.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from foretype.base.errors import ForetypeError
from foretype.base.files import OWNER_ONLY
from foretype.profile import schema
from foretype.profile.salvage import check_soundness, copy_sound_rows
from foretype.profile.schema import APPLICATION_ID, FORMAT, DamagedError
from foretype.profile.transaction import Transaction

_LOCK_WAIT_MS = 5000
_SPARE_GROWTH = 1.05  # the spare is renewed when the file has grown to this many times its size


class NotOursError(ForetypeError):
    """The file is from a newer release or another program, and must be left as it is."""


class Store:
    """The profile's file. Passing trouble, such as a lock or a full disk, is an ``OSError``."""

    def __init__(self, path: Path, language: str) -> None:
        self.path = path.resolve()
        self._spare = self.path.with_name(f"{self.path.name}.spare")
        self._language = language
        self._engine = sa.create_engine(
            "sqlite://", creator=self._open, poolclass=sa.NullPool, hide_parameters=True
        )

    @contextmanager
    def transaction(self, wait: bool = True) -> Iterator[Transaction]:
        """Lock the file, or fail at once if another copy holds it and ``wait`` is false."""
        with self._locked(wait) as connection:
            yield Transaction(connection, self._language)

    def scrub(self) -> None:
        """Rewrite the file, since even a secure delete can leave a moved row's old copy."""
        with self._connection(wait=True) as connection:
            connection.exec_driver_sql("VACUUM")

    def repair(self) -> Path:
        """Put a file with the sound rows in a damaged one's place. Returns that one's new name."""
        stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")
        aside = self.path.with_name(f"{self.path.name}.damaged-{stamp}")
        repaired = Store(Path(f"{aside}-repaired"), self._language)
        try:
            with repaired._locked(wait=True) as new:
                for path in filter(Path.exists, (self.path, self._spare)):
                    source = Store(path, self._language)
                    with suppress(DamagedError), source._connection(wait=True) as old:
                        copy_sound_rows(old, new)
            for ending in ("-journal", ""):
                with suppress(FileNotFoundError):
                    _keep_private(Path(f"{self.path}{ending}").rename(f"{aside}{ending}"))
            repaired.path.replace(self.path)
        finally:
            repaired.path.unlink(missing_ok=True)
        return aside

    def renew_spare(self, always: bool) -> None:
        """Copy the file to its spare, if that is missing or outgrown, or if ``always`` is set."""
        with self._locked(wait=True) as connection:
            if not always and _used_pages(connection) < _SPARE_GROWTH * self._pages_of_spare():
                return
            check_soundness(connection)
            copy = Path(f"{self._spare}-new")
            try:
                copy.unlink(missing_ok=True)
                copy.touch(OWNER_ONLY)
                # SQLite makes the copy, since closing the file in any other way drops its lock.
                with closing(self._open()) as source, closing(sqlite3.connect(copy)) as target:
                    source.backup(target)
                copy.replace(self._spare)
            except sqlite3.OperationalError as error:
                raise OSError(error.sqlite_errorcode, str(error)) from None
            finally:
                copy.unlink(missing_ok=True)

    def remove_copies(self) -> None:
        """Delete the spare, and the damaged files that ``repair`` kept."""
        starts = self._spare.name, f"{self.path.name}.damaged-"
        for path in self.path.parent.iterdir():
            if path.name.startswith(starts):
                path.unlink(missing_ok=True)

    def _pages_of_spare(self) -> int:
        """How many pages the spare uses; 0 if it is missing or cannot be read."""
        if self._spare.exists():
            spare = Store(self._spare, self._language)
            with suppress(DamagedError, OSError), spare._connection(wait=True) as connection:
                return _used_pages(connection)
        return 0

    def _open(self) -> sqlite3.Connection:
        # SQLite would let others read a new file. Its journal gets the file's permissions.
        if not self.path.exists():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(OWNER_ONLY)
        connection = sqlite3.connect(self.path, isolation_level=None)
        # One bad byte should not cost a whole rule, nor be quoted in an error.
        connection.text_factory = lambda data: data.decode(errors="replace")
        return connection

    @contextmanager
    def _locked(self, wait: bool) -> Iterator[sa.Connection]:
        with self._connection(wait) as connection:
            try:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                self._check_format(connection)
            except UnicodeDecodeError:  # SQLite's complaint quotes the schema's bad bytes
                raise DamagedError from None
            yield connection
            connection.commit()

    @contextmanager
    def _connection(self, wait: bool) -> Iterator[sa.Connection]:
        """A connection that raises ``DamagedError`` or ``OSError``, and never quotes user text."""
        try:
            with self._engine.connect() as connection:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {_LOCK_WAIT_MS if wait else 0}")
                connection.exec_driver_sql("PRAGMA secure_delete = ON")
                connection.exec_driver_sql("PRAGMA temp_store = MEMORY")
                yield connection
        except sa.exc.DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
            if self._is_damage(code, str(error.orig)):
                raise DamagedError from None
            if isinstance(error, sa.exc.OperationalError):
                raise OSError(code, str(error.orig)) from None
            raise

    def _is_damage(self, code: int, message: str) -> bool:
        """Whether SQLite's error means that the file is damaged, perhaps only in its header."""
        if code == sqlite3.SQLITE_READONLY:
            return all(os.access(path, os.W_OK) for path in (self.path, self.path.parent))
        is_corrupt = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        return is_corrupt or message == "unsupported file format"

    def _check_format(self, connection: sa.Connection) -> None:
        """Refuse a file that is not ours or lacks a column, and bring any other up to date."""
        application = connection.exec_driver_sql("PRAGMA application_id").scalar_one()
        version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
        wrong_bits = (application ^ APPLICATION_ID).bit_count() + (version ^ FORMAT).bit_count()
        if wrong_bits == 1 and self._spare.exists():  # a change of format removes the spare
            raise DamagedError
        if application == APPLICATION_ID and version > FORMAT:
            raise NotOursError(f"The profile {self.path} is from a newer Foretype.")
        is_new = application != APPLICATION_ID
        if is_new and (application or sa.inspect(connection).get_table_names()):
            raise NotOursError(f"{self.path} is a database, but not a Foretype profile.")
        if is_new or version < FORMAT:
            self._spare.unlink(missing_ok=True)  # the user may have deleted the file by hand
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT}")
            schema.metadata.create_all(connection)
        if is_new:
            connection.execute(schema.state.insert().values(changes=0, erased_at=0))
        for name, table in schema.metadata.tables.items():
            columns = connection.exec_driver_sql(f"PRAGMA table_info({name})").scalars(1)
            if not set(table.c.keys()) <= set(columns):
                raise DamagedError
        if self.path.stat().st_mode & 0o077:  # restored from a backup, perhaps
            _keep_private(self.path)


def _used_pages(connection: sa.Connection) -> int:
    pages: int = connection.exec_driver_sql("PRAGMA page_count").scalar_one()
    free: int = connection.exec_driver_sql("PRAGMA freelist_count").scalar_one()
    return pages - free


def _keep_private(path: Path) -> None:
    with suppress(PermissionError):  # FAT and some network file systems have no modes
        path.chmod(OWNER_ONLY)
