"""A quiet strip at the foot of the text, for what the user should know but need not answer now."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from foretype_desktop.widgets.messages import announce, plain_label
from foretype_desktop.widgets.tremor import TremorGuard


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
        self._dismissed = False
        self.can_wait = False  # it is a tip or an offer, not a warning
        self.setAccessibleName(text)
        self.label = plain_label(text)
        self.label.setWordWrap(True)
        self.buttons = {label: QPushButton(label) for label in actions}
        cross = close_button("Dismiss", self.dismiss)
        self.more = QToolButton()  # shows the next notice, where others are waiting
        self.more.setProperty("quiet", True)
        self.more.setAccessibleName("Next message")
        self.more.setToolTip("Show the next message, and keep this one")
        self.more.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

        row = QHBoxLayout(self)
        row.setContentsMargins(16, 6, 8, 6)
        row.addWidget(self.label, 1)
        for label, button in self.buttons.items():
            button.setAccessibleDescription(text)
            button.clicked.connect(partial(self._choose, actions[label]))
            row.addWidget(button)
        row.addWidget(self.more)
        row.addWidget(cross)
        for control in (*self.buttons.values(), self.more, cross):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the focus in the text
            TremorGuard(control)
        self.setFocusProxy(next(iter(self.buttons.values()), cross))

    def dismiss(self) -> None:
        """Take the notice away. It stays a valid object, so that a second call is harmless."""
        if not self._dismissed:
            self._dismissed = True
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
    """Shows one notice at a time. The others wait behind it, and it says how many they are."""

    def __init__(self, focus_text: Callable[[], None]) -> None:
        super().__init__()
        self.showing: list[Notice] = []  # the one in front, and then those that wait
        self._focus_text = focus_text
        self._column = QVBoxLayout(self)
        self._column.setSpacing(0)
        self._column.setContentsMargins(0, 0, 0, 0)

    def add(
        self, text: str, actions: Mapping[str, Callable[[], object]], can_wait: bool = False
    ) -> Notice:
        """Put a notice in front, or at the back if it ``can_wait``. One that says the same goes."""
        for same in [notice for notice in self.showing if notice.label.text() == text]:
            same.dismiss()
        notice = Notice(text, actions)
        notice.can_wait = can_wait
        notice.dismissed.connect(partial(self._forget, notice))
        notice.more.clicked.connect(self._turn)
        notice.hide()
        self._column.addWidget(notice)
        in_use = bool(self.showing) and _has_focus(self.showing[0])
        self.showing.insert(len(self.showing) if can_wait else int(in_use), notice)
        self._present()
        return notice

    def offer_now(self, text: str, actions: Mapping[str, Callable[[], object]]) -> Notice:
        """Add an offer about what is being typed. It goes before tips, but waits for warnings."""
        is_warning_shown = not all(notice.can_wait for notice in self.showing)
        notice = self.add(text, actions, can_wait=is_warning_shown)
        notice.can_wait = True
        return notice

    def focus_next(self) -> None:
        """Move the focus to the notice, or from it back to the text."""
        if self.showing and not _has_focus(self.showing[0]):
            self.showing[0].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._focus_text()

    def _present(self) -> None:
        if not self.showing:
            return
        front, *waiting = self.showing
        front.more.setText(f"{len(waiting)} more ›")
        front.more.setVisible(bool(waiting))
        if front.isHidden():
            front.show()
            announce(self, front.label.text())
        for notice in waiting:
            if _has_focus(notice):
                front.more.setFocus(Qt.FocusReason.TabFocusReason)
            notice.hide()

    def _turn(self) -> None:
        self.showing.append(self.showing.pop(0))
        self._present()

    def _forget(self, notice: Notice) -> None:
        self.showing.remove(notice)
        if _has_focus(notice):
            self._focus_text()
        self._present()


def _has_focus(notice: Notice) -> bool:
    focused = notice.window().focusWidget()
    return focused is not None and notice.isAncestorOf(focused)
