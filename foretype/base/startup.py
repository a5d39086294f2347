"""A quick start for the programs. A library's user makes these choices for themselves."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Protocol, TypeVar

T = TypeVar("T")

# Seconds for which a busy thread may keep the others waiting. A key and its painting take the
# interpreter's lock about a hundred times, so at Python's usual 5 ms they would take half a second.
_SWITCH_INTERVAL = 0.0001


class Wait(Protocol):
    """Does work that may be slow. A front end can show what it is, and the share that is done."""

    def __call__(
        self, doing: str, work: Callable[[], object], share: Callable[[], float] | None = None
    ) -> object: ...


def wait_silently(
    doing: str, work: Callable[[], object], share: Callable[[], float] | None = None
) -> object:
    """The ``Wait`` of a front end that has nowhere to show progress."""
    return work()


@contextmanager
def quick_imports() -> Iterator[None]:
    """A block for a program's imports.

    They make many objects and no garbage, so the garbage collector is paused, and later skips
    those objects. NumPy is told not to start its threads for linear algebra. They are not used, and
    starting them takes half of its import time.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def load_in_background(load: Callable[[], T]) -> Future[T]:
    """Call ``load`` on a thread that often yields to the one that handles the keys."""

    def run() -> T:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        try:
            return load()
        finally:
            sys.setswitchinterval(usual)

    thread = ThreadPoolExecutor(1, "loading")
    future = thread.submit(run)
    thread.shutdown(wait=False)
    return future
