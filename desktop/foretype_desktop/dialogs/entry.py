"""Asks for a word to add or to forget, for a rule, or for a phrase."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from foretype.profile import Entry, Status
from foretype.profile.entries import FEWEST_WORDS
from foretype_desktop.dialogs.dialog import Button, Dialog
from foretype_desktop.widgets.messages import attempt

_CHOICES = {
    Status.ADDED: "Add it to my words",
    Status.RULE: "Replace it with other text",
    Status.FORGOTTEN: "Never suggest it",
    Status.PHRASE: "Offer it in grey once I type its first two words",
}


class EntryDialog(Dialog):
    """Stays open until its entry is sound, or it is cancelled."""

    def __init__(self, parent: QWidget, entry: Entry) -> None:
        super().__init__(parent, "Word, Rule or Phrase", Button.Ok | Button.Cancel, width=70)
        self.word = QLineEdit(entry.word)
        self.choice = QComboBox()
        self.choice.addItems(list(_CHOICES.values()))
        status = Status.PHRASE if entry.status.is_sentence else entry.status
        self.choice.setCurrentText(_CHOICES.get(status, ""))
        self.word.setCursorPosition(0 if entry.status.is_sentence else len(entry.word))
        self.replacement = QPlainTextEdit(entry.replacement, tabChangesFocus=True)
        self.replacement.setPlaceholderText("For a rule, type its text here: one line or several")

        form = QFormLayout()
        for label, field in (
            ("&Word or phrase", self.word),
            ("W&hat to do", self.choice),
            ("&Becomes", self.replacement),
        ):
            form.addRow(label, field)
            field.setAccessibleName(label.replace("&", ""))
        self.stack(form)
        self._set_aside = ""  # the rule's text, while something else is chosen
        self.choice.currentIndexChanged.connect(self._follow_choice)
        self.replacement.textChanged.connect(self._follow_text)

    @property
    def entry(self) -> Entry:
        status = list(_CHOICES)[self.choice.currentIndex()]
        # The raw text keeps no-break spaces, which an address may well hold.
        text = self.replacement.document().toRawText() if status is Status.RULE else ""
        words = self.word.text().split()
        if status is not Status.FORGOTTEN and not text and len(words) >= FEWEST_WORDS:
            status = Status.PHRASE
        return Entry(status, " ".join(words), replacement="\n".join(text.splitlines()))

    def accept(self) -> None:
        if attempt(self, self.entry.check):
            super().accept()

    def _follow_text(self) -> None:
        """Typing a replacement is enough to make a rule."""
        if not self.replacement.document().isEmpty():
            self.choice.setCurrentText(_CHOICES[Status.RULE])

    def _follow_choice(self) -> None:
        """The box shows text only while that text would be stored."""
        text = self.replacement.document().toRawText()
        if self.entry.status is Status.RULE:
            if not text:
                self.replacement.setPlainText(self._set_aside)
        elif text:
            self._set_aside = text
            self.replacement.clear()
