"""Scanning: a frame moves from target to target, and one switch presses what is in it."""

import time

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from foretype_desktop.access.scan_frame import ScanFrame
from foretype_desktop.access.scan_order import Stop, area_of, stops, surface
from foretype_desktop.access.switch import STOP_KEY_NAME, Switch
from foretype_desktop.widgets.messages import plain_label
from foretype_desktop.workspace import Workspace

TICK = 25  # milliseconds between looks at the clock and the screen
SETTLE = 0.2  # seconds with no frame after a press, in which new chips or a dialog appear
FIRST_STOP = 1.5  # times as long as the others, as the user has yet to find the frame
MENU_ROUNDS = 2  # with no press, after which an open menu or list closes
ROUNDS = 3  # with no press, after which the frame waits for the switch

_SCANNING = f"Scanning. {STOP_KEY_NAME} turns it off."
_WAITING = "Press the switch to go on."


class Scanner(QObject):
    """Exists only while scanning is switched on.

    Doing nothing always leads back: a group is left after one round, and a menu closes itself.
    """

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self.clock = time.monotonic
        self.stop: Stop | None = None  # what is in the frame
        self.frame: ScanFrame | None = None
        self._surface: QWidget = window
        self._group: Stop | None = None  # the group that has been opened
        self._index = -1  # of the stop, in that group or else among all stops
        self._rounds = 0
        self._due: float | None = 0.0  # when the frame moves on; None while it waits for the switch
        self.label = plain_label(_SCANNING)
        window.status.addPermanentWidget(self.label)
        self._switch = Switch(self, lambda: self.clock())
        self._switch.pressed.connect(self._press)
        self._switch.stop_wanted.connect(self._turn_off)
        self._timer = QTimer(self, interval=TICK)
        self._timer.timeout.connect(self.look)
        self._timer.start()

    def remove(self) -> None:
        """Stop for good."""
        self._timer.stop()
        self._switch.remove()
        self._show(None)
        self.label.hide()
        self.label.deleteLater()
        self.deleteLater()

    def look(self) -> None:
        """Move the frame on if it is time, and start again if the screen has changed under it."""
        if self._is_stale():
            self._restart()
        elif self._due is not None and self.clock() >= self._due:
            self._step()
        elif self.stop and self.frame:
            self.frame.surround(area_of(self.stop))  # a notice or a resize may have moved it

    def _is_stale(self) -> bool:
        targets = self._group or self.stop or ()
        is_shown = all(target.is_shown for target in targets)
        return surface(self._window) is not self._surface or not is_shown

    def _restart(self, group: Stop | None = None) -> None:
        """Begin again in a moment, with the first of all stops or of a group."""
        self._surface, self._group = surface(self._window), group
        self._index, self._rounds = -1, 0
        self._due = self.clock() + SETTLE
        self.label.setText(_SCANNING)
        self._show(None)

    def _step(self) -> None:
        self._index += 1
        if self._group and self._index == len(self._group):
            self._group, self._index = None, 0
        choices = [[target] for target in self._group] if self._group else stops(self._window)
        if self._index >= len(choices):
            self._index, self._rounds = 0, self._rounds + 1
        if self._rounds == MENU_ROUNDS and (popup := QApplication.activePopupWidget()):
            popup.close()
            self._restart()
        elif self._rounds == ROUNDS:
            self._due = None
            self.label.setText(_WAITING)
            self._show(None)
        else:
            seconds = self._window.settings.scan_time / 1000
            self._due = self.clock() + seconds * (FIRST_STOP if self._index == 0 else 1)
            self._show(choices[self._index] if choices else None)
        self._keep_pointer_inside()

    def _press(self) -> None:
        stop = self.stop
        if self._due is None or self._is_stale():
            self._restart()
        elif stop and len(stop) > 1:
            self._restart(stop)
        elif stop:
            (target,) = stop
            self._restart(stop if target.repeats else None)  # Backspace is offered again at once
            # Later, for a press may open a dialog, which must not run inside the switch's event.
            QTimer.singleShot(0, target.widget, target.press)

    def _show(self, stop: Stop | None) -> None:
        if self.frame and isValid(self.frame):
            self.frame.hide()
            self.frame.deleteLater()
        self.stop, self.frame = stop, None
        if stop:
            self.frame = ScanFrame(stop[0].widget.window(), self._window.theme)
            self.frame.surround(area_of(stop))

    def _keep_pointer_inside(self) -> None:
        """A click beside a dialog never reaches Foretype, so the pointer must follow the dialog."""
        front = QApplication.activeModalWidget() or self._window
        is_outside = not front.geometry().contains(QCursor.pos())
        if self._switch.is_click and is_outside and QApplication.activeWindow():
            QCursor.setPos(front.geometry().center())

    def _turn_off(self) -> None:
        self._window.engine.change_settings(switch=False)
