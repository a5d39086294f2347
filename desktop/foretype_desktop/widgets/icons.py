"""Lucide's icons, in a theme's colour. Only the few that are used ship, so they load at once."""

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QIcon, QImageReader, QPixmap

import foretype_resources

SIZE = 20  # pixels
_SCALES = (1, 2, 3)  # of the screen


def icon(name: str, colour: str) -> QIcon:
    """The icon with this name in Lucide's set."""
    drawing = (foretype_resources.FOLDER / "icons" / f"{name}.svg").read_bytes()
    result = QIcon()
    for scale in _SCALES:
        source = QBuffer()
        source.setData(drawing.replace(b"currentColor", colour.encode()))
        reader = QImageReader(source, b"svg")
        reader.setScaledSize(QSize(SIZE, SIZE) * scale)
        result.addPixmap(QPixmap.fromImage(reader.read()))
    return result
