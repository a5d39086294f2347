"""The on-screen keyboard's keys, which send what real ones do to whatever has the focus."""

from collections.abc import Mapping
from enum import Enum
from functools import partial

from PySide6.QtCore import QEvent, QKeyCombination, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from foretype_desktop.keyboard.key import KeyButton
from foretype_desktop.keyboard.layout import SIDE_KEYS, KeyCap
from foretype_desktop.widgets.theme import TARGET, Theme

MARGIN = 4  # pixels round the keys
SIDE_GAP = 8  # pixels before the column of side keys, so that a near miss presses none
SHORTEST = 24  # pixels of a key's height on a screen that is too short for more; WCAG's AA level
WIDEST = 1.6  # of a letter key, in its heights; wider ones only lengthen the pointer's way

Standard = QKeySequence.StandardKey

# Each command's key, and the text that a real one reports.
_KEYS: dict[str, tuple[Qt.Key | Standard, str]] = {
    "Space": (Qt.Key.Key_Space, " "),
    "Enter": (Qt.Key.Key_Return, "\r"),
    "Tab": (Qt.Key.Key_Tab, "\t"),
    "Backspace": (Qt.Key.Key_Backspace, "\b"),
    "Delete word": (Standard.DeleteStartOfWord, ""),
    "Undo": (Standard.Undo, ""),
    "Redo": (Standard.Redo, ""),
    "Left": (Qt.Key.Key_Left, ""),
    "Right": (Qt.Key.Key_Right, ""),
    "Up": (Qt.Key.Key_Up, ""),
    "Down": (Qt.Key.Key_Down, ""),
}
_ARROWS = ("Left", "Right", "Up", "Down")
_WITH_SHIFT = {"Undo": "Redo", "Copy": "Paste"}
_OWN = (*SIDE_KEYS, "Paste")  # no key: the board's owner carries these out


class Shift(Enum):
    """Each press of Shift goes on to the next state. The value is the key's face."""

    OFF = ""
    ONCE = "Shift"
    LOCKED = "Caps"


class Board(QWidget):
    """Rows of keys. A key's place depends on the board's size, and on nothing else."""

    commanded = Signal(str)  # one of the side keys, or "Paste"
    shifted = Signal()  # Shift has changed its state

    def __init__(self, rows: list[list[KeyCap]], theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("On-screen keyboard")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.rows = rows
        self._columns = sum(cap.width for cap in rows[0])
        self.key_rows = [[KeyButton(cap, theme, self) for cap in row] for row in rows]
        self.keys = [key for row in self.key_rows for key in row]
        self._height = 0
        self._least_key_height = TARGET
        self.shift, self._symbols = Shift.OFF, False
        for key in self.keys:
            key.clicked.connect(partial(self._press, key.cap))
        self._present()

    def apply_theme(self, font: QFont, theme: Theme) -> None:
        """Take the text's typeface, and colours."""
        self.setFont(QFont(font.family()))
        for key in self.keys:
            key.theme = theme
            key.setFont(self.font())
            key.update()

    def prefer_height(self, height: int) -> None:
        self._height = height
        self.updateGeometry()

    def fit_into(self, height: int) -> None:
        """Shorten the keys if they do not fit in this height. They stay so, or they would move."""
        least = max(SHORTEST, (height - 2 * MARGIN) // len(self.key_rows))
        if least < self._least_key_height:
            self._least_key_height = least
            self.updateGeometry()

    def tint(self, shares: Mapping[str, float]) -> None:
        """Tint the keys of these characters, each by its share."""
        for key in self.keys:
            text = " " if key.cap.command == "Space" else key.cap.text(False, self._symbols)
            key.set_likelihood(shares.get(text, 0.0))

    def use_shift(self) -> bool:
        """Whether Shift is on for one key. It is then turned off, while Caps stays on."""
        was_on = self.shift is Shift.ONCE
        if was_on:
            self.release_shift()
        return was_on

    def release_shift(self) -> None:
        """Turn Shift or Caps off."""
        if self.shift is not Shift.OFF:
            self._set_shift(Shift.OFF)

    def minimumSizeHint(self) -> QSize:
        width = TARGET * self._columns + SIDE_GAP + 2 * MARGIN
        return QSize(width, self._least_key_height * len(self.key_rows) + 2 * MARGIN)

    def sizeHint(self) -> QSize:
        if self._least_key_height < TARGET:
            return self.minimumSizeHint()
        return self.minimumSizeHint().expandedTo(QSize(0, self._height))

    def resizeEvent(self, event: QResizeEvent) -> None:
        height = (self.height() - 2 * MARGIN) // len(self.key_rows)
        room = self.width() - SIDE_GAP
        width = min((room - 2 * MARGIN) // self._columns, round(WIDEST * max(height, TARGET)))
        for number, row in enumerate(self.key_rows):
            left = (room - width * self._columns) // 2
            for key in row:
                if key.cap.command in SIDE_KEYS:
                    left += SIDE_GAP
                key.setGeometry(left, MARGIN + number * height, width * key.cap.width, height)
                left += key.width()

    def _press(self, cap: KeyCap, _checked: bool = False) -> None:
        command, symbols = self._command(cap), self._symbols
        if command == "Shift":
            states = list(Shift)
            self._set_shift(states[(states.index(self.shift) + 1) % len(states)])
        elif command == "Symbols":
            self._symbols = not symbols
            self._present()
        elif command in _ARROWS:  # Shift stays on while it selects
            self._send(*_KEYS[command], shift=self.shift is Shift.ONCE)
        else:
            if command in _KEYS:  # before Shift goes off, as Tab accepts the chip that is shown
                self._send(*_KEYS[command], shift=False)
            elif not command:
                shift = self.shift is not Shift.OFF
                text = cap.text(shift, symbols)
                self._send(Qt.Key(ord(text.upper()[0])), text, shift)
            self._symbols = False
            self.use_shift()
            self._present()
            if command in _OWN:
                self.commanded.emit(command)

    def _set_shift(self, shift: Shift) -> None:
        self.shift = shift
        self._present()
        self.shifted.emit()

    def _command(self, cap: KeyCap) -> str:
        shifted = self.shift is Shift.ONCE
        return _WITH_SHIFT.get(cap.command, cap.command) if shifted else cap.command

    def _send(self, key: Qt.Key | Standard, text: str, shift: bool) -> None:
        keys: QKeyCombination = QKeySequence(key)[0]  # type: ignore[index]
        held = keys.keyboardModifiers()
        if shift:
            held |= Qt.KeyboardModifier.ShiftModifier
        window = self.window()
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            event = QKeyEvent(kind, keys.key(), held, text)
            QApplication.sendEvent(window.focusWidget() or window, event)

    def _present(self) -> None:
        shift = self.shift is not Shift.OFF
        for key in self.keys:
            cap = key.cap
            if cap.command == "Shift":
                key.present(self.shift.value or "Shift", lit=shift)
            elif cap.command:
                key.present(self._command(cap), lit=self._symbols and cap.command == "Symbols")
            else:
                has_corner = not (shift or self._symbols or cap.plain.isalpha())
                corner = cap.shifted if has_corner else ""
                key.present(cap.text(shift, self._symbols), False, corner)
