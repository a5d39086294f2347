"""Waiting for other threads without freezing the window."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressDialog

T = TypeVar("T")

_UNNOTICED_SECONDS = 0.08
_POLL_MS = 20


class CallSoon(QObject):
    """Called from any thread, it runs the callback on the one that it was made on."""

    _called = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._called.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def __call__(self, callback: Callable[[], None]) -> None:
        self._called.emit(callback)

    def _run(self, callback: Callable[[], None]) -> None:
        callback()


def wait_for(doing: str, work: Callable[[], T], share: Callable[[], float] | None = None) -> T:
    """Run ``work`` on a thread, behind a progress bar if it lasts. Raises what it raises."""
    with ThreadPoolExecutor(1) as thread:
        task = thread.submit(work)
        if wait([task], _UNNOTICED_SECONDS).not_done:
            bar = QProgressDialog(doing, "", 0, 100 if share else 0)
            bar.setCancelButton(None)
            bar.setWindowTitle("Foretype")
            bar.setWindowModality(Qt.WindowModality.ApplicationModal)
            bar.show()
            loop, timer = QEventLoop(), QTimer(interval=_POLL_MS)
            timer.timeout.connect(lambda: loop.quit() if task.done() else None)
            if share:
                timer.timeout.connect(lambda: bar.setValue(int(99 * share())))
            timer.start()
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            bar.hide()
            bar.deleteLater()
        return task.result()
