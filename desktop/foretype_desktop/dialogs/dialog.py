"""What the editor's dialogs have in common."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QLayout, QVBoxLayout, QWidget

from foretype_desktop.widgets.messages import plain_label

Button = QDialogButtonBox.StandardButton
Role = QDialogButtonBox.ButtonRole


class Dialog(QDialog):
    """A column of parts over a row of buttons, which accept or reject it."""

    def __init__(
        self, parent: QWidget, title: str, buttons: Button = Button.Close, width: int = 0
    ) -> None:
        """``width`` is the least, in characters."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * width)
        self.button_box = QDialogButtonBox(buttons)
        self.button_box.accepted.connect(self.accept)
        self.button_box.rejected.connect(self.reject)

    def stack(self, *parts: QWidget | QLayout) -> QVBoxLayout:
        """Lay out ``parts`` from the top down, and then the buttons."""
        column = QVBoxLayout(self)
        column.setSpacing(12)
        for part in (*parts, self.button_box):
            if isinstance(part, QLayout):
                column.addLayout(part)
            else:
                column.addWidget(part)
        return column


def paragraph(text: str, muted: bool = False) -> QLabel:
    """A plain label whose lines wrap."""
    label = plain_label(text, muted)
    label.setWordWrap(True)
    return label
