"""How a document looks on paper. Word, the PDF and the printer share it."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QLocale
from PySide6.QtGui import QPageSize

from foretype.base.settings import Settings

HEADING_SIZES = (1.6, 1.35, 1.15, 1.0, 1.0, 1.0)  # as shares of the text's size
LIST_INDENT = 2.5  # for each level of a list, in the text's size; "10." fits in it

Report = Callable[[float], None]  # is told what share of the work is done


@dataclass(frozen=True, slots=True)
class Style:
    """The zoom, and the extra spacing that helps to read a screen, have no part in it."""

    font: str  # "" if the user has chosen none
    size: int  # points
    line_spacing: int  # percent
    paper: QPageSize
    language: str  # such as "en-GB", for the spelling check of whoever opens the file

    @classmethod
    def of(cls, settings: Settings, language: str) -> "Style":
        """The user's style for text in the language with this code."""
        is_american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        paper = QPageSize(QPageSize.PageSizeId.Letter if is_american else QPageSize.PageSizeId.A4)
        if language == "en":
            language = "en-GB" if settings.spelling == "british" else "en-US"
        return cls(settings.font, settings.print_size, settings.print_line_spacing, paper, language)
