"""The boost's libraries are optional and slow to import, so they are imported when needed."""

from collections.abc import Iterator
from contextlib import contextmanager

from foretype.boost.setup.catalogue import BoostError


@contextmanager
def libraries() -> Iterator[None]:
    """Import the libraries inside this block: it names the remedy if they are missing."""
    try:
        yield
    except ImportError as error:
        raise BoostError(
            f"The boost needs a library that could not be loaded ({error.name}). "
            'Install its libraries with: pip install "foretype[boost]"'
        ) from error
