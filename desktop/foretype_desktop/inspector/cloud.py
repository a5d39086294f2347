"""The inspector's word cloud."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from foretype.base.suggestion import CHIPS
from foretype_builder.report.cloud import Placed, lay_out

LARGEST = 3.5  # the likeliest word's size, in lines of the interface font
MEASURING_SIZE = 100  # pixels; large, so that hinting does not skew the widths


class Cloud(QWidget):
    """Words sized by their weight. The table beside it serves the keyboard and screen readers."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Word cloud of the candidates")
        self.setMouseTracking(True)
        self.chips = CHIPS  # so many of the words stand out
        self._words: Sequence[tuple[str, float]] = ()
        self._placed: list[Placed] = []

    def show_words(self, words: Sequence[tuple[str, float]]) -> None:
        """Draw these weighted words, heaviest first."""
        self._words = words
        metrics = QFontMetricsF(self._font(MEASURING_SIZE))
        smallest = self.fontInfo().pixelSize()
        self._placed = lay_out(
            words,
            lambda word: (
                metrics.horizontalAdvance(word) / MEASURING_SIZE,
                metrics.height() / MEASURING_SIZE,
            ),
            (self.width(), self.height()),
            (smallest, smallest * LARGEST),
        )
        self.update()

    def word_at(self, point: QPointF) -> int | None:
        """The index of the word drawn at ``point``."""
        return next((word.index for word in self._placed if _box(word).contains(point)), None)

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(20 * line, 12 * line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_words(self._words)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), palette.base())
            for word in self._placed:
                painter.setFont(self._font(word.size))
                ink = palette.link() if word.index < self.chips else palette.text()
                painter.setPen(ink.color())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
                painter.drawText(_box(word), flags, self._words[word.index][0])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.word_at(event.position()) is None:
            self.unsetCursor()
        else:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.word_at(event.position())
        if index is not None and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored: the first click has changed the words, so a second would take one unseen."""

    def _font(self, size: float) -> QFont:
        font = self.font()
        font.setPixelSize(round(size))
        return font


def _box(word: Placed) -> QRectF:
    return QRectF(word.x, word.y, word.width, word.height)
