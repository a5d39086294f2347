"""The boost's libraries are slow to import, and some systems lack them, so they come late."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from foretype.boost.setup.catalogue import BoostError


def has_libraries() -> bool:
    """False on a system for which ONNX Runtime has no wheel. It imports nothing."""
    return find_spec("onnxruntime") is not None


@contextmanager
def libraries() -> Iterator[None]:
    """Import the libraries inside this block: it names the remedy if they are missing."""
    try:
        yield
    except ImportError as error:
        raise BoostError(
            f"The boost needs a library that could not be loaded ({error.name or error}). "
            "Reinstall Foretype with Python 3.11 to 3.14 (on an Intel Mac, 3.11 to 3.13)."
        ) from error
