"""The English model that ships with Foretype, packed."""

import hashlib
import lzma
import shutil
from contextlib import suppress
from pathlib import Path

import foretype_resources
from foretype.app.files import remove_leftovers, replacing
from foretype.app.paths import cache_folder
from foretype.errors import ModelError

PACKED = foretype_resources.FOLDER / "english.sqlite.xz"
_TAIL_BYTES = 4096


def shipped_model() -> Path:
    """The path of the shipped model, which is unpacked on first use."""
    try:
        path = _cached_path()
        if not path.exists():
            _unpack(path)
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise ModelError(f"Cannot unpack the built-in model: {error}") from None
    return path


def is_unpacked() -> bool:
    """Whether ``shipped_model`` will answer at once."""
    return PACKED.exists() and _cached_path().exists()


def is_shipped(path: Path) -> bool:
    """Whether ``path`` is where the shipped model is unpacked to."""
    return path == _cached_path()


def _cached_path() -> Path:
    """Named by the content, whose checksum is near the end of an xz file."""
    with PACKED.open("rb") as file:
        file.seek(max(0, PACKED.stat().st_size - _TAIL_BYTES))
        digest = hashlib.sha256(file.read()).hexdigest()
    return cache_folder() / f"english-{digest[:12]}.sqlite"


def _unpack(path: Path) -> None:
    from filelock import FileLock  # slow to import, and needed only once

    with FileLock(path.with_name("english.lock")):
        if path.exists():  # another copy unpacked it meanwhile
            return
        remove_leftovers(path)
        with replacing(path) as temporary, lzma.open(PACKED) as packed, temporary.open("wb") as out:
            shutil.copyfileobj(packed, out, 1 << 20)
        for earlier in set(path.parent.glob(f"english-{'[0-9a-f]' * 12}.sqlite")) - {path}:
            with suppress(OSError):  # on Windows, while an older release has it open
                earlier.unlink()
