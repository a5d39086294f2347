"""Keeps a trembling hand, or a switch that bounces, from pressing a button twice."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton

BOUNCE = 200  # milliseconds after a release in which another press is taken to be unintended

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class TremorGuard(QObject):
    """Makes a button ignore a press that comes straight after a click.

    Most buttons also ignore a slower double click, whose second half would accept the next chip
    or answer the next question unread. A key ``may_double``, as words have double letters.
    """

    def __init__(self, button: QAbstractButton, may_double: bool = False) -> None:
        super().__init__(button)
        self._may_double = may_double
        self._released_at: int | None = None  # by the clock of the system's events
        button.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() == QEvent.Type.MouseButtonRelease:
            if isinstance(watched, QAbstractButton) and watched.isDown():
                self._released_at = event.timestamp()
            return False
        if event.type() == QEvent.Type.MouseButtonDblClick and not self._may_double:
            return True
        if event.type() in _PRESSES and self._released_at is not None:
            return 0 <= event.timestamp() - self._released_at < BOUNCE
        return False
