"""Gives memory back to the system, for a program that stays open all day."""

import sys


def give_back() -> None:
    """Free what opening, saving or loading has left behind. It takes a few milliseconds."""
    if sys.platform == "linux":
        import ctypes

        # glibc keeps freed pages, some tens of megabytes of them, until it is asked.
        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)
