"""The English model that ships with Foretype, packed."""

import hashlib
import lzma
import shutil
from contextlib import suppress
from pathlib import Path

import foretype_resources
from foretype.app.paths import cache_folder
from foretype.errors import ModelError
from foretype.model import cache

PACKED = foretype_resources.FOLDER / "english.sqlite.xz"
_TAIL_BYTES = 4096


def shipped_model() -> Path:
    """The path of the shipped model, which is unpacked on first use and again if it is damaged."""
    try:
        path = _cached_path()
        if not cache.is_intact(path):
            _remove_earlier(path)
            cache.ensure(path, _unpack)
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise ModelError(f"Cannot unpack the built-in model: {error}") from None
    return path


def is_unpacked() -> bool:
    """Whether ``shipped_model`` will answer at once."""
    return PACKED.exists() and cache.is_intact(_cached_path())


def is_shipped(path: Path) -> bool:
    """Whether ``path`` is where the shipped model is unpacked to."""
    return path.name.startswith("english-") and PACKED.exists() and path == _cached_path()


def _cached_path() -> Path:
    """Named by the content, whose checksum is near the end of an xz file."""
    with PACKED.open("rb") as file:
        file.seek(max(0, PACKED.stat().st_size - _TAIL_BYTES))
        digest = hashlib.sha256(file.read()).hexdigest()
    return cache_folder() / f"english-{digest[:12]}.sqlite"


def _unpack(path: Path) -> None:
    with lzma.open(PACKED) as packed, path.open("wb") as unpacked:
        shutil.copyfileobj(packed, unpacked, 1 << 20)


def _remove_earlier(path: Path) -> None:
    """Delete the models that other releases unpacked."""
    for earlier in set(path.parent.glob(f"english-{'[0-9a-f]' * 12}.sqlite")) - {path}:
        with suppress(OSError):  # on Windows, while an older release has it open
            cache.remove(earlier)
