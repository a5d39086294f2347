"""Checks that a large text fits in memory, and gives freed memory back to the system."""

import ctypes
import mmap
import sys

from foretype.base.errors import reason

# What showing a text takes at its peak, in bytes, with some room left for working on it.
_PER_CHARACTER = 8
_PER_LINE = 700


def check_room(text: str) -> None:
    """Raise ``MemoryError`` if the system refuses the memory that showing ``text`` would take.

    Qt ends the program when it runs out, and the other documents with it. So that much memory is
    reserved, untouched, and given back at once.
    """
    size = _PER_CHARACTER * len(text) + _PER_LINE * (text.count("\n") + 1)
    try:
        mmap.mmap(-1, size, access=mmap.ACCESS_COPY).close()
    except OSError:
        raise MemoryError from None


def explain(error: Exception) -> str:
    """Why opening or saving failed, as a sentence. A ``MemoryError`` has no message of its own."""
    if isinstance(error, MemoryError):
        return "There is not enough memory. Close other documents or programs, and try again."
    return reason(error)


def give_back() -> None:
    """Free what opening, saving or loading has left behind. It takes a few milliseconds."""
    # glibc keeps freed pages, some tens of megabytes of them, until it is asked.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
