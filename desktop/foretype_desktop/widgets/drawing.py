"""Helpers for widgets that paint themselves."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

SMALLEST = 0.55  # a long word shrinks to this share of its size before it is cut short
STEP = 0.07  # widths do not follow sizes exactly, so each smaller size is tried


def scaled(font: QFont, scale: float, least: float = 1) -> QFont:
    """A copy of a font in another size, of at least ``least`` points or pixels."""
    result = QFont(font)
    if font.pixelSize() > 0:
        result.setPixelSize(int(max(least, font.pixelSize() * scale)))
    else:
        result.setPointSizeF(max(least, font.pointSizeF() * scale))
    return result


def blend(colour: str, other: str, share: float) -> QColor:
    """``colour`` with a share of ``other`` in it."""
    first, second = QColor(colour), QColor(other)
    return QColor.fromRgbF(
        first.redF() + share * (second.redF() - first.redF()),
        first.greenF() + share * (second.greenF() - first.greenF()),
        first.blueF() + share * (second.blueF() - first.blueF()),
    )


def draw_fitted(painter: QPainter, box: QRectF, text: str, font: QFont, colour: QColor) -> None:
    """Centre a line of text in a box, smaller if it does not fit.

    What is still too long loses its middle, for it is the ending that tells long words apart.
    """
    fitted, scale = font, 1.0
    while QFontMetricsF(fitted).horizontalAdvance(text) > box.width():
        if (scale := scale - STEP) < SMALLEST:
            text = QFontMetricsF(fitted).elidedText(text, Qt.TextElideMode.ElideMiddle, box.width())
            break
        fitted = scaled(font, scale)
    painter.setFont(fitted)
    painter.setPen(colour)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
