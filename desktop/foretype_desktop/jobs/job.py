"""A job as the editor sees it: a progress dialog with a process behind it."""

import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel, QProgressBar, QWidget

from foretype.base.signals import Progress
from foretype_desktop.dialogs.dialog import Button, Dialog
from foretype_desktop.jobs.worker import serve
from foretype_desktop.widgets.messages import show_error

_POLL_MS = 40
_GRACE_MS = 5000  # for a cancelled process to clear up before it is killed
_WIDTH = 52  # characters


class Job(Dialog):
    """Starts ``work(progress)`` at once. Give a module's function, or a ``partial`` of one.

    The dialog is not modal unless the caller makes it so, and deletes itself once the process has
    ended. A failure goes to ``tell``, or else to a message box.
    """

    succeeded = Signal(object)  # what the work returned

    def __init__(
        self,
        parent: QWidget,
        title: str,
        work: Callable[[Progress], Any],
        tell: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(parent, title, Button.Cancel)
        self._tell = tell or partial(show_error, parent)
        self._stage = QLabel("Starting…", textFormat=Qt.TextFormat.PlainText)
        self._stage.setFixedWidth(self.fontMetrics().averageCharWidth() * _WIDTH)
        self._bar = QProgressBar(maximum=0)
        self._bar.setAccessibleName(title)
        # A stray Space or Enter must not cancel minutes of work. Esc does, as Tab and Space do.
        self.button_box.buttons()[0].setProperty("autoDefault", False)
        self._bar.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.stack(self._stage, self._bar)
        self._bar.setFocus()

        spawn = multiprocessing.get_context("spawn")
        self._reports, reporting = spawn.Pipe(duplex=False)
        lifeline, self._lifeline = spawn.Pipe(duplex=False)
        self._process = spawn.Process(target=serve, args=(work, reporting, lifeline))
        self._process.start()
        reporting.close()
        lifeline.close()
        self._outcome: tuple[str, Any] = "failed", "The work stopped. Memory may have run out."
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def reject(self) -> None:
        """Cancel, without waiting for the process to clear up."""
        self._lifeline.close()
        QTimer.singleShot(_GRACE_MS, self, self._process.kill)
        super().reject()

    def stop(self) -> None:
        """Cancel, and wait until the process has ended."""
        self.reject()
        self._reports.close()
        self._process.join(_GRACE_MS / 1000)
        self._process.kill()
        self._process.join()

    def _poll(self) -> None:
        ended = not self._process.is_alive()  # asked first, so that no last report is missed
        with suppress(EOFError, OSError):
            while self._reports.poll():
                kind, values = self._reports.recv()
                if kind == "progress":
                    self._show_progress(*values)
                else:
                    self._outcome = kind, values[0]
        if ended:
            self._end()

    def _show_progress(self, stage: str, share: float) -> None:
        middle = Qt.TextElideMode.ElideMiddle
        self._stage.setText(self.fontMetrics().elidedText(stage, middle, self._stage.width()))
        self._bar.setMaximum(100)
        self._bar.setValue(round(100 * share))

    def _end(self) -> None:
        self._timer.stop()
        cancelled = self._lifeline.closed
        self._lifeline.close()
        self._reports.close()
        self.accept()
        kind, value = self._outcome
        if not cancelled:
            if kind == "finished":
                self.succeeded.emit(value)
            else:
                self._tell(value)
        self.deleteLater()


def stop_jobs(window: QWidget) -> None:
    """End every job that was started from this window or its dialogs."""
    for job in window.findChildren(Job):
        job.stop()
