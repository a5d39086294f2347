"""Reporting failures without the user's text and, if need be, without Qt."""

import ctypes
import shutil
import subprocess
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from foretype.base.errors import ForetypeError

# Programs that show a message on Linux, the best-looking first.
_MESSENGERS = (
    ("zenity", "--error", "--no-markup", "--text"),
    ("kdialog", "--error"),
    ("xmessage", "-center"),
)
_OSASCRIPT = ("osascript", "-e", "on run m", "-e", "display alert (item 1 of m)", "-e", "end run")


def describe(error: BaseException) -> str:
    """Why Foretype could not start."""
    return f"Foretype could not start. {cause(error)}"


def cause(error: BaseException) -> str:
    """What went wrong. Only kinds of error that never quote typed text are quoted."""
    quotable = isinstance(error, ForetypeError | OSError | ImportError)
    return str(error) if quotable else f"An unexpected {type(error).__name__} occurred."


@contextmanager
def reported() -> Iterator[None]:
    """Hand an exception to ``sys.excepthook``. Decorate a Qt event handler with ``@reported()``.

    On Python 3.11, PySide 6.12 crashes when an error such as ``IndexError`` leaves a handler that
    was reached through other Python code. That would take the unsaved text with it.
    """
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)


def log(error: BaseException) -> None:
    """Write where an error happened and its type, but not its message: it may hold typed text."""
    report("".join(traceback.format_tb(error.__traceback__)) + type(error).__name__)


def report(text: str) -> None:
    """Write to standard error, where there is one: a windowed program on Windows has none."""
    if sys.stderr is not None:
        print(text, file=sys.stderr, flush=True)


def show_without_qt(text: str) -> None:
    """Show a message by the system's own means, for a user who started us with no terminal."""
    report(text)
    if sys.stderr is not None and sys.stderr.isatty():
        return
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, "Foretype", 0x10)  # MB_ICONERROR
        return
    for command in (*_MESSENGERS, _OSASCRIPT):
        if shutil.which(command[0]):
            subprocess.Popen([*command, text], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            return
