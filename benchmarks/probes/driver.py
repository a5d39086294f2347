"""What both probes do with their window. Start-up is being timed, so little is imported here."""

import os
from collections.abc import Callable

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
    """Time each key until what it changed is painted, and print the figures."""
    import json
    import time

    import psutil
    from PySide6.QtTest import QTest

    cursor = editor.textCursor()
    cursor.setPosition(editor.document().findBlockByNumber(editor.blockCount() // 2).position())
    editor.setTextCursor(cursor)
    editor.setFocus()
    wait(SETTLE_MS)
    milliseconds, memory = [], 0
    for key in text:
        started = time.perf_counter()
        QTest.keyClicks(editor, key)
        QApplication.processEvents()  # runs what the key left for the event loop
        QApplication.sendPostedEvents()  # paints what that changed
        milliseconds.append(1000 * (time.perf_counter() - started))
        wait(PAUSE_MS)
        memory = max(memory, psutil.Process().memory_info().rss)
    print(json.dumps({"milliseconds": milliseconds, "memory": memory}), flush=True)


def wait(milliseconds: int) -> None:
    """Run the event loop for a while."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
