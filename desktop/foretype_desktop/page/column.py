"""A plain text widget that sets its text in a centred column."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QDropEvent,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QMouseEvent,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QPlainTextEdit, QTextEdit, QWidget

from foretype.base.settings import Settings
from foretype_desktop.page.line_spacing import SpacedLayout
from foretype_desktop.widgets.fonts import SHIPPED, load_shipped_font
from foretype_desktop.widgets.theme import Theme

COLUMN = 70  # characters in a line; typographers advise 45 to 75
MARGIN = 24  # pixels above the text, and at least as many beside it
TAB = 4  # digits' widths
LARGEST_MENU = 24  # points; a menu in larger type would not fit on a screen

_SAMPLE = "the quick brown fox jumps over the lazy dog "


def page_font(settings: Settings) -> QFont:
    """The font of the text and the chips."""
    if settings.font == SHIPPED:
        load_shipped_font()
    font = QFont(settings.font) if settings.font else QApplication.font()
    font.setPointSize(settings.font_size)
    percent = QFontInfo(font).pixelSize() / 100
    if settings.letter_spacing:  # even a spacing of 0 would turn ligatures off
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, settings.letter_spacing * percent)
    font.setWordSpacing(settings.word_spacing * percent)
    return font


class Column(QPlainTextEdit):
    """Keeps lines to a length that is easy to read, however wide the window is."""

    reshaped = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        document = QTextDocument(self)
        self._layout = SpacedLayout(document)
        document.setDocumentLayout(self._layout)
        self.setDocument(document)
        self.column_width = 0  # in pixels, where the window is wide enough
        self._page_colour = ""
        self._highlights: dict[str, list[QTextEdit.ExtraSelection]] = {}
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCursorWidth(2)
        # Queued, it comes after Qt's own scrolling and before the painting.
        self.cursorPositionChanged.connect(self._finish_scroll, Qt.ConnectionType.QueuedConnection)

    def apply_theme(self, font: QFont, theme: Theme) -> None:
        """Take a font and colours. Each makes Qt lay out the text anew, so only if they differ."""
        self._page_colour = theme.page
        style = (
            f"QPlainTextEdit {{ border: none; border-radius: 0; padding: 0;"
            f" background: {theme.page}; color: {theme.text};"
            f" selection-background-color: {theme.selection}; selection-color: {theme.text}; }}"
        )
        if style != self.styleSheet():
            self.setStyleSheet(style)
        if font != self.font():
            self.setFont(font)
        metrics = QFontMetricsF(font)
        self.setTabStopDistance(TAB * metrics.horizontalAdvance("0"))
        self.column_width = round(COLUMN * metrics.horizontalAdvance(_SAMPLE) / len(_SAMPLE))
        self._centre()

    @property
    def line_gap(self) -> int:
        """The pixels between one line and the next."""
        return self._layout.gap

    def set_line_spacing(self, percent: int) -> None:
        """Space the lines by a share of the font's own line height."""
        self._layout.set_gap(round(self.fontMetrics().height() * (percent - 100) / 100))

    def cursorForPosition(self, point: QPoint) -> QTextCursor:  # noqa: N802 (Qt's name)
        return super().cursorForPosition(self._on_a_line(point))

    def ensureCursorVisible(self) -> None:  # noqa: N802 (Qt's name)
        super().ensureCursorVisible()
        self._finish_scroll()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(self._moved_onto_a_line(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(self._moved_onto_a_line(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(self._moved_onto_a_line(event) if event.buttons() else event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(self._moved_onto_a_line(event))

    def dropEvent(self, event: QDropEvent) -> None:
        point = QPointF(self._on_a_line(event.position().toPoint()))
        actions, data = event.possibleActions(), event.mimeData()
        moved = QDropEvent(point, actions, data, event.buttons(), event.modifiers())
        moved.setDropAction(event.dropAction())
        super().dropEvent(moved)
        event.setDropAction(moved.dropAction())
        event.setAccepted(moved.isAccepted())

    def new_menu(self) -> QMenu:
        """A menu for words of the text, in its font and on its tint. It is deleted when closed."""
        menu = QMenu(self.window())  # as the editor's child, it would take all of its style
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setStyleSheet(f"QMenu {{ background: {self._page_colour}; }}")
        font = self.font()
        font.setPointSizeF(min(font.pointSizeF(), LARGEST_MENU))
        menu.setFont(font)
        return menu

    def highlight(self, purpose: str, selections: list[QTextEdit.ExtraSelection]) -> None:
        """Set the highlights that serve one purpose, and leave the others."""
        self._highlights[purpose] = selections
        self.setExtraSelections([each for some in self._highlights.values() for each in some])

    def range_in(self, area: QRect | None = None) -> tuple[int, int]:
        """The positions on the lines that cross an area of the viewport, or on all that show."""
        whole = self.viewport().rect()
        area = whole if area is None else area
        corners = (QPoint(x, y) for x in (0, whole.width()) for y in (area.top(), area.bottom()))
        found = [self.cursorForPosition(corner).position() for corner in corners]
        return min(found), max(found)

    def scroll_to(self, position: int) -> None:
        """Bring a position into view, and leave the caret where it is."""
        cursor = self.textCursor()
        cursor.setPosition(position)
        if not self.viewport().rect().contains(self.cursorRect(cursor)):
            block = cursor.block()
            line = block.layout().lineForTextPosition(cursor.positionInBlock())
            within = line.lineNumber() if line.isValid() else 0
            self.verticalScrollBar().setValue(block.firstLineNumber() + within - 1)

    def sizeHint(self) -> QSize:
        """A low height, so that a new bar takes room from the text, and moves no on-screen key.

        While a notice's wrapped label shows, Qt's layouts use this height as the minimum.
        """
        return QSize(super().sizeHint().width(), self.minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._centre()
        caret = self.cursorRect()
        super().resizeEvent(event)
        if event.size().height() <= caret.bottom() <= event.oldSize().height():
            self.ensureCursorVisible()  # a notice or the keyboard has come over it
        self.reshaped.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent):  # over the margins, which Qt treats as a dead frame
            self.wheelEvent(event)
            return event.isAccepted()
        return super().event(event)

    def _finish_scroll(self) -> None:
        """Qt does not count the gap above the top line, so it may scroll one line too few."""
        if 0 < self.cursorRect().bottom() - self.viewport().rect().bottom() <= self.line_gap + 1:
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + 1)

    def _on_a_line(self, point: QPoint) -> QPoint:
        """Move a point in a gap to the nearer line. Qt would take it for the start of a line."""
        half = QPoint(0, self.line_gap // 2)
        block = super().cursorForPosition(point + half).block()
        top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
        layout = block.layout()
        for number in range(layout.lineCount()):
            line = layout.lineAt(number).rect().translated(0, top)
            if point.y() + half.y() < line.bottom() + self.line_gap:
                return QPoint(point.x(), round(line.center().y()))
        return point

    def _moved_onto_a_line(self, event: QMouseEvent) -> QMouseEvent:
        point = event.position().toPoint()
        moved = self._on_a_line(point)
        if not 0 <= point.y() < self.viewport().height() and self.viewport().rect().contains(moved):
            return event  # a drag beyond the edge must stay there, to scroll the text
        return QMouseEvent(
            event.type(),
            QPointF(moved),
            event.globalPosition(),
            event.button(),
            event.buttons(),
            event.modifiers(),
            event.pointingDevice(),
        )

    def _centre(self) -> None:
        # The scroll bar takes its room from the margin, so that no line moves when it appears.
        bar = self.verticalScrollBar()
        side = max(MARGIN, (self.width() - self.column_width) // 2)
        odd_pixel = (self.width() - self.column_width) % 2 if side > MARGIN else 0
        left = side + odd_pixel
        right = max(0, side - (bar.width() if bar.isVisibleTo(self) else 0))
        margins = self.viewportMargins()
        if (left, right) != (margins.left(), margins.right()):
            self.setViewportMargins(left, MARGIN, right, 0)
