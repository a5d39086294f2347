"""Small records kept as JSON with a format version: the settings, and the usage history.

A file holds only the values that were set, so a later release can improve a default. Keys that
this release does not know are kept, and every update is made under a lock.
"""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from datetime import datetime
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, ClassVar, Literal, Self, get_args, get_origin

from foretype.base.errors import ForetypeError
from foretype.base.files import OWNER_ONLY, file_lock, replacing

LOCK_WAIT = 5  # seconds


class UnreadableError(ForetypeError):
    """The file is there, but it cannot be read or understood."""


@dataclass(frozen=True)
class Stored:
    """A dataclass with a file of its own. Every field needs a default."""

    FORMAT: ClassVar[int] = 1

    @classmethod
    def path(cls) -> Path:
        """Where the record is kept."""
        raise NotImplementedError

    @classmethod
    def load(cls) -> Self:
        """The stored record. A value that is missing or does not fit its field has the default."""
        return cls.load_checked()[0]

    @classmethod
    def load_checked(cls) -> tuple[Self, set[str]]:
        """The stored record, and the names of the values that do not fit their fields."""
        stored = cls._read()
        if stored["format"] < cls.FORMAT:
            stored = cls._migrated(stored)
            with suppress(OSError):
                cls.update()
        return cls._of(stored), cls._invalid_names(stored)

    @classmethod
    def update(cls, **changes: Any) -> None:
        """Store some values, and keep the others as another running copy may have left them."""
        cls.modify(lambda _record: changes)

    @classmethod
    def modify(cls, changes: Callable[[Self], Mapping[str, Any]]) -> None:
        """Store values that depend on the present ones, readable by their owner alone."""
        path = cls.path()
        with file_lock(path.with_suffix(".lock"), timeout=LOCK_WAIT, mode=OWNER_ONLY):
            stored = cls._read()
            if stored["format"] > cls.FORMAT:
                raise ForetypeError(f"{path} is from a newer Foretype, and is left as it is.")
            if stored["format"] < cls.FORMAT:
                stored = cls._migrated(stored)
            stored |= {**changes(cls._of(stored)), "format": cls.FORMAT}
            with replacing(path, private=True) as temporary:
                temporary.write_text(json.dumps(stored, indent=2) + "\n", "ascii")

    @classmethod
    def set_aside(cls) -> Path:
        """Give an unreadable file another name, which is returned."""
        path = cls.path()
        return path.rename(f"{path}.unreadable-{datetime.now():%Y%m%d-%H%M%S-%f}")

    @classmethod
    def _migrated(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """The contents of an older format, as the present one has them."""
        return stored

    @classmethod
    def _read(cls) -> dict[str, Any]:
        path = cls.path()
        try:
            stored = json.loads(path.read_bytes())
        except FileNotFoundError:
            stored = {}
        except json.JSONDecodeError as error:
            raise UnreadableError(f"{path} has an error by line {error.lineno}.") from None
        except OSError as error:
            raise UnreadableError(f"{path} cannot be read: {error.strerror}.") from None
        except (ValueError, RecursionError):
            stored = None
        if not isinstance(stored, dict) or type(stored.setdefault("format", cls.FORMAT)) is not int:
            raise UnreadableError(f"{path} is damaged.")
        return {name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()}

    @classmethod
    def _of(cls, stored: Mapping[str, Any]) -> Self:
        present = {field.name for field in fields(cls)}.intersection(stored)
        names = present - cls._invalid_names(stored)
        return cls(**{name: stored[name] for name in names})

    @classmethod
    def _invalid_names(cls, stored: Mapping[str, Any]) -> set[str]:
        present = (field for field in fields(cls) if field.name in stored)
        return {field.name for field in present if not _fits(stored[field.name], field.type)}


def _fits(value: Any, kind: object) -> bool:
    """Whether a value is of a field's type. ``Annotated[type, range]`` bounds it, or its length."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return value in arguments
    if origin is UnionType:
        return any(_fits(value, argument) for argument in arguments)
    if origin is Annotated:
        size = len(value) if isinstance(value, tuple) else value
        return _fits(value, arguments[0]) and size in arguments[1]
    if origin is tuple:
        return isinstance(value, tuple) and all(_fits(item, arguments[0]) for item in value)
    return type(value) is kind
