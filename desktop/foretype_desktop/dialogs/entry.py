"""Asks for a word to add or to forget, or for a rule."""

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from foretype.errors import ForetypeError
from foretype.profile import Entry, Status
from foretype_desktop.widgets.messages import show_error

_CHOICES = {
    Status.ADDED: "Add it to my words",
    Status.RULE: "Replace it with other text",
    Status.FORGOTTEN: "Never suggest it",
}


class EntryDialog(QDialog):
    """Stays open until its entry is sound, or it is cancelled."""

    def __init__(self, parent: QWidget, entry: Entry) -> None:
        super().__init__(parent)
        self.setWindowTitle("Word or Rule")
        self.word = QLineEdit(entry.word)
        self.choice = QComboBox()
        self.choice.addItems(list(_CHOICES.values()))
        self.choice.setCurrentText(_CHOICES.get(entry.status, ""))
        self.replacement = QPlainTextEdit(entry.replacement, tabChangesFocus=True)
        self.replacement.setPlaceholderText("One line or several")
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        form = QFormLayout(self)
        for label, field in (
            ("&Word", self.word),
            ("W&hat to do", self.choice),
            ("&Becomes", self.replacement),
        ):
            form.addRow(label, field)
            field.setAccessibleName(label.replace("&", ""))
        form.addRow(buttons)
        self.choice.currentIndexChanged.connect(self._follow_choice)
        self._follow_choice()

    @property
    def entry(self) -> Entry:
        status = list(_CHOICES)[self.choice.currentIndex()]
        # The raw text keeps no-break spaces, which an address may well hold.
        text = self.replacement.document().toRawText() if status is Status.RULE else ""
        return Entry(status, self.word.text().strip(), replacement="\n".join(text.splitlines()))

    def accept(self) -> None:
        try:
            self.entry.check()
        except ForetypeError as error:
            show_error(self, str(error))
        else:
            super().accept()

    def _follow_choice(self) -> None:
        self.replacement.setEnabled(self.entry.status is Status.RULE)
