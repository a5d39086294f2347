"""The frame that shows what a switch would press."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from foretype_desktop.widgets.theme import Theme

THICKNESS = 4  # pixels
RADIUS = 8


class ScanFrame(QWidget):
    """It has the text's colour, so that it is never taken for the highlighted chip's border."""

    def __init__(self, window: QWidget, theme: Theme) -> None:
        super().__init__(window)
        self._colour, self._halo = QColor(theme.text), QColor(theme.page)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def surround(self, on_screen: QRect) -> None:
        window, margin = self.window(), THICKNESS // 2
        area = QRect(window.mapFromGlobal(on_screen.topLeft()), on_screen.size())
        self.setGeometry(area.adjusted(-margin, -margin, margin, margin) & window.rect())
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # The halo lies just inside the frame, which then shows on a filled chip too.
            for colour, inset in ((self._halo, THICKNESS / 2 + 1), (self._colour, THICKNESS / 2)):
                painter.setPen(QPen(colour, THICKNESS))
                box = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
                painter.drawRoundedRect(box, RADIUS, RADIUS)
