"""What the probes do with their window. Start-up is being timed, so little is imported here."""

import os
import time
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

SETTLE_MS = 1000  # between opening the document and the first key
# Between keys. At a fast typist's pace, proofreading runs in the pauses. In a burst it cannot, and
# the boost is never at rest.
PAUSES_MS = {"type": 150, "burst": 15}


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


def type_text(editor: QPlainTextEdit, text: str, pause_ms: int) -> None:
    """Time each key of a text, typed into the middle of the document."""
    from functools import partial

    from PySide6.QtTest import QTest

    go_to_middle(editor)
    time_each((partial(QTest.keyClicks, editor, key) for key in text), pause_ms)


def go_to_middle(editor: QPlainTextEdit) -> None:
    cursor = editor.textCursor()
    cursor.setPosition(editor.document().findBlockByNumber(editor.blockCount() // 2).position())
    editor.setTextCursor(cursor)
    editor.activateWindow()  # with no window manager nothing else would, and shortcuts need it
    editor.setFocus()
    wait(SETTLE_MS)


def time_each(actions: Iterable[Callable[[], object]], pause_ms: int) -> None:
    """Time each action until what it changed is painted, and print the figures.

    The clock starts when the action is due, so idle work that holds it up is counted.
    """
    import json

    import psutil

    milliseconds, memory, process = [], 0, psutil.Process()
    for action in actions:
        due = time.perf_counter() + pause_ms / 1000
        wait(pause_ms)
        started = min(due, time.perf_counter())
        action()
        QApplication.processEvents()  # runs what the action left for the event loop
        QApplication.sendPostedEvents()  # paints what that changed
        milliseconds.append(1000 * (time.perf_counter() - started))
        memory = max(memory, process.memory_info().rss)
    print(json.dumps({"milliseconds": milliseconds, "memory": memory}), flush=True)


def wait(milliseconds: int) -> None:
    """Run the event loop for a while."""
    loop = QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(milliseconds)
    loop.exec()
