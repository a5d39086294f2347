"""Quiet strips above the page, for what the user should know but need not answer now."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QToolButton, QVBoxLayout, QWidget

from foretype_desktop.widgets.messages import announce, plain_label


def close_button(name: str, close: Callable[[], object]) -> QToolButton:
    """A small cross."""
    button = QToolButton()
    button.setObjectName("cross")
    button.setText("×")
    button.setProperty("quiet", True)
    button.setAccessibleName(name)
    button.setToolTip(name)
    button.clicked.connect(lambda: close())
    return button


class Notice(QFrame):
    """A line of text and some buttons, any of which dismisses it. So does Esc."""

    dismissed = Signal()

    def __init__(self, text: str, actions: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self.setAccessibleName(text)
        self.label = plain_label(text)
        self.label.setWordWrap(True)
        self.buttons = {label: QPushButton(label) for label in actions}
        cross = close_button("Dismiss", self.dismiss)

        row = QHBoxLayout(self)
        row.setContentsMargins(16, 6, 8, 6)
        row.addWidget(self.label, 1)
        for label, button in self.buttons.items():
            button.setAccessibleDescription(text)
            button.clicked.connect(partial(self._choose, actions[label]))
            row.addWidget(button)
        row.addWidget(cross)
        self.setFocusProxy(next(iter(self.buttons.values()), cross))

    def dismiss(self) -> None:
        """Take the notice away. It stays a valid object, so that a second call is harmless."""
        if not self.isHidden():
            self.dismissed.emit()
            self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.text() == "\r" and isinstance(focused, QPushButton | QToolButton):
            focused.click()
        else:
            super().keyPressEvent(event)

    def _choose(self, action: Callable[[], object], _checked: bool = False) -> None:
        self.dismiss()
        action()


class Notices(QWidget):
    """The notices now showing, oldest first."""

    def __init__(self, focus_text: Callable[[], None]) -> None:
        super().__init__()
        self.showing: list[Notice] = []
        self._focus_text = focus_text
        self._column = QVBoxLayout(self)
        self._column.setSpacing(0)
        self._column.setContentsMargins(0, 0, 0, 0)

    def add(self, text: str, actions: Mapping[str, Callable[[], object]]) -> Notice:
        """Show a notice, in place of one that says the same."""
        for same in [notice for notice in self.showing if notice.label.text() == text]:
            same.dismiss()
        notice = Notice(text, actions)
        notice.dismissed.connect(partial(self._forget, notice))
        self.showing.append(notice)
        self._column.addWidget(notice)
        notice.show()
        announce(self, text)
        return notice

    def focus_next(self) -> None:
        """Move the focus to the first notice, from there to the next, and then back to the text."""
        focused = [index for index, notice in enumerate(self.showing) if _has_focus(notice)]
        rest = self.showing[focused[0] + 1 :] if focused else self.showing
        if rest:
            rest[0].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._focus_text()

    def _forget(self, notice: Notice) -> None:
        self.showing.remove(notice)
        if _has_focus(notice):
            self._focus_text()


def _has_focus(notice: Notice) -> bool:
    focused = notice.window().focusWidget()
    return focused is not None and notice.isAncestorOf(focused)
