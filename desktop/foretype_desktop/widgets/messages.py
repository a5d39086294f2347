"""Errors and questions. They may quote a file name or the user, so their text stays plain."""

import sys
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QMessageBox, QWidget

from foretype.base.errors import ForetypeError, reason


def show_error(parent: QWidget | None, text: str) -> None:
    """Tell the user what went wrong, and wait until they have read it."""
    box = _box(parent, text)
    box.setIcon(QMessageBox.Icon.Warning)
    box.exec()
    box.deleteLater()


def attempt(parent: QWidget, change: Callable[[], object]) -> bool:
    """Make a change, or tell the user why it cannot be made."""
    try:
        change()
    except (ForetypeError, OSError) as error:
        show_error(parent, reason(error))
        return False
    return True


def open_dialog(dialog: QDialog) -> None:
    """Show a dialog without waiting for it. It is deleted when it closes."""
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def literal(text: str) -> str:
    """Text for a menu, a tab or a button, where a single ``&`` would mark a shortcut."""
    return text.replace("&", "&&")


def plain_label(text: str = "", muted: bool = False) -> QLabel:
    """A label that never takes its text for HTML."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    label.setProperty("muted", muted)
    return label


def announce(source: QWidget, text: str) -> None:
    """Have a screen reader say ``text``.

    Older releases of Orca ignore announcements, but it reads a new description of what has the
    focus. So on Linux the text becomes that description for a moment. A widget that already has a
    description is left alone, because Orca would read it again when it came back.
    """
    focused = QApplication.focusWidget() if sys.platform == "linux" else None
    if focused and not focused.accessibleDescription():
        focused.setAccessibleDescription(text)
        focused.setAccessibleDescription("")
    else:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


def ask(
    parent: QWidget | None,
    text: str,
    buttons: Sequence[str],
    detail: str = "",
    destructive: bool = False,
) -> str | None:
    """The label chosen, or None for Cancel. Enter chooses the first, unless ``destructive``."""
    box = _box(parent, f"{text}\n\n{detail}" if detail else text)
    choices = [box.addButton(label, QMessageBox.ButtonRole.AcceptRole) for label in buttons]
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setEscapeButton(cancel)
    box.setDefaultButton(cancel if destructive else choices[0])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    for label, button in zip(buttons, choices, strict=True):
        if button is clicked:
            return label
    return None


def _box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("Foretype")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box
