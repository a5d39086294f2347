"""What the probes do with their window. Start-up is being timed, so little is imported here."""

import os
import time
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

SETTLE_MS = 1000  # between opening the document and the first key
PAUSE_MS = 15  # between keys, in which the editor's idle work runs


class ExitOnPaint(QObject):
    """Ends the process once ``widget`` has been painted while ``ready``."""

    def __init__(self, widget: QWidget, ready: Callable[[], object]) -> None:
        super().__init__(widget)
        self._ready = ready
        widget.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and self._ready():
            QTimer.singleShot(0, lambda: os._exit(0))
        return False


def type_text(editor: QPlainTextEdit, text: str) -> None:
    """Time each key of a text, typed into the middle of the document."""
    from functools import partial

    from PySide6.QtTest import QTest

    go_to_middle(editor)
    time_each(partial(QTest.keyClicks, editor, key) for key in text)


def go_to_middle(editor: QPlainTextEdit) -> None:
    cursor = editor.textCursor()
    cursor.setPosition(editor.document().findBlockByNumber(editor.blockCount() // 2).position())
    editor.setTextCursor(cursor)
    editor.activateWindow()  # with no window manager nothing else would, and shortcuts need it
    editor.setFocus()
    wait(SETTLE_MS)


def time_each(actions: Iterable[Callable[[], object]], pause_ms: int = PAUSE_MS) -> None:
    """Time each action until what it changed is painted, and print the figures."""
    import json

    import psutil

    milliseconds, memory, process = [], 0, psutil.Process()
    for action in actions:
        started = time.perf_counter()
        action()
        QApplication.processEvents()  # runs what the action left for the event loop
        QApplication.sendPostedEvents()  # paints what that changed
        milliseconds.append(1000 * (time.perf_counter() - started))
        wait(pause_ms)
        memory = max(memory, process.memory_info().rss)
    print(json.dumps({"milliseconds": milliseconds, "memory": memory}), flush=True)


def wait(milliseconds: int) -> None:
    """Run the event loop for a while."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
