"""Copies of older models in today's format. They are kept in the cache; the originals stay as is.

A copy is named by its original's content. A *note* for each original's path records which copy is
its own, which spares reading it at every start, and lets a copy go when its original has gone.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from foretype.base.errors import ModelError
from foretype.base.files import replacing
from foretype.base.paths import cache_folder
from foretype.model import cache, format1, schema
from foretype.model.connection import format_of


def needs_conversion(path: Path) -> bool:
    """Whether opening the model at ``path`` would first convert it, which takes seconds."""
    try:
        if format_of(path) == schema.FORMAT_VERSION:
            return False
    except ModelError:  # opening it will say what is wrong
        return False
    copy = _noted_copy(_note_path(path))
    return not (copy and cache.is_intact(copy))


def convert(path: Path, progress: Callable[[float], None] | None = None) -> Path:
    """The file that holds the model at ``path`` in today's format: itself, or its copy.

    ``progress`` is given the share that is done. An exception that it raises cancels the work.
    """
    if format_of(path) == schema.FORMAT_VERSION:
        return path

    def fill(temporary: Path) -> None:
        format1.convert(path, temporary, progress or (lambda _: None))

    try:
        copy = _noted_copy(_note_path(path)) or _write_note(path)
        cache.ensure(copy, fill)
    except OSError as error:
        reason = error.strerror or error
        raise ModelError(f"Cannot convert the model {path} into {_folder()}: {reason}.") from None
    return copy


def remove_stale_copies() -> None:
    """Remove each copy whose original has been deleted, moved or built again."""
    with suppress(OSError):  # on Windows, while a copy is open; the next call will remove it
        if _stale_files():
            with cache.locked(_folder()):
                for path in _stale_files():
                    path.unlink(missing_ok=True)


def erase_copies() -> None:
    """Remove all the copies, and the notes of their originals."""
    if _folder().exists():
        shutil.rmtree(_folder())


def _stale_files() -> list[Path]:
    """Notes that no longer hold, and the files of copies that no other note names."""
    copies = {note: _noted_copy(note) for note in _folder().glob("*.json")}
    wanted = {copy.stem for copy in copies.values() if copy}
    files = (path for end in ("*.sqlite*", "*.stamp") for path in _folder().glob(end))
    unwanted = [path for path in files if path.name.lstrip(".").partition(".")[0] not in wanted]
    return [note for note, copy in copies.items() if not copy] + unwanted


def _noted_copy(note: Path) -> Path | None:
    """The copy that ``note`` names, if its original is still the same."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        noted = json.loads(note.read_bytes())
        if cache.stamp_of(Path(noted["original"])) == noted["stamp"]:
            return note.with_name(noted["copy"])
    return None


def _write_note(original: Path) -> Path:
    """Record which copy belongs to ``original``, and return that copy's path."""
    stamp = cache.stamp_of(original)
    with original.open("rb") as file:
        name = f"{hashlib.file_digest(file, 'sha256').hexdigest()[:32]}.sqlite"
    _folder().mkdir(mode=0o700, exist_ok=True)
    noted = {"original": str(original.resolve()), "stamp": stamp, "copy": name}
    with replacing(_note_path(original), private=True) as temporary:
        temporary.write_text(json.dumps(noted), "ascii")
    return _folder() / name


def _note_path(original: Path) -> Path:
    return _folder() / f"{hashlib.sha256(os.fsencode(original.resolve())).hexdigest()[:32]}.json"


def _folder() -> Path:
    return cache_folder() / "converted"
