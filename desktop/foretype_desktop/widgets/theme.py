"""The editor's colours. Text meets WCAG AA on every fill that it is drawn on."""

from dataclasses import dataclass, replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from foretype.base.settings import Settings, Tint

TARGET = 44  # pixels; WCAG's least size for what a pointer must hit
NO_DWELL = "noDwell"  # a widget with this property is left to a real click


@dataclass(frozen=True)
class Theme:
    """Colours as ``#rrggbb``."""

    dark: bool
    window: str  # bars and dialogs
    page: str
    text: str
    muted: str  # hints and grey text
    border: str  # hairlines that carry no meaning
    outline: str  # the edges of controls
    accent: str  # as text, or as a fill under on_accent
    on_accent: str
    chip: str  # the fill of buttons, fields and menus
    chip_best: str  # the fill of the highlighted chip
    doubt: str  # the underline of a slip
    doubt_valid: str  # the underline of a real word that is probably the wrong one
    selection: str
    found: str  # behind the matches of a search


LIGHT = Theme(
    dark=False,
    window="#f4f2ee",
    page="#fdfcfa",
    text="#23262b",
    muted="#5d6169",
    border="#dfdbd3",
    outline="#82817d",
    accent="#1c5fb0",
    on_accent="#ffffff",
    chip="#ffffff",
    chip_best="#e3edfa",
    doubt="#bd2c22",
    doubt_valid="#1c5fb0",
    selection="#c3dafa",
    found="#fbe49b",
)

DARK = Theme(
    dark=True,
    window="#1a1c20",
    page="#212429",
    text="#e6e4df",
    muted="#a8adb6",
    border="#353941",
    outline="#7d838e",
    accent="#8dbcf7",
    on_accent="#10213a",
    chip="#2c3037",
    chip_best="#283c57",
    doubt="#ff8f85",
    doubt_valid="#8dbcf7",
    selection="#31507a",
    found="#61501a",
)

# The page's colour in the light theme and in the dark one.
TINTS: dict[Tint, tuple[str, str]] = {
    "none": (LIGHT.page, DARK.page),
    "cream": ("#fbf3dc", "#2a271e"),
    "peach": ("#fce8d8", "#2e251f"),
    "rose": ("#fbe7eb", "#2e2227"),
    "green": ("#e5f2e1", "#1f2a23"),
    "blue": ("#e2eefa", "#1d2733"),
    "grey": ("#e9e9e9", "#2c2c2c"),
}


def theme_for(settings: Settings) -> Theme:
    """The chosen theme, or the system's, with the chosen page tint."""
    if settings.theme == "system":
        dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    else:
        dark = settings.theme == "dark"
    return replace(DARK if dark else LIGHT, page=TINTS[settings.tint][dark])
