"""The English model that ships with Foretype, packed."""

import hashlib
import lzma
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import foretype_resources
from foretype.base.errors import ModelError
from foretype.base.paths import cache_folder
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


def cached_unigrams(read: Callable[[], NDArray[np.int64]]) -> NDArray[np.int64]:
    """The result of ``read``, cached in a file, since it takes half the time of opening a model."""
    path = _unigrams_path(_cached_path())
    try:
        cache.ensure(path, lambda temporary: temporary.write_bytes(zlib.compress(read().data, 0)))
        return np.frombuffer(zlib.decompress(path.read_bytes()), np.int64)  # for its checksum
    except (OSError, zlib.error):
        return read()


def _unigrams_path(model: Path) -> Path:
    return model.with_name(f"{model.stem}-unigrams.bin")


def _cached_path() -> Path:
    """Where the model is unpacked to. Its name comes from the checksum at the xz file's end."""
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
            cache.remove(_unigrams_path(earlier))
            cache.remove(earlier)
