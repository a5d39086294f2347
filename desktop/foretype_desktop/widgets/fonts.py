"""The easy-to-read font that ships with Foretype."""

from functools import cache

from PySide6.QtGui import QFontDatabase

import foretype_resources

SHIPPED = "Atkinson Hyperlegible"


@cache
def load_shipped_font() -> None:
    for file in (foretype_resources.FOLDER / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(file))
