"""Help on the underlines, with each one drawn as it is in the text, and on the review's keys."""

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFormLayout, QLabel

from foretype_desktop.dialogs.dialog import Dialog, paragraph
from foretype_desktop.page.findings import MISSING, SLIP, VALID
from foretype_desktop.page.keys import key_label
from foretype_desktop.page.overlay import CORRECTED, draw_underline, line_weight
from foretype_desktop.review.keys import ADD, KEEP, NEXT, READ, SURE_FIXES
from foretype_desktop.widgets.messages import plain_label
from foretype_desktop.widgets.theme import TARGET, Theme
from foretype_desktop.workspace import Workspace

LINES = {
    SLIP: ("freind", "A wavy red line: probably misspelt, or a space is in the wrong place."),
    VALID: (
        "their",
        "A double blue line: real words that may be wrong here, such as “their” for “there”, "
        "a mistake of grammar or a missing capital.",
    ),
    MISSING: ("go bed", "A blue arrowhead: a word, a comma or a full stop may be missing here."),
    CORRECTED: (
        "because",
        "A dotted grey line: Foretype corrected it. A review clears the dots.",
    ),
}
KEYS = {
    NEXT: "Start the review, or skip to the next underline",
    "Tab": "Accept the highlighted fix, and go on. The arrow keys highlight another",
    KEEP: "Keep it as it is written",
    ADD: "Add it to my words, so that it is never underlined",
    READ: "Read the choices aloud",
    "Ctrl+Z": "Undo the last fix",
    SURE_FIXES: "Apply all the safe fixes at once",
    "Esc": "Close the review",
}
ADVICE = (
    "An underline changes nothing until you choose a fix. Right-click it for its fixes, or go "
    "through them all in the review, where you can also type over a word."
)


class _Sample(QLabel):
    """A word with one kind of underline."""

    def __init__(self, word: str, note: str, theme: Theme) -> None:
        super().__init__(word)
        self._note, self._theme = note, theme
        font = self.font()
        font.setPointSizeF(1.4 * font.pointSizeF())
        self.setFont(font)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setMinimumHeight(self.fontMetrics().height() + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        metrics, weight = self.fontMetrics(), line_weight(self.font())
        y = metrics.ascent() + 2.5 * weight
        text = self.text()
        start, end = (text.index(" "), text.index(" ") + 1) if " " in text else (0, len(text))
        left, right = (metrics.horizontalAdvance(text[:length]) for length in (start, end))
        line = QLineF(left, y, right, y)
        with QPainter(self) as painter:
            draw_underline(painter, line, self._note, self._theme, weight)


class UnderlinesDialog(Dialog):
    """It is not modal, so that it can stay open beside the text."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window, "Underlines and the Review", width=84)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        form = QFormLayout(horizontalSpacing=20, verticalSpacing=8)
        for note, (word, meaning) in LINES.items():
            form.addRow(_Sample(word, note, window.theme), paragraph(meaning))
        advice = paragraph(ADVICE)
        advice.setContentsMargins(0, 8, 0, 8)
        form.addRow(advice)
        for key, effect in KEYS.items():
            name = plain_label(key_label(key))
            name.setStyleSheet("font-weight: 600")
            form.addRow(name, paragraph(effect))
        self.button_box.buttons()[0].setMinimumHeight(TARGET)
        self.setAccessibleDescription(" ".join([*(text for _, text in LINES.values()), ADVICE]))
        self.stack(form).setContentsMargins(24, 20, 24, 16)
