"""The buttons of the chip bar. They are painted by hand, so a word is never read as markup."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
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
from foretype_desktop.widgets.messages import literal
from foretype_desktop.widgets.theme import Theme

WORD_SCALE = 1.15  # of the text's size
WIDTH = 5  # of a chip that is not stretched, in heights of its word
HINT_SCALE = 0.6
SMALLEST = 0.7  # a long word shrinks to this share of its size before it is cut short


def scaled(font: QFont, scale: float, least: float = 1) -> QFont:
    """A copy of a font in another size, of at least ``least`` points."""
    result = QFont(font)
    result.setPointSizeF(max(least, font.pointSizeF() * scale))
    return result


class Pad(QAbstractButton):
    """A rounded button with a word, and beneath it the keys that press it."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.word = self.hint = ""
        self._theme = theme
        self._word_font = self._hint_font = self.font()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the focus in the text
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def apply_theme(self, font: QFont, theme: Theme) -> None:
        """Follow the text's font, and take colours."""
        self._theme = theme
        self._word_font = scaled(font, WORD_SCALE)
        self._hint_font = QApplication.font()
        self._hint_font.setPointSizeF(scaled(font, HINT_SCALE, least=8).pointSizeF())
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        word, hint = QFontMetricsF(self._word_font), QFontMetricsF(self._hint_font)
        return QSize(round(WIDTH * word.height()), round(1.5 * word.height() + hint.height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, edge, ink, hint_ink = map(QColor, self._colours())
        if self.isEnabled() and (self.isDown() or self.underMouse()):
            edge = QColor(self._theme.accent)
        thick = 2 if self._stands_out() or self.isDown() else 1
        radius = self.height() / 5.5
        box = QRectF(self.rect()).adjusted(3, 3, -3, -3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(QPen(QColor(self._theme.text), 2, Qt.PenStyle.DotLine))
                painter.drawRoundedRect(box.adjusted(-2, -2, 2, 2), radius + 2, radius + 2)
            painter.setPen(QPen(edge, thick))
            painter.setBrush(fill)
            inset = thick / 2
            painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)
            box.adjust(radius / 2, 0, -radius / 2, -radius / 3)
            below = QFontMetricsF(self._hint_font).height()
            font = QFont(self._word_font)
            font.setBold(self._stands_out())
            _draw(painter, box.adjusted(0, radius / 4, 0, -below * 0.85), self.word, font, ink)
            box.setTop(box.bottom() - below)
            _draw(painter, box, self.hint, self._hint_font, hint_ink)

    def _stands_out(self) -> bool:
        return False

    def _colours(self) -> tuple[str, str, str, str]:
        """Of the fill, the edge, the word and the hint."""
        theme = self._theme
        return theme.chip, theme.outline if self.word else theme.border, theme.text, theme.muted


class KeepButton(Pad):
    """Keeps a word as typed, when a correction is pending."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(theme, parent)
        self.word, self.hint = "Keep", "Esc"
        self.setText(self.word)
        self.setAccessibleName("Keep the word as typed")

    def apply_theme(self, font: QFont, theme: Theme) -> None:
        super().apply_theme(scaled(font, SMALLEST, least=8), theme)

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        return QSize(round(0.65 * size.width()), size.height())


class ChipButton(Pad):
    """One slot. The best chip is bold; a pending correction is filled and ticked."""

    noticed = Signal(str)  # it has got the focus, or the pointer is over it

    def __init__(self, slot: int, theme: Theme, parent: QWidget) -> None:
        super().__init__(theme, parent)
        self.slot = slot
        self.chip: Chip | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setAccessibleName(f"Suggestion {slot + 1}")

    def present(self, chip: Chip | None, key: str) -> None:
        """Show a chip, which ``key`` takes, and Tab too if it is the best one."""
        hints = []
        if chip:
            hints += ["✓ Space"] * chip.pending + ["as typed"] * bool(chip.restores)
            hints += ["Tab"] * chip.best + [key] * bool(key)
        hint = "  ·  ".join(hints)
        if (chip, hint) == (self.chip, self.hint):
            return
        self.chip, self.hint = chip, hint
        self.word = chip.text.replace("\n", " ↵ ").replace("\t", " ") if chip else ""
        self.setText(literal(self.word))
        role = "Correction" if chip and chip.pending else "Suggestion"
        self.setAccessibleName(f"{role} {self.slot + 1}: {self.word or 'none'}")
        self.setAccessibleDescription(", ".join(hints).removeprefix("✓ "))
        self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self._report()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._report()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonDblClick:
            return True  # a double click, or a tremor, takes one chip and not its successor too
        return super().event(event)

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


def _draw(painter: QPainter, box: QRectF, text: str, font: QFont, colour: QColor) -> None:
    """Centre a line of text in a box, smaller and then shorter if it does not fit."""
    width = QFontMetricsF(font).horizontalAdvance(text)
    if width > box.width():
        font = scaled(font, max(SMALLEST, 0.95 * box.width() / width))
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
