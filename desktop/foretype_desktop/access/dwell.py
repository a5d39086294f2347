"""Dwell: resting the pointer on something presses it."""

import time

from PySide6.QtCore import QMargins, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QApplication, QMenuBar, QWidget
from shiboken6 import isValid

from foretype_desktop.access.countdown import Countdown
from foretype_desktop.access.targets import Target, spot, target_in
from foretype_desktop.workspace import Workspace

TICK = 25  # milliseconds between looks at the pointer
SLACK = 5  # pixels that a tremor may stray past a target's edge without having left it
QUIET = 0.12  # share of the time with no countdown, so that passing over keys shows none


class Dwell(QObject):
    """Exists only while dwell is switched on.

    A countdown starts only when the pointer *enters* a target. So nothing is pressed twice, and
    nothing that came or changed under a resting pointer: a new chip, a dialog's button.
    """

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self.clock = time.monotonic
        self._popup: QWidget | None = None
        self._target: Target | None = None
        self._since: float | None = None  # None once the target has been pressed, or if never armed
        self._point = QCursor.pos()  # where the pointer last was, but for straying
        self.countdown: Countdown | None = None
        self.caret = window.status.add_tool("Place Caret", checkable=True)
        self.caret.setAccessibleDescription("The next rest in the text puts the caret there")
        self.pause = window.status.add_tool("Pause Dwell", checkable=True)
        self.pause.setFixedWidth(self.pause.fontMetrics().horizontalAdvance("Resume Dwell") + 36)
        self.pause.toggled.connect(self._follow_pause)
        window.menuBar().setNativeMenuBar(False)  # the system's own is out of reach
        self._timer = QTimer(self, interval=TICK)
        self._timer.timeout.connect(self.look)
        self._timer.start()

    def remove(self) -> None:
        """Stop for good."""
        self._timer.stop()
        self._disarm()
        for button in (self.caret, self.pause):
            button.hide()
            button.deleteLater()
        self.deleteLater()

    def look(self) -> None:
        """See where the pointer is, and press what it has rested on for long enough."""
        point = QCursor.pos()
        # Kept, because older PySide voids what childAt gave once the popup's wrapper is freed.
        self._popup = QApplication.activePopupWidget()
        if not self._is_straying(point):
            target = self._target_at(point)
            if target != self._target:
                self._disarm()
                self._target = target
                if target and self._has_entered(target, point):
                    self._since = self.clock()
            self._point = point
        if QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._disarm()  # a real click has pressed it
        if self._target and self._since is not None:
            self._count(self._target, self.clock() - self._since)

    def _has_entered(self, target: Target, point: QPoint) -> bool:
        return point != self._point and (
            target.is_spot or not target.on_screen.contains(self._point)
        )

    def _is_straying(self, point: QPoint) -> bool:
        """Whether the pointer is at a target that is still there, or only just beside it."""
        target = self._target
        if not (target and isValid(target.widget) and target.widget.isVisible()):
            return False
        area = target.on_screen
        if not area.marginsAdded(QMargins(SLACK, SLACK, SLACK, SLACK)).contains(point):
            return False
        if target.is_spot:
            return self._since is not None and _widget_at(point) is target.widget
        return not area.contains(point) and self._target_at(self._point) == target

    def _target_at(self, point: QPoint) -> Target | None:
        widget = _widget_at(point)
        if widget is self.pause:  # within reach even behind a dialog, or a pause could be a trap
            return target_in(widget, point)
        if widget is None or self.pause.isChecked():
            return None
        popup, dialog = QApplication.activePopupWidget(), QApplication.activeModalWidget()
        if popup and widget.window().windowType() != Qt.WindowType.Popup:
            if isinstance(widget, QMenuBar):  # which opens its menus by itself, once one is open
                return None
            return spot(widget, point, _close_popups)
        if not popup and dialog and widget.window() is not dialog:
            return None
        if self.caret.isChecked() and widget is self._window.page.editor.viewport():
            return spot(widget, point, self._place_caret)
        return target_in(widget, point)

    def _count(self, target: Target, seconds: float) -> None:
        share = 1000 * seconds / self._window.settings.dwell_time
        if share >= 1:
            self._disarm()
            # Later, for a press may open a dialog, and this timer must go on ticking in it.
            QTimer.singleShot(0, target.widget, target.press)
        elif share > QUIET:
            self.countdown = self.countdown or Countdown(target, self._window.theme)
            self.countdown.advance(share)

    def _disarm(self) -> None:
        if self.countdown and isValid(self.countdown):
            self.countdown.hide()
            self.countdown.deleteLater()
        self._since = self.countdown = None

    def _place_caret(self) -> None:
        editor = self._window.page.editor
        at = editor.viewport().mapFromGlobal(QCursor.pos())
        editor.setTextCursor(editor.cursorForPosition(at))
        editor.setFocus()
        self.caret.setChecked(False)

    def _follow_pause(self, paused: bool) -> None:
        self.pause.setText("Resume Dwell" if paused else "Pause Dwell")
        self.caret.setEnabled(not paused)


def _widget_at(point: QPoint) -> QWidget | None:
    """The innermost widget under the pointer, unless another program's window is in the way."""
    popup = QApplication.activePopupWidget()
    if popup and popup.geometry().contains(point):
        return popup.childAt(popup.mapFromGlobal(point)) or popup
    if QGuiApplication.platformName() != "wayland":
        return QApplication.widgetAt(point)
    # There a window does not know its place, and the pointer's is not told once it has left.
    windows = (each for each in QApplication.topLevelWidgets() if each.underMouse())
    window = next((each for each in windows if each.isVisible()), None)
    return window and (window.childAt(window.mapFromGlobal(point)) or window)


def _close_popups() -> None:
    while (popup := QApplication.activePopupWidget()) and popup.close():
        pass
