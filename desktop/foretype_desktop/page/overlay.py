"""What is drawn over the text: underlines, and the grey continuation."""

from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from foretype.base.spans import Span, touching
from foretype_desktop.page.editor import Editor
from foretype_desktop.page.findings import MISSING, SLIP, VALID, Findings
from foretype_desktop.widgets.theme import Theme

CORRECTED = "corrected"  # a kind of underline, beside those of findings
KEY_WIDTH = 0.95  # of the picture of a key, in heights of a line


class Overlay(QObject):
    """Each kind of underline has its own shape as well as its own colour."""

    def __init__(self, editor: Editor, findings: Findings, theme: Theme) -> None:
        super().__init__(editor)
        self.theme = theme
        self._editor = editor
        self._findings = findings
        self._grey = ""
        self._marks = 0
        self._hidden: Span | None = None
        editor.painting.connect(self._paint)

    def show(self, grey: str) -> None:
        """Follow the session's state, with this grey text after the caret."""
        session = self._editor.session
        typing = session.is_typing
        hidden = self._findings.at(session.surrounding.caret) if typing else None
        viewport, longer = self._editor.viewport(), max(grey, self._grey, key=len)
        if (hidden, len(session.marks)) != (self._hidden, self._marks):
            viewport.update()
        elif longer and session.has_written:  # at worst, each word of grey text takes a row
            caret, rows = self._editor.cursorRect(), longer.count(" ") + 2
            height = rows * (caret.height() + self._editor.line_gap)
            viewport.update(0, caret.top(), viewport.width(), height)
        elif longer:
            viewport.update()
        if grey != self._grey:
            self._editor.grey_areas = []  # until it is painted
        self._grey, self._hidden, self._marks = grey, hidden, len(session.marks)

    def underlined(self) -> list[Span]:
        """The doubtful words to draw. The one being typed is not underlined until it is left."""
        session = self._editor.session
        caret = session.surrounding.caret if session.is_typing else -1
        return [span for span in self._findings.spans if not span.start <= caret <= span.end]

    def _paint(self, painter: QPainter) -> None:
        findings, marks = self.underlined(), self._editor.session.marks
        if not (findings or marks or self._grey):
            return
        weight = line_weight(self._editor.font())
        first, last = self._editor.range_in(painter.clipBoundingRect().toAlignedRect())
        lines = [span._replace(note=CORRECTED) for span in touching(marks, first, last)]
        for span in (*lines, *touching(tuple(findings), first, last)):
            for line in self._lines_under(span, 2.5 * weight):
                draw_underline(painter, line, span.note, self.theme, weight)
        if self._grey:
            self._paint_grey(painter, QFontMetricsF(self._editor.font()))

    def _lines_under(self, span: Span, drop: float) -> Iterator[QLineF]:
        """A line ``drop`` pixels below the baseline, on each row that a span takes."""
        editor = self._editor
        block = editor.document().findBlock(span.start)
        origin = editor.blockBoundingGeometry(block).translated(editor.contentOffset()).topLeft()
        start, layout = span.start - block.position(), block.layout()
        end = min(span.end - block.position(), block.length() - 1)
        while start < end and (row := layout.lineForTextPosition(start)).isValid():
            stop = min(end, row.textStart() + row.textLength())
            left, right = sorted(row.cursorToX(at)[0] for at in (start, stop))  # type: ignore[index]
            y = row.y() + min(row.ascent() + drop, row.height() - drop / 2)
            yield QLineF(left, y, right, y).translated(origin)
            start = max(stop, start + 1)

    def _paint_grey(self, painter: QPainter, metrics: QFontMetricsF) -> None:
        """Paint the grey text word by word. What does not fit is painted over the next row.

        After the last word comes a picture of the key that accepts the text.
        """
        editor = self._editor
        caret, margin = editor.cursorRect(), editor.document().documentMargin()
        x, y, height = float(caret.left() + caret.width()), float(caret.top()), caret.height()
        width, space = editor.viewport().width(), metrics.horizontalAdvance(" ")
        painter.setFont(editor.font())
        painter.setPen(QColor(self.theme.muted))
        editor.grey_areas = []
        words = self._grey.split(" ")
        for number, word in enumerate(words, 1):
            advance = metrics.horizontalAdvance(word) + space
            room = advance + (KEY_WIDTH * height if number == len(words) else 0)
            if x + room - space > width - margin:
                x, y = margin, y + height + editor.line_gap
                painter.fillRect(QRectF(0, y, width, height), QColor(self.theme.page))
            painter.drawText(QPointF(x, y + metrics.ascent()), word)
            editor.grey_areas.append(QRectF(x, y, room, height).toAlignedRect())
            x += advance
        _draw_arrow_key(painter, QRectF(x, y + 0.14 * height, KEY_WIDTH * height, 0.72 * height))


def _draw_arrow_key(painter: QPainter, key: QRectF) -> None:
    """Draw the Right Arrow key with lines, since not every font has an arrow."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(painter.pen().color(), max(1, key.height() / 16)))
    painter.drawRoundedRect(key, key.height() / 5, key.height() / 5)
    reach, barb = QPointF(key.width() / 4, 0), key.height() / 5
    tip = key.center() + reach
    ends = key.center() - reach, tip + QPointF(-barb, -barb), tip + QPointF(-barb, barb)
    painter.drawLines([QLineF(end, tip) for end in ends])


def line_weight(font: QFont) -> float:
    """How thick an underline is beneath text in this font, in pixels."""
    return max(1.2, QFontMetricsF(font).height() / 19)


def draw_underline(painter: QPainter, line: QLineF, note: str, theme: Theme, weight: float) -> None:
    """Draw a wavy line for ``SLIP``, a double one for ``VALID``, or dots for ``CORRECTED``.

    For ``MISSING``, draw an arrowhead that points up into the gap, as a proofreader would.
    """
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if note == SLIP:
        painter.setPen(QPen(QColor(theme.doubt), weight))
        painter.drawPath(_wave(round(line.length()), weight).translated(line.p1()))
    elif note == MISSING:
        corners = QPointF(0, -4), QPointF(-3.5, 2), QPointF(0, 0.5), QPointF(3.5, 2)
        arrowhead = QPainterPath()
        arrowhead.addPolygon([line.center() + corner * weight for corner in corners])
        painter.fillPath(arrowhead, QColor(theme.doubt_valid))
    elif note == VALID:
        painter.setPen(QPen(QColor(theme.doubt_valid), 0.8 * weight))
        painter.drawLines([line.translated(0, -weight), line.translated(0, weight)])
    else:
        pen = QPen(QColor(theme.muted), 1.2 * weight)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setDashPattern([0.01, 2.5])  # round dots
        painter.setPen(pen)
        painter.drawLine(line)


@lru_cache(maxsize=256)
def _wave(width: int, weight: float) -> QPainterPath:
    """A wavy line from the origin to the right."""
    bends = max(2, round(width / (3 * weight)))
    step = width / bends
    path = QPainterPath()
    for bend in range(bends):
        path.quadTo((bend + 0.5) * step, (-1) ** bend * 2 * weight, (bend + 1) * step, 0)
    return path
