"""The queries on a model file, which is only ever read."""

import json
import sqlite3
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Executable, NullPool, bindparam, create_engine, select
from sqlalchemy.exc import DBAPIError

from foretype.errors import ModelError
from foretype.model import schema
from foretype.model.schema import arrays, contexts, info, words

_HEADER_BYTES = 100
_PREFIXES_PER_QUERY = 7
_SLOTS = [f"prefix_{number}" for number in range(_PREFIXES_PER_QUERY)]

_SPELLINGS = select(words.c.spelling, words.c.variant).where(words.c.id == bindparam("id"))
_ARRAY = select(arrays.c.dtype, arrays.c.data).where(arrays.c.name == bindparam("name"))
_FOLLOWERS = (
    select(contexts.c.prefix, contexts.c.followers)
    .where(contexts.c.prefix.in_([bindparam(slot) for slot in _SLOTS]))
    .order_by(contexts.c.prefix, contexts.c.part)
)


class ModelFile:
    """An open model. Every failure to read it is a ``ModelError`` that says what is wrong."""

    def __init__(self, path: Path) -> None:
        self.path = path
        _check_header(path)
        uri = f"{path.resolve().as_uri()}?mode=ro"
        self._connection = create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(uri, uri=True, check_same_thread=False),
            poolclass=NullPool,
            hide_parameters=True,
        ).connect()

    def info(self) -> dict[str, Any]:
        """How the model was built."""
        try:
            record = {name: json.loads(value) for name, value in self._rows(select(info))}
        except ValueError:
            raise self.damaged() from None
        if not record.keys() >= {"language", "options", "novelty"}:
            raise self.damaged()
        return record

    def keys(self) -> list[str]:
        """Every word's key, by id."""
        return self.array("keys").tobytes().decode(errors="replace").split("\n")

    def spellings(self, word: int) -> tuple[str | None, str | None]:
        """A word's usual spelling, where that is not its key, and its variant."""
        spelling, variant = self._one(_SPELLINGS, {"id": int(word)})
        return spelling, variant

    def all_spellings(self) -> Sequence[Any]:
        """The id, usual spelling and variant of each word that has either."""
        has_either = words.c.spelling.is_not(None) | words.c.variant.is_not(None)
        return self._rows(select(words.c.id, words.c.spelling, words.c.variant).where(has_either))

    def array(self, name: str) -> NDArray[Any]:
        dtype, data = self._one(_ARRAY, {"name": name})
        return np.frombuffer(data, dtype)

    def followers(self, prefixes: Sequence[str]) -> dict[str, NDArray[np.void]]:
        """The FOLLOWER records of those prefixes that the model has."""
        parts: dict[str, list[bytes]] = {}
        for first in range(0, len(prefixes), _PREFIXES_PER_QUERY):
            slots = dict(zip_longest(_SLOTS, prefixes[first : first + _PREFIXES_PER_QUERY]))
            for prefix, followers in self._rows(_FOLLOWERS, slots):
                parts.setdefault(prefix, []).append(followers)
        try:
            return {p: np.frombuffer(b"".join(b), schema.FOLLOWER) for p, b in parts.items()}
        except (TypeError, ValueError):
            raise self.damaged() from None

    def all_contexts(self) -> Sequence[Any]:
        """The prefix and the packed followers of every row."""
        return self._rows(select(contexts.c.prefix, contexts.c.followers))

    def damaged(self) -> ModelError:
        return _damaged(self.path)

    def close(self) -> None:
        self._connection.close()

    def _rows(self, query: Executable, values: dict[str, Any] | None = None) -> Sequence[Any]:
        try:
            return self._connection.execute(query, values).all()
        except DBAPIError:
            raise self.damaged() from None

    def _one(self, query: Executable, values: dict[str, Any] | None = None) -> Any:
        rows = self._rows(query, values)
        if not rows:
            raise self.damaged()
        return rows[0]


def is_model(path: Path) -> bool:
    """Whether ``path`` was made by the builder, in any release and whatever its state now."""
    with path.open("rb") as file:
        return _is_ours(file.read(_HEADER_BYTES))


def _is_ours(header: bytes) -> bool:
    """The offsets, here and below, are those of SQLite's file format."""
    is_sqlite = header.startswith(b"SQLite format 3\0")
    return is_sqlite and int.from_bytes(header[68:72]) == schema.APPLICATION_ID


def _check_header(path: Path) -> None:
    try:
        with path.open("rb") as file:
            header = file.read(_HEADER_BYTES)
    except FileNotFoundError:
        raise ModelError(f"The model {path} is missing: there is no such file.") from None
    except OSError as error:
        raise ModelError(f"Cannot read the model {path}: {error.strerror}.") from None
    if not _is_ours(header):
        raise ModelError(f"{path} is not a Foretype model. Make one with foretype-model build.")
    if (version := int.from_bytes(header[60:64])) > schema.FORMAT_VERSION:
        raise ModelError(
            f"The model {path} is from a newer Foretype (format {version}). Upgrade to use it."
        )
    if path.stat().st_size < int.from_bytes(header[16:18]) * int.from_bytes(header[28:32]):
        raise _damaged(path)


def _damaged(path: Path) -> ModelError:
    return ModelError(f"The model {path} is damaged. Build or copy it again.")
