"""Starts Qt."""

import os
import sys

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import foretype_resources
from foretype_desktop import failure


def make_application() -> QApplication:
    """Start Qt. Where it cannot reach the screen it aborts, and would say so only to a terminal."""
    said: list[str] = []

    def pass_on(kind: QtMsgType, _context: QMessageLogContext, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            failure.show_without_qt("Foretype could not start.\n" + "\n".join(said))
            os._exit(1)  # before Qt dumps core

    qInstallMessageHandler(pass_on)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    application.setApplicationName("Foretype")
    application.setDesktopFileName("foretype")
    application.setWindowIcon(QIcon(str(foretype_resources.FOLDER / "icon.svg")))
    return application
