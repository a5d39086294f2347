"""Finding the peers, and saying how to get those that are missing."""

import ctypes
import ctypes.util
import shutil
from typing import Any

from foretype.base.errors import ForetypeError


class MissingPeerError(ForetypeError):
    """A peer is not installed."""

    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is not installed. scripts/benchmark installs every peer.")


def program(name: str) -> str:
    """The path of a peer's command."""
    path = shutil.which(name)
    if path is None:
        raise MissingPeerError(name)
    return path


def library(name: str, **signatures: list[Any]) -> ctypes.CDLL:
    """A peer's C library. Each signature is a function's result type, then its arguments' types."""
    path = ctypes.util.find_library(name)
    if path is None:
        raise MissingPeerError(f"lib{name}")
    loaded = ctypes.CDLL(path)
    for function, (result, *arguments) in signatures.items():
        getattr(loaded, function).restype = result
        getattr(loaded, function).argtypes = arguments
    return loaded
