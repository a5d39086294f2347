"""A quick start for the programs. A library's user makes these choices for themselves."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quick_imports() -> Iterator[None]:
    """A block for a program's imports.

    They make many objects and no garbage, so the collector is kept off them, now and later. NumPy
    is told not to start threads for linear algebra, which takes half of its import and is not used.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
