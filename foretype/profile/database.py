"""The profile's SQLite file: opening and locking it, and replacing it when it is damaged.

No connection outlives its transaction, and the journal is the kind that is deleted on commit. So
a second running copy finds no lasting lock, and a deleted word lingers in no write-ahead log.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from foretype.base.errors import ForetypeError
from foretype.base.files import OWNER_ONLY
from foretype.profile import schema
from foretype.profile.salvage import copy_sound_rows
from foretype.profile.schema import APPLICATION_ID, FORMAT, DamagedError
from foretype.profile.transaction import Transaction

_LOCK_WAIT_MS = 5000


class NotOursError(ForetypeError):
    """The file is from a newer release or another program, and must be left as it is."""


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
            with repaired._locked(wait=True) as new, suppress(DamagedError):  # noqa: SIM117
                with self._connection(wait=True) as old:
                    copy_sound_rows(old, new)
            for ending in ("-journal", ""):
                with suppress(FileNotFoundError):
                    _keep_private(Path(f"{self.path}{ending}").rename(f"{aside}{ending}"))
            repaired.path.replace(self.path)
        finally:
            repaired.path.unlink(missing_ok=True)
        return aside

    def remove_set_aside(self) -> None:
        """Delete the damaged files that ``repair`` kept."""
        for path in self.path.parent.iterdir():
            if path.name.startswith(f"{self.path.name}.damaged-"):
                path.unlink(missing_ok=True)

    def _open(self) -> sqlite3.Connection:
        # SQLite would let others read a new file. Its journal takes after the file.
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
        """A connection whose failures are sorted by remedy, and quote none of the user's words."""
        try:
            with self._engine.connect() as connection:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {_LOCK_WAIT_MS * wait}")
                connection.exec_driver_sql("PRAGMA secure_delete = ON")
                connection.exec_driver_sql("PRAGMA temp_store = MEMORY")
                yield connection
        except sa.exc.DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise DamagedError from None
            if isinstance(error, sa.exc.OperationalError):
                raise OSError(code, str(error.orig)) from None
            raise

    def _check_format(self, connection: sa.Connection) -> None:
        """Refuse a file that is not ours or lacks a column, and bring any other up to date."""
        application = connection.exec_driver_sql("PRAGMA application_id").scalar_one()
        version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
        if application == APPLICATION_ID and version > FORMAT:
            raise NotOursError(f"The profile {self.path} is from a newer Foretype.")
        is_new = application != APPLICATION_ID
        if is_new and (application or sa.inspect(connection).get_table_names()):
            raise NotOursError(f"{self.path} is a database, but not a Foretype profile.")
        if is_new or version < FORMAT:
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


def _keep_private(path: Path) -> None:
    with suppress(PermissionError):  # FAT and some network file systems have no modes
        path.chmod(OWNER_ONLY)
