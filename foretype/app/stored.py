"""Small records kept as JSON with a format version: the settings, and the editor's history."""

import json
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, Self, get_args, get_origin

from foretype.app.files import replacing

FORMAT = 1


@dataclass(frozen=True)
class Stored:
    """A dataclass with a file of its own. Every field needs a default."""

    @classmethod
    def path(cls) -> Path:
        """Where the record is kept."""
        raise NotImplementedError

    @classmethod
    def load(cls) -> Self:
        """The stored record. A value that is missing or does not fit its field has the default."""
        stored = _read(cls.path())
        values = {
            field.name: stored[field.name]
            for field in fields(cls)
            if field.name in stored and _fits(stored[field.name], field.type)
        }
        return cls(**values)

    @classmethod
    def update(cls, **changes: Any) -> None:
        """Store some values, and keep the others as another running copy may have left them."""
        replace(cls.load(), **changes).save()

    def save(self) -> None:
        """Store the record, readable by its owner alone. A newer release's file is left alone."""
        version = _read(self.path()).get("format")
        if isinstance(version, int) and version > FORMAT:
            return
        with replacing(self.path(), private=True) as temporary:
            temporary.write_text(json.dumps({"format": FORMAT, **asdict(self)}, indent=2), "ascii")


def _read(path: Path) -> dict[str, Any]:
    try:
        stored = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    if not isinstance(stored, dict):
        return {}
    return {name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()}


def _fits(value: object, kind: object) -> bool:
    """Whether a value is of a field's type. ``Annotated[int, range]`` bounds a number."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return value in arguments
    if origin is UnionType:
        return any(_fits(value, argument) for argument in arguments)
    if origin is Annotated:
        return _fits(value, arguments[0]) and value in arguments[1]
    if origin is tuple:
        return (
            isinstance(value, tuple)
            and (arguments[-1] is Ellipsis or len(value) == len(arguments))
            and all(_fits(item, arguments[0]) for item in value)
        )
    return type(value) is kind
