"""Tells the input method that another front end has the focus, so that it shows no second chips.

IBus cannot see that by itself. So the editor, or the browser's host, holds a lock on an empty file
while one of its fields has the focus. The system releases the lock if its holder crashes.
"""

import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from foretype.base.paths import cache_folder

if sys.platform == "linux":
    import fcntl

EDITOR, BROWSER = "focus.lock", "browser-focus.lock"


class FocusLock:
    """The lock of one kind of front end. It does nothing on a system that has no IBus."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._file: BinaryIO | None = None

    def set(self, focused: bool) -> None:
        """Say whether this front end has the focus."""
        if self._file:
            self._file.close()
            self._file = None
        if focused and sys.platform == "linux":
            with suppress(OSError):
                self._file = self._path().open("ab")
                fcntl.flock(self._file, fcntl.LOCK_SH)

    def is_held(self) -> bool:
        """Whether any front end of this kind has the focus. The input method asks this."""
        if sys.platform == "linux":
            try:
                with self._path().open("rb") as file:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                return isinstance(error, BlockingIOError)
        return False

    def _path(self) -> Path:
        return cache_folder() / self._name
