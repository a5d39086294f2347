"""Starts Qt."""

import builtins
import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QMessageLogContext, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

import foretype_resources
from foretype_desktop import failure


class Application(QApplication):
    """Passes on the files that macOS names in events, where other systems use the command line."""

    asked = Signal(list)  # the paths of files to open

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.asked.emit([Path(event.file())])
            return True
        return super().event(event)


def make_application() -> Application:
    """Start Qt. Where it cannot reach the screen it aborts, and would say so only to a terminal."""
    # PySide's hook serves "from __feature__ import", which we do not use. It reads and keeps the
    # source of every module that is imported: 100 ms and 23 MB at our start.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    said: list[str] = []

    def pass_on(kind: QtMsgType, _context: QMessageLogContext, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            failure.show_without_qt("Foretype could not start.\n" + "\n".join(said))
            os._exit(1)  # before Qt dumps core

    qInstallMessageHandler(pass_on)
    # Fusion is the one style that obeys a palette on every system.
    application = Application([*sys.argv[:1], "-style", "Fusion"])
    qInstallMessageHandler(None)
    application.setApplicationName("Foretype")
    application.setDesktopFileName("foretype")
    application.setWindowIcon(QIcon(str(foretype_resources.FOLDER / "icon.svg")))
    return application
