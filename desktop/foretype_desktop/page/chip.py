"""The buttons of the chip bar. They are painted by hand, so a word is never read as markup."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QEnterEvent,
    QFocusEvent,
    QFont,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractButton, QApplication, QSizePolicy, QWidget

from foretype.session import Chip
from foretype_desktop.widgets.drawing import draw_fitted, scaled
from foretype_desktop.widgets.theme import TARGET, Theme
from foretype_desktop.widgets.tremor import TremorGuard

WORD_SCALE = 1.15  # of the text's size
SLIM_SCALE = 0.92  # likewise, for a chip that must fit on one of the text's lines
HINT_SCALE = 0.6
KEEP_SCALE = 0.7
WIDTH = 6  # of a chip that is not stretched, in heights of its word
SLIM_WIDTHS = 3.5, 12  # the least, so that short words move no neighbour, and the most
BETWEEN_HINTS = "  ·  "


class Pad(QAbstractButton):
    """A rounded button with a word, and the keys that press it.

    The keys are named beneath the word. A ``slim`` button is as wide as its word, with one key
    beside it.
    """

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.word = ""
        self.hints: list[str] = []  # the most useful first
        self.slim = False
        self.least_height = 0
        self._theme = theme
        self._word_font = self._hint_font = self.font()
        self._line = 0  # the height of a line of the text
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the focus in the text
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        TremorGuard(self)

    def apply_theme(self, font: QFont, theme: Theme) -> None:
        """Follow the text's font, and take colours."""
        self._theme = theme
        self._line = round(QFontMetricsF(font).height())
        self._word_font = scaled(font, SLIM_SCALE if self.slim else WORD_SCALE)
        self._hint_font = QApplication.font()
        self._hint_font.setPointSizeF(scaled(font, HINT_SCALE, least=8).pointSizeF())
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        word, hint = QFontMetricsF(self._font(bold=True)), QFontMetricsF(self._hint_font)
        if not self.slim:
            height = round(1.5 * word.height() + hint.height())
            return QSize(round(WIDTH * word.height()), max(self.least_height, height))
        width = word.horizontalAdvance(self.word) + self._slim_hint_width() + self._line
        least, most = (self._line * each for each in SLIM_WIDTHS)
        return QSize(round(min(max(least, width), most)), max(self.least_height, self._line + 4))

    def minimumSizeHint(self) -> QSize:
        return QSize(TARGET, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, edge, ink, hint_ink = map(QColor, self._colours())
        if self.isEnabled() and (self.isDown() or self.underMouse()):
            edge = QColor(self._theme.accent)
        thick = 2 if (self._stands_out() and not self.slim) or self.isDown() else 1
        radius, margin = self.height() / 5.5, 1 if self.slim else 3
        box = QRectF(self.rect()).adjusted(margin, margin, -margin, -margin)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(edge, thick))
            painter.setBrush(fill)
            inset = thick / 2
            painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)
            if self.hasFocus():
                painter.setPen(QPen(QColor(self._theme.text), 2, Qt.PenStyle.DotLine))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                ring = QRectF(self.rect()).adjusted(1, 1, -1, -1)
                painter.drawRoundedRect(ring, radius + margin - 1, radius + margin - 1)
            word_box, hint_box, hint = self._lay_out(box.adjusted(radius / 2, 0, -radius / 2, 0))
            draw_fitted(painter, word_box, self.word, self._font(self._stands_out()), ink)
            draw_fitted(painter, hint_box, hint, self._hint_font, hint_ink)

    def _lay_out(self, box: QRectF) -> tuple[QRectF, QRectF, str]:
        """The places of the word and the hint, and as much of the hint as there is room for."""
        if self.slim:
            beside = self._slim_hint_width()
            hint_box = box.adjusted(box.width() - beside - 2, 0, -2, 0)
            return box.adjusted(0, 0, -beside, 0), hint_box, "".join(self.hints[:1])
        metrics, hints = QFontMetricsF(self._hint_font), list(self.hints)
        while hints[1:] and metrics.horizontalAdvance(BETWEEN_HINTS.join(hints)) > box.width():
            hints.pop()
        box = box.adjusted(0, self.height() / 22, 0, -self.height() / 16)
        hint_box = box.adjusted(0, box.height() - metrics.height(), 0, 0)
        return box.adjusted(0, 0, 0, -0.85 * metrics.height()), hint_box, BETWEEN_HINTS.join(hints)

    def _slim_hint_width(self) -> float:
        return QFontMetricsF(self._hint_font).horizontalAdvance("".join(self.hints[:1])) + 2

    def _font(self, bold: bool) -> QFont:
        font = QFont(self._word_font)
        font.setBold(bold)
        return font

    def _stands_out(self) -> bool:
        return False

    def _colours(self) -> tuple[str, str, str, str]:
        """The colours of the fill, the edge, the word and the hint."""
        theme = self._theme
        return theme.page, theme.outline if self.word else theme.border, theme.text, theme.muted


class KeepButton(Pad):
    """Keeps a word as typed, when a correction is pending."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(theme, parent)
        self.word, self.hints = "Keep", ["Esc"]
        self.setText(self.word)
        self.setAccessibleName("Keep the word as typed")

    def apply_theme(self, font: QFont, theme: Theme) -> None:
        super().apply_theme(font if self.slim else scaled(font, KEEP_SCALE, least=8), theme)

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        return size if self.slim else QSize(round(0.55 * size.width()), size.height())


class ChipButton(Pad):
    """One slot. The best chip is bold; a pending correction is filled and ticked.

    The word is not the button's ``text``: setting that lays out and repaints the whole window.
    """

    noticed = Signal(str)  # it has got the focus, or the pointer is over it

    def __init__(self, slot: int, theme: Theme, parent: QWidget) -> None:
        super().__init__(theme, parent)
        self.slot = slot
        self.chip: Chip | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setAccessibleName(f"Suggestion {slot + 1}")

    def present(self, chip: Chip | None, key: str) -> None:
        """Show a chip, with the keys that accept it: ``key``, and Tab too for the best chip."""
        hints: list[str] = []
        if chip:
            if chip.pending:
                hints.append("✓ Space")
            if chip.restores:
                hints.append("as typed")
            if chip.best:
                hints.append("Tab")
            if key:
                hints.append(key)
        if (chip, hints) == (self.chip, self.hints):
            return
        self.chip, self.hints = chip, hints
        self.word = chip.text.replace("\n", " ↵ ").replace("\t", " ") if chip else ""
        role = "Correction" if chip and chip.pending else "Suggestion"
        self.setAccessibleName(f"{role} {self.slot + 1}: {self.word or 'none'}")
        self.setAccessibleDescription(", ".join(hints).removeprefix("✓ "))
        if self.slim:
            self.updateGeometry()
        self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self._report()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._report()

    def _report(self) -> None:
        if self.chip:
            self.noticed.emit(self.chip.text)

    def _stands_out(self) -> bool:
        return bool(self.chip and self.chip.best)

    def _colours(self) -> tuple[str, str, str, str]:
        theme = self._theme
        if self.chip and self.chip.pending:
            return theme.accent, theme.accent, theme.on_accent, theme.on_accent
        if self._stands_out():
            return theme.chip_best, theme.accent, theme.text, theme.muted
        return super()._colours()
