"""Tells the input method that Foretype's editor has the focus, so that it shows no second chips.

Qt gives IBus neither a program's name nor its hints. So an editor holds a lock on an empty file
while it has the focus, which the system releases if the editor crashes.
"""

import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from foretype.base.paths import cache_folder

if sys.platform == "linux":
    import fcntl


class EditorFocus:
    """The editor's side. It does nothing on a system that has no IBus."""

    def __init__(self) -> None:
        self._file: BinaryIO | None = None

    def set(self, focused: bool) -> None:
        """Say whether one of this editor's windows has the focus."""
        if self._file:
            self._file.close()
            self._file = None
        if focused and sys.platform == "linux":
            with suppress(OSError):
                self._file = _path().open("ab")
                fcntl.flock(self._file, fcntl.LOCK_SH)


def editor_has_focus() -> bool:
    """The input method's side."""
    if sys.platform == "linux":
        try:
            with _path().open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return isinstance(error, BlockingIOError)
    return False


def _path() -> Path:
    return cache_folder() / "focus.lock"
