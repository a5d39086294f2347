"""Long work on the UI thread, in slices too short to delay a key."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

SLICE = 0.001  # seconds, after which no further step is begun
LOOK_AGAIN = 50  # milliseconds, while another job is ahead


class IdleJob(QObject):
    """Steps through an iterator whenever no event is waiting, and the job ``ahead`` is done."""

    def __init__(self, parent: QObject, ahead: "IdleJob | None" = None) -> None:
        super().__init__(parent)
        self._ahead = ahead
        self._steps: Iterator[object] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    @property
    def busy(self) -> bool:
        """Whether work is waiting or under way."""
        return self._steps is not None

    def start(self, steps: Iterator[object], delay: int = 0) -> None:
        """Drop any earlier work, and begin this after ``delay`` milliseconds."""
        self._steps = steps
        self._timer.start(delay)

    def stop(self) -> None:
        """Drop the work."""
        self._steps = None
        self._timer.stop()

    def _work(self) -> None:
        if self._ahead and self._ahead.busy:
            self._timer.start(LOOK_AGAIN)
            return
        steps, deadline = self._steps, time.perf_counter() + SLICE
        for _ in steps or ():
            if self._steps is not steps:  # a step has started other work, or stopped this
                return
            if time.perf_counter() > deadline:
                self._timer.start(0)
                return
        if self._steps is steps:
            self._steps = None
