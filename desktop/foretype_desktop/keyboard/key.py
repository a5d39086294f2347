"""One key of the on-screen keyboard."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from foretype_desktop.keyboard.layout import KeyCap
from foretype_desktop.widgets.drawing import blend, draw_fitted
from foretype_desktop.widgets.messages import literal
from foretype_desktop.widgets.theme import TARGET, Theme
from foretype_desktop.widgets.tremor import TremorGuard

GAP = 2  # pixels of a key's edge that are not drawn, but still press it
LETTER_SIZE, WORD_SIZE, CORNER_SIZE = 0.48, 0.29, 0.25  # in heights of a key
SMALLEST_FACE = 38  # pixels; a shorter key has the letters of one that is this high
FAINTEST = 0.6  # of the full tint, for a key that is barely likely
REPEAT_DELAY, REPEAT_INTERVAL = 700, 150  # milliseconds; slow, for a hand that is slow to let go

_FACES = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Symbols": "+ = é"}
_REPEATING = ("Backspace", "Left", "Right", "Up", "Down")


class KeyButton(QAbstractButton):
    """Never takes the focus. A likely key is tinted, and bold for those who see no tint."""

    def __init__(self, cap: KeyCap, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.cap = cap
        self.theme = theme
        self.face = ""
        self.likelihood = 0.0
        self.lit = False  # a modifier that is on
        self._corner = ""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAutoRepeat(cap.command in _REPEATING)
        self.setAutoRepeatDelay(REPEAT_DELAY)
        self.setAutoRepeatInterval(REPEAT_INTERVAL)
        TremorGuard(self, may_double=True)

    def present(self, text: str, lit: bool, shifted: str = "") -> None:
        """Show what it types or does now, and in its corner what Shift would make of that."""
        look = _FACES.get(text, text), lit, shifted
        if look == (self.face, self.lit, self._corner):  # painting all keys takes 12 ms
            return
        self.face, self.lit, self._corner = look
        self.setText(literal(text))
        self.setAccessibleName(f"{text}, on" if lit else text)
        self.update()

    def set_likelihood(self, share: float) -> None:
        if share != self.likelihood:
            self.likelihood = share
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(TARGET * self.cap.width, TARGET)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.theme
        box = QRectF(self.rect()).adjusted(GAP + 0.5, GAP + 0.5, -GAP - 0.5, -GAP - 0.5)
        size = min(max(self.height(), SMALLEST_FACE), self.width() / self.cap.width * 1.15)
        fill, ink = self._colours()
        pointed = (self.underMouse() and self.isEnabled()) or self.isDown() or self.lit
        font = QFont(self.font())
        font.setBold(bool(self.likelihood))
        font.setPixelSize(round(size * (LETTER_SIZE if len(self.face) == 1 else WORD_SIZE)))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            quiet = blend(theme.border, theme.outline, 0.5)
            painter.setPen(QPen(QColor(theme.accent) if pointed else quiet, 1))
            painter.setBrush(fill)
            painter.drawRoundedRect(box, size / 7, size / 7)
            draw_fitted(painter, box.adjusted(2, 0, -2, 0), self.face, font, ink)
            if self._corner and not self.isDown():
                font.setPixelSize(round(size * CORNER_SIZE))
                painter.setFont(font)
                painter.setPen(QColor(theme.muted))
                corner = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight
                painter.drawText(box.adjusted(0, 1, -size / 10, 0), corner, self._corner)

    def _colours(self) -> tuple[QColor, QColor]:
        """Of the fill and the face."""
        theme = self.theme
        if not self.isEnabled():
            return QColor(theme.window), blend(theme.window, theme.outline, 0.5)
        if self.isDown() or self.lit:
            return QColor(theme.accent), QColor(theme.on_accent)
        if self.likelihood:
            tint = FAINTEST + (1 - FAINTEST) * self.likelihood
            return blend(theme.page, theme.selection, tint), QColor(theme.text)
        types = self.cap.plain or self.cap.command == "Space"
        return QColor(theme.page if types else theme.window), QColor(theme.text)
