"""Shows how long the pointer has yet to rest."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from foretype_desktop.access.targets import Target
from foretype_desktop.widgets.theme import Theme

LARGEST = 64  # pixels across
FULL_TURN = 360 * 16  # Qt counts sixteenths of a degree


class Countdown(QWidget):
    """A disc that fills like a clock. It is in the target's middle, where it draws the eyes."""

    def __init__(self, target: Target, theme: Theme) -> None:
        window = target.widget.window()
        super().__init__(window)
        self.share = 0.0
        self._colour, self._halo = QColor(theme.accent), QColor(theme.page)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(target.area.translated(target.widget.mapTo(window, self.rect().topLeft())))
        self.show()

    def advance(self, share: float) -> None:
        self.share = share
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = min(self.width() - 8, self.height() - 8, LARGEST)
        disc = QRectF(0, 0, size, size)
        disc.moveCenter(QRectF(self.rect()).center())
        top, swept = FULL_TURN // 4, -round(self.share * FULL_TURN)
        wash = QColor(self._colour)
        wash.setAlphaF(0.25)  # the word beneath stays readable
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(wash)
            painter.drawPie(disc, top, swept)
            for colour, width in ((self._halo, 4), (self._colour, 2)):  # to show on any fill
                painter.setPen(QPen(colour, width))
                painter.drawArc(disc, top, swept)
