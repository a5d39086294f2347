"""The inspector's ranked table."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from foretype.base.suggestion import Kind, Suggestion

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
COLUMNS = (
    ("Word", LEFT, "Click a word, or press Enter on it, to insert it"),
    ("Chance", RIGHT, "How likely it is that this is the word you mean"),
    ("Seen", RIGHT, "How many times the model's text had this word after the words before it"),
    ("Why", LEFT, "What speaks most for this word"),
)
_REASONS = {
    "1-gram": "a known word",
    "2-gram": "fits the last word",
    "model": "a known word",
    "document": "in this document",
    "profile": "you often write it",
    "topic": "from a topic",
    "boost": "the boost expects it",
    "compound": "a joined word",
    "rule": "your own rule",
}


class Table(QTableWidget):
    """One candidate a row, likeliest first."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(0, len(COLUMNS))
        self.setAccessibleName("Candidates")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setFrameShape(QTableWidget.Shape.NoFrame)
        self.verticalHeader().hide()
        self.setWordWrap(False)
        for column, (title, alignment, meaning) in enumerate(COLUMNS):
            heading = _cell(title, alignment)
            heading.setToolTip(meaning)
            self.setHorizontalHeaderItem(column, heading)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(3, QHeaderView.ResizeMode.Stretch)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        self.verticalHeader().setDefaultSectionSize(round(1.4 * self.fontMetrics().height()))
        self.cellClicked.connect(lambda row, _: self.chosen.emit(row))

    def show_candidates(self, candidates: Sequence[Suggestion]) -> None:
        """Replace the rows."""
        self.clearSelection()
        self.setRowCount(len(candidates))
        for row, candidate in enumerate(candidates):
            texts = (
                one_line(candidate.text),
                _chance(candidate.score),
                f"{candidate.count:,}" if candidate.count else "",
                _reason(candidate),
            )
            for column, (text, (_, alignment, _)) in enumerate(zip(texts, COLUMNS, strict=True)):
                self.setItem(row, column, _cell(text, alignment))

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(
            "fits the last 3 words " * 2 + "Chance 100,000 "
        )
        return QSize(width + 40, super().sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            self.chosen.emit(self.currentRow())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored: the first click has changed the rows, so a second would take one unseen."""


def one_line(text: str) -> str:
    """A candidate as it is shown; the user's own rules can give several lines."""
    return " ".join(text.split())


def _reason(candidate: Suggestion) -> str:
    if candidate.kind is Kind.CORRECTION:
        return "corrects a typo"
    order, _, gram = candidate.origin.partition("-")
    if gram and candidate.origin not in _REASONS:
        return f"fits the last {int(order) - 1} words"
    return _REASONS.get(candidate.origin, candidate.origin)


def _chance(score: float) -> str:
    return f"{score:.0%}" if score >= 0.01 else "< 1%"


def _cell(text: str, alignment: Qt.AlignmentFlag) -> QTableWidgetItem:
    cell = QTableWidgetItem(text)
    cell.setTextAlignment(alignment)
    return cell
