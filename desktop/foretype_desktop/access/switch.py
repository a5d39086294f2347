"""Turns Space, Enter and the left mouse button into one switch."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWindow
from PySide6.QtWidgets import QApplication

from foretype_desktop.widgets.tremor import BOUNCE

STOP_KEY = Qt.Key.Key_F11  # for someone at the keyboard, as no click or Space can turn it off
STOP_KEY_NAME = "F11"

_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_PRESSES = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress)
_RELEASES = (QEvent.Type.KeyRelease, QEvent.Type.MouseButtonRelease)
_EVENTS = frozenset((*_PRESSES, *_RELEASES, QEvent.Type.MouseButtonDblClick))


class Switch(QObject):
    """Takes those events from every window. The ones that Foretype makes itself pass through."""

    pressed = Signal()
    stop_wanted = Signal()

    def __init__(self, parent: QObject, clock: Callable[[], float]) -> None:
        super().__init__(parent)
        self._clock = clock
        self.is_click = False  # whether the last press came from the mouse
        self._released_at: float | None = None
        self._application = QApplication.instance() or self
        self._application.installEventFilter(self)

    def remove(self) -> None:
        self._application.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _EVENTS or not event.spontaneous():
            return False
        if isinstance(event, QMouseEvent) and event.button() == Qt.MouseButton.LeftButton:
            if not isinstance(watched, QWindow):  # a window hands on every click as the system's
                return False
            self._follow(event)
            return True
        if isinstance(event, QKeyEvent) and event.key() in _KEYS:
            if not event.isAutoRepeat():  # a switch that is held presses once
                self._follow(event)
            return True
        if isinstance(event, QKeyEvent) and event.key() == STOP_KEY:
            self.stop_wanted.emit()
            return True
        return False

    def _follow(self, event: QKeyEvent | QMouseEvent) -> None:
        if event.type() in _RELEASES:
            self._released_at = self._clock()
        elif event.type() in _PRESSES and not self._is_bounce():
            self.is_click = isinstance(event, QMouseEvent)
            self.pressed.emit()

    def _is_bounce(self) -> bool:
        return self._released_at is not None and self._clock() - self._released_at < BOUNCE / 1000
