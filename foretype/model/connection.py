"""Recognises a model file by its header, and opens it for reading."""

import os
import sqlite3
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from foretype.base.errors import ModelError
from foretype.model import schema

# The places of some fields in the header of SQLite's file format.
_HEADER_BYTES = 100
_PAGE_SIZE, _PAGES = slice(16, 18), slice(28, 32)
_USER_VERSION, _APPLICATION_ID = slice(60, 64), slice(68, 72)


def is_model(path: Path) -> bool:
    """Whether ``path`` was made by the builder, in any release and whatever its state now."""
    with path.open("rb") as file:
        return _is_ours(file.read(_HEADER_BYTES))


def format_of(path: Path) -> int:
    """The format of the model at ``path``. A ``ModelError`` says why it cannot be opened."""
    try:
        with path.open("rb") as file:
            header = file.read(_HEADER_BYTES)
        size = path.stat().st_size
    except FileNotFoundError:
        raise ModelError(f"The model {path} is missing: there is no such file.") from None
    except OSError as error:
        raise ModelError(f"Cannot read the model {path}: {error.strerror}.") from None
    if not _is_ours(header):
        raise ModelError(f"{path} is not a Foretype model. Make one with foretype-model build.")
    version = int.from_bytes(header[_USER_VERSION])
    if version > schema.FORMAT_VERSION:
        raise ModelError(
            f"The model {path} is from a newer Foretype (format {version}). Upgrade to use it."
        )
    if not version or size < int.from_bytes(header[_PAGE_SIZE]) * int.from_bytes(header[_PAGES]):
        raise damaged(path)
    return version


def connect(path: Path) -> Connection:
    """A connection that cannot change the file."""
    uri = read_only_uri(path.resolve())
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(uri, uri=True, check_same_thread=False),
        poolclass=NullPool,
        hide_parameters=True,
    )
    try:
        return engine.connect()
    except DBAPIError as error:
        raise ModelError(f"Cannot read the model {path}: {error.orig}.") from None


def read_only_uri(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so the server of a Windows share goes into the path."""
    location = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'' if location.startswith('/') else '/'}{location}?mode=ro"


def damaged(path: Path) -> ModelError:
    return ModelError(f"The model {path} is damaged. Build or copy it again.")


def _is_ours(header: bytes) -> bool:
    is_sqlite = header.startswith(b"SQLite format 3\0")
    return is_sqlite and int.from_bytes(header[_APPLICATION_ID]) == schema.APPLICATION_ID
