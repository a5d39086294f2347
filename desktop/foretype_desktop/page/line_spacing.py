"""Line spacing for Qt's plain text widget, which has none of its own.

The rich text widget has it, but it is too slow for large files, and it would count a change of
spacing as an edit of the document.
"""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTextBlock, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout


class SpacedLayout(QPlainTextDocumentLayout):
    """Leaves a gap under each line. Qt asks for a paragraph's bounds whenever it has set one."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.gap = 0  # pixels

    def set_gap(self, gap: int) -> None:
        if gap != self.gap:
            self.gap = gap
            self.documentSizeChanged.emit(self.documentSize())
            self.requestUpdate()

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:  # noqa: N802 (Qt's name)
        bounds = super().blockBoundingRect(block)
        if bounds.isNull():
            return bounds
        layout = block.layout()
        if (count := layout.lineCount()) > 1:
            first = layout.lineAt(0)
            y = first.height() + self.gap
            if layout.lineAt(1).y() != y:  # its lines have not been moved apart yet
                for number in range(1, count):
                    line = layout.lineAt(number)
                    line.setPosition(QPointF(line.x(), y))
                    y += line.height() + self.gap
                bounds = super().blockBoundingRect(block)
        return bounds.adjusted(0, 0, 0, self.gap)
