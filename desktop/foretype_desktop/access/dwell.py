"""Dwell: resting the pointer on something presses it."""

import time
from collections.abc import Callable

from PySide6.QtCore import QMargins, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QCursor, QGuiApplication, QTextCursor
from PySide6.QtWidgets import QApplication, QMenuBar, QWidget
from shiboken6 import isValid

from foretype_desktop.access.countdown import Countdown
from foretype_desktop.access.rests import TICK, Rest, Rests
from foretype_desktop.access.targets import Target, spot, target_in
from foretype_desktop.workspace import Workspace

SLACK = 5  # pixels that a tremor may stray past a target's edge without having left it
QUIET = 0.12  # share of the time with no countdown, so that passing over keys shows none


class Dwell(QObject):
    """Exists only while dwell is switched on.

    A target is pressed only if the pointer has moved onto it. So one rest never presses twice, and
    never presses what appeared under the pointer, such as the next chip or a dialog's button.

    ``use_shift`` says whether the on-screen Shift is on, and turns it off.
    """

    def __init__(self, window: Workspace, use_shift: Callable[[], bool]) -> None:
        super().__init__(window)
        self._window, self._use_shift = window, use_shift
        self.clock = time.monotonic
        self._looked_at = self.clock()
        self._popup: QWidget | None = None
        self._rests = Rests(QCursor.pos())
        self._counted: Rest | None = None  # the rest that the countdown shows
        self.countdown: Countdown | None = None
        self.caret = window.status.add_tool("Place Cursor", checkable=True)
        self.caret.setAccessibleDescription("The next rest in the text puts the cursor there")
        self.pause = window.status.add_tool("Pause Dwell", checkable=True)
        self.pause.setFixedWidth(self.pause.fontMetrics().horizontalAdvance("Resume Dwell") + 36)
        self.pause.toggled.connect(self._follow_pause)
        self._timer = QTimer(self, interval=round(1000 * TICK))
        self._timer.timeout.connect(self.look)
        self._timer.start()

    def remove(self) -> None:
        """Stop for good."""
        self._timer.stop()
        self._show_countdown(None)
        for button in (self.caret, self.pause):
            button.hide()
            button.deleteLater()
        self.deleteLater()

    def look(self) -> None:
        """See where the pointer is, and press what it has rested on for long enough."""
        point, now = QCursor.pos(), self.clock()
        elapsed, self._looked_at = max(0.0, now - self._looked_at), now
        # Kept, because older PySide voids what childAt gave once the popup's wrapper is freed.
        self._popup = QApplication.activePopupWidget()
        rest = self._rests.follow(point, self._target_meant(point), elapsed, self._dwell_time)
        if rest and not rest.is_spent:
            if QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
                self._rests.spend(rest)  # a real click has pressed it
            elif rest.seconds >= self._dwell_time:
                self._rests.spend(rest)
                # Later, for a press may open a dialog, and this timer must go on ticking in it.
                QTimer.singleShot(0, rest.target.widget, rest.target.press)
        counting = (each for each in self._rests.ranked if self._is_counting(each))
        self._show_countdown(next(counting, None))

    @property
    def _dwell_time(self) -> float:
        """In seconds."""
        return self._window.settings.dwell_time / 1000

    def _is_counting(self, rest: Rest) -> bool:
        has_begun = rest.seconds > QUIET * self._dwell_time
        return has_begun and not rest.is_spent and rest.target.is_shown

    def _target_meant(self, point: QPoint) -> Target | None:
        """The target at a point, or the one being rested on if the point is only just beside it."""
        found = self._target_at(point)
        margins = QMargins(SLACK, SLACK, SLACK, SLACK)
        for place, rest in enumerate(self._rests.ranked):
            target = rest.target
            if not (target.is_shown and target.on_screen.marginsAdded(margins).contains(point)):
                continue
            if target.is_spot:
                if found and found.is_spot:
                    return target
            elif place == 0 and not target.on_screen.contains(point):
                is_still_there = self._target_at(target.on_screen.center()) == target
                if is_still_there:
                    return target
        return found

    def _target_at(self, point: QPoint) -> Target | None:
        widget = _widget_at(point)
        if widget is self.pause:  # within reach even behind a dialog, or a pause could be a trap
            return target_in(widget, point)
        if widget is None or self._is_paused():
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

    def _is_paused(self) -> bool:
        """A pause does not hold while a dialog covers the button that would end it."""
        button = self.pause.mapToGlobal(self.pause.rect().center())
        dialog = QApplication.activeModalWidget()
        return self.pause.isChecked() and not (dialog and dialog.frameGeometry().contains(button))

    def _show_countdown(self, rest: Rest | None) -> None:
        if rest is not self._counted:
            if self.countdown and isValid(self.countdown):
                self.countdown.hide()
                self.countdown.deleteLater()
            self._counted = rest
            self.countdown = Countdown(rest.target, self._window.theme) if rest else None
        if rest and self.countdown:
            self.countdown.advance(min(1.0, rest.seconds / self._dwell_time))

    def _place_caret(self) -> None:
        """With the on-screen Shift, select from the cursor to the place."""
        editor, modes = self._window.page.editor, QTextCursor.MoveMode
        place = editor.cursorForPosition(editor.viewport().mapFromGlobal(self._rests.centre))
        mode = modes.KeepAnchor if self._use_shift() else modes.MoveAnchor
        cursor = editor.textCursor()
        cursor.setPosition(place.position(), mode)
        editor.setTextCursor(cursor)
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
