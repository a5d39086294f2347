"""The user's choices. There are few, because the defaults are meant to be right."""

import locale
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from foretype.app.paths import config_folder
from foretype.app.stored import Stored

Autocorrect = Literal["fix", "offer", "off"]
Spelling = Literal["american", "british"]
ThemeName = Literal["system", "light", "dark"]
Tint = Literal["none", "cream", "peach", "rose", "green", "blue", "grey"]

FONT_SIZES = range(8, 73)  # points
LETTER_SPACINGS = range(51)  # extra space, in percent of the font's size
WORD_SPACINGS = range(101)  # likewise

# Qt's portable key names. On macOS Option types characters, and Qt calls the Control key "Meta".
_MODIFIER = "Meta" if sys.platform == "darwin" else "Alt"
CHIP_KEYS = (f"{_MODIFIER}+1", f"{_MODIFIER}+2", f"{_MODIFIER}+3")

# Where English is written as in Britain: as POSIX locales name the country, and as Windows does.
_BRITISH_REGIONS = (
    *("GB", "IE", "AU", "NZ", "ZA", "IN", "SG", "HK", "NG", "KE"),
    *("United Kingdom", "Ireland", "Australia", "New Zealand", "South Africa", "India"),
)


def spelling_of_locale() -> Spelling:
    """The spelling that the user's region suggests."""
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.setlocale(locale.LC_CTYPE)
    region = name.partition(".")[0].partition("_")[2]
    return "british" if region in _BRITISH_REGIONS else "american"


@dataclass(frozen=True)
class Settings(Stored):
    """Everything that the user can choose."""

    # Prediction
    model: str | None = None  # a path; None is the shipped English model
    topics: tuple[str, ...] = ()  # paths of the topic models that are switched on
    boost: str | None = None  # "small", "large" or a folder
    meaningful: bool = False
    blocklist: bool = True
    spelling: Spelling = field(default_factory=spelling_of_locale)
    private: bool = False

    # Typing
    autocorrect: Autocorrect = "fix"
    backspace_restores: bool = True
    capitalise: bool = False
    chip_keys: tuple[str, str, str] = CHIP_KEYS
    chips_follow_caret: bool = False

    # The page
    theme: ThemeName = "system"
    tint: Tint = "none"
    font: str = ""  # a family; empty is the system's
    font_size: Annotated[int, FONT_SIZES] = 14
    letter_spacing: Annotated[int, LETTER_SPACINGS] = 0
    word_spacing: Annotated[int, WORD_SPACINGS] = 0

    # Reading aloud
    speak_chips: bool = False
    speak_words: bool = False
    speak_sentences: bool = False

    # What the editor remembers without being asked
    chips_explained: bool = False
    boost_offered: bool = False
    geometry: str = ""  # Qt's record of the window, in hexadecimal

    @classmethod
    def path(cls) -> Path:
        return config_folder() / "settings.json"
