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


class Paints(QObject):
    """Notes when a window has been painted, and what ``shown`` then gave."""

    def __init__(self, window: QWidget, shown: Callable[[], object]) -> None:
        super().__init__(window)
        self.made: list[tuple[float, object]] = []
        self._shown = shown
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        watched.event(event)
        self.made.append((time.perf_counter(), self._shown()))
        return True


def type_text(
    editor: QPlainTextEdit, text: str, pause_ms: int, chips: Callable[[], object] = tuple
) -> None:
    """Type a text into the middle of the document, and print each key's figures.

    They are the milliseconds from when it was due until its letter was painted, and until each
    painting of other ``chips``.
    """
    import json

    import psutil
    from PySide6.QtTest import QTest

    go_to_middle(editor)
    paints, process = Paints(editor.window(), chips), psutil.Process()
    letters, memory = [], 0
    changes: list[list[float]] = []
    due = time.perf_counter()
    for key in text:
        started, shown = min(due, time.perf_counter()), chips()
        paints.made.clear()
        QTest.keyClicks(editor, key)
        due = time.perf_counter() + pause_ms / 1000
        wait(pause_ms)
        while not paints.made:
            wait(1)
        letters.append(1000 * (paints.made[0][0] - started))
        changes.append([])
        for moment, now_shown in paints.made:
            if now_shown != shown:
                changes[-1].append(1000 * (moment - started))
            shown = now_shown
        if len(letters) % 50 == 1:
            memory = max(memory, process.memory_info().rss)
    print(json.dumps({"milliseconds": letters, "chips": changes, "memory": memory}), flush=True)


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
