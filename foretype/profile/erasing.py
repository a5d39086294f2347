"""Erases a profile's file without opening a model."""

from contextlib import closing
from pathlib import Path

from foretype.profile.write_queue import WriteQueue
from foretype.text.language import NEUTRAL


def erase_profile(path: Path) -> None:
    """Remove everything, in every language, or raise with the reason why that failed."""
    with closing(WriteQueue(path, NEUTRAL)) as queue:
        queue.erase()
        queue.flush()
