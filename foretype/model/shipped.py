"""The models that ship with Foretype. Each is packed, and is unpacked when it is first used."""

import hashlib
import lzma
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import foretype_resources
from foretype.base.errors import ModelError
from foretype.base.paths import cache_folder
from foretype.model import cache
from foretype.text.language import LANGUAGES

_TAIL_BYTES = 4096


def packed_model(code: str = "en") -> Path:
    """Where the packed model of a language is, if it has one: ``spanish.sqlite.xz`` for "es"."""
    return foretype_resources.FOLDER / f"{LANGUAGES[code].lower()}.sqlite.xz"


SHIPPED_LANGUAGES = tuple(code for code in LANGUAGES if packed_model(code).exists())


def shipped_model(code: str = "en") -> Path:
    """The path of a shipped model, which is unpacked on first use and again if it is damaged."""
    if code != "en" and code not in SHIPPED_LANGUAGES:
        choices = ", ".join(SHIPPED_LANGUAGES)
        raise ModelError(f"There is no built-in model for {code!r}. There are: {choices}.")
    try:
        path = _cached_path(code)
        if not cache.is_intact(path):
            _remove_earlier(path)
            cache.ensure(path, partial(_unpack, code))
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise ModelError(f"Cannot unpack the built-in model: {error}") from None
    return path


def named_language(name: Path | str) -> str | None:
    """``name``, if it is the code of a shipped language and no file is named so."""
    return str(name) if str(name) in SHIPPED_LANGUAGES and not Path(name).is_file() else None


def model_path(name: Path | str | None) -> Path:
    """The model that ``name`` means: a file, or a shipped language's code. None is English."""
    if name is None:
        return shipped_model()
    code = named_language(name)
    return shipped_model(code) if code else Path(name)


def is_unpacked(code: str = "en") -> bool:
    """Whether ``shipped_model`` will answer at once."""
    return packed_model(code).exists() and cache.is_intact(_cached_path(code))


def shipped_language(path: Path) -> str | None:
    """The code of the shipped model that is unpacked to ``path``, if one is."""
    for code in SHIPPED_LANGUAGES:
        if path.name.startswith(f"{LANGUAGES[code].lower()}-") and path == _cached_path(code):
            return code
    return None


def is_shipped(path: Path) -> bool:
    """Whether ``path`` is where a shipped model, of any language, is unpacked to."""
    return shipped_language(path) is not None


def cached_unigrams(model: Path, read: Callable[[], NDArray[np.int64]]) -> NDArray[np.int64]:
    """The result of ``read``, cached in a file, since it takes half the time of opening a model."""
    path = _unigrams_path(model)
    try:
        cache.ensure(path, lambda temporary: temporary.write_bytes(zlib.compress(read().data, 0)))
        return np.frombuffer(zlib.decompress(path.read_bytes()), np.int64)  # for its checksum
    except (OSError, zlib.error):
        return read()


def _unigrams_path(model: Path) -> Path:
    return model.with_name(f"{model.stem}-unigrams.bin")


def _cached_path(code: str) -> Path:
    """Where the model is unpacked to. Its name comes from the checksum at the xz file's end."""
    packed = packed_model(code)
    with packed.open("rb") as file:
        file.seek(max(0, packed.stat().st_size - _TAIL_BYTES))
        digest = hashlib.sha256(file.read()).hexdigest()
    return cache_folder() / f"{LANGUAGES[code].lower()}-{digest[:12]}.sqlite"


def _unpack(code: str, path: Path) -> None:
    with lzma.open(packed_model(code)) as packed, path.open("wb") as unpacked:
        shutil.copyfileobj(packed, unpacked, 1 << 20)


def _remove_earlier(path: Path) -> None:
    """Delete this language's models that other releases unpacked."""
    name = path.name.partition("-")[0]
    for earlier in set(path.parent.glob(f"{name}-{'[0-9a-f]' * 12}.sqlite")) - {path}:
        with suppress(OSError):  # on Windows, while an older release has it open
            cache.remove(_unigrams_path(earlier))
            cache.remove(earlier)
