"""Waiting for the disk without freezing the window."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

_UNNOTICED_SECONDS = 0.08
_POLL_MS = 20


def wait_for(parent: QWidget, doing: str, work: Callable[[], object]) -> None:
    """Run ``work`` on a thread, behind a busy bar if it lasts. Raises what it raises."""
    with ThreadPoolExecutor(1) as thread:
        task = thread.submit(work)
        if wait([task], _UNNOTICED_SECONDS).not_done:
            bar = QProgressDialog(doing, "", 0, 0, parent)
            bar.setCancelButton(None)
            bar.setWindowTitle("Foretype")
            bar.setWindowModality(Qt.WindowModality.ApplicationModal)
            bar.show()
            loop, timer = QEventLoop(), QTimer(interval=_POLL_MS)
            timer.timeout.connect(lambda: loop.quit() if task.done() else None)
            timer.start()
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            bar.close()
            bar.deleteLater()
        task.result()
