"""Errors and questions. They may quote a file name or the user, so their text stays plain."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def show_error(parent: QWidget | None, text: str) -> None:
    """Tell the user what went wrong, and wait until they have read it."""
    box = _box(parent, text)
    box.setIcon(QMessageBox.Icon.Warning)
    box.exec()
    box.deleteLater()


def ask(parent: QWidget | None, text: str, buttons: Sequence[str], detail: str = "") -> str | None:
    """The label that the user chose, or None for Cancel. Enter chooses the first."""
    box = _box(parent, f"{text}\n\n{detail}" if detail else text)
    choices = [box.addButton(label, QMessageBox.ButtonRole.AcceptRole) for label in buttons]
    box.setDefaultButton(choices[0])
    box.setEscapeButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return next((text for text, b in zip(buttons, choices, strict=True) if b is clicked), None)


def _box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("Foretype")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box
