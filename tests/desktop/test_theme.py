import pytest
from PySide6.QtGui import QColor

from foretype.base.settings import Settings
from foretype_desktop.widgets.theme import TINTS, theme_for

FILLS = ("window", "page", "chip", "chip_best")
# WCAG 2 AA: 4.5 to 1 for text, 3 to 1 for the parts of controls and for marks.
PAIRS = [
    *((ink, fill, 4.5) for ink in ("text", "muted", "accent") for fill in FILLS),
    ("text", "selection", 4.5),
    ("text", "found", 4.5),
    ("on_accent", "accent", 4.5),
    *(("outline", fill, 3) for fill in ("window", "page", "chip")),
    ("doubt", "page", 3),
    ("doubt_valid", "page", 3),
]


def luminance(name):
    channels = QColor(name).getRgbF()[:3]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_measure_agrees_with_known_values():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("name", ["light", "dark"])
@pytest.mark.parametrize("tint", TINTS)
def test_contrast_meets_wcag_aa(name, tint):
    theme = theme_for(Settings(theme=name, tint=tint))
    weak = [
        (ink, fill)
        for ink, fill, least in PAIRS
        if contrast(getattr(theme, ink), getattr(theme, fill)) < least
    ]
    assert not weak
