"""The user's choices. There are few, because the defaults are meant to be right."""

import locale
import os
import plistlib
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from foretype.base.paths import config_folder, data_folder
from foretype.base.stored import Stored, UnreadableError
from foretype.base.suggestion import CHIP_COUNTS, CHIPS, FindingKind

Autocorrect = Literal["fix", "offer", "off"]
KeyOrder = Literal["layout", "alphabetical"]
Spelling = Literal["american", "british"]
ThemeName = Literal["system", "light", "dark"]
Tint = Literal["none", "cream", "peach", "rose", "green", "blue", "grey"]

FONT_SIZES = range(8, 73)  # points
LETTER_SPACINGS = range(51)  # extra space, in percent of the font's size
WORD_SPACINGS = range(101)  # likewise
LINE_SPACINGS = range(100, 301)  # in percent of the font's own line height
DWELL_TIMES = range(300, 5001)  # milliseconds
SCAN_TIMES = range(300, 10_001)  # milliseconds
SPEECH_RATES = range(-10, 11)  # from the voice's slowest to its fastest

# Qt's portable key names. On macOS Option types characters, and Qt calls the Control key "Meta".
_MODIFIER = "Meta" if sys.platform == "darwin" else "Alt"
_DIGIT_KEYS = tuple(f"{_MODIFIER}+{digit + 1}" for digit in range(CHIP_COUNTS[-1]))
CHIP_KEYS = _DIGIT_KEYS[:CHIPS]

AUTOMATIC = "auto"  # the value of ``boost`` until the user has chosen one

# Format 1 stored every value. One that equals its default there was not the user's choice.
_DEFAULTS_OF_FORMAT_1 = {
    **dict.fromkeys(("meaningful", "private", "capitalise", "chips_follow_caret"), False),
    **dict.fromkeys(("speak_chips", "speak_words", "speak_sentences"), False),
    **dict.fromkeys(("chips_explained", "boost_offered"), False),
    **dict.fromkeys(("blocklist", "backspace_restores"), True),
    "model": None,
    "topics": (),
    "autocorrect": "fix",
    "chip_keys": _DIGIT_KEYS[:3],
    "theme": "system",
    "tint": "none",
    "font": "",
    "font_size": 14,
    "geometry": "",
    "letter_spacing": 0,
    "word_spacing": 0,
}

# Where English is written as in Britain: as POSIX locales name the country, and as Windows does.
_BRITISH_REGIONS = (
    *("GB", "IE", "AU", "NZ", "ZA", "IN", "SG", "HK", "NG", "KE"),
    *("United Kingdom", "Ireland", "Australia", "New Zealand", "South Africa", "India"),
)


def spelling_of_locale() -> Spelling:
    """The spelling that the user's region suggests."""
    region = _locale_name().partition("_")[2]
    return "british" if region in _BRITISH_REGIONS else "american"


def language_of_locale() -> str:
    """The code of the system's language, such as "es"; "" if it names none."""
    name = _locale_name().partition("_")[0].partition("-")[0]  # on Windows, such as "Spanish"
    code, separator, _ = locale.normalize(name).partition("_")
    return code if separator else ""


def _locale_name() -> str:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or _system_locale()
    return name.partition(".")[0].partition("@")[0]


def _system_locale() -> str:
    if sys.platform == "darwin":  # Finder gives a program no locale
        preferences = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
        with suppress(OSError, ValueError):
            return str(plistlib.loads(preferences.read_bytes()).get("AppleLocale"))
    return locale.setlocale(locale.LC_CTYPE)


@dataclass(frozen=True)
class Settings(Stored):
    """Everything that the user can choose."""

    FORMAT: ClassVar[int] = 2

    # Prediction
    model: str | None = None  # a path; None is the shipped English model
    topics: tuple[str, ...] = ()  # paths of the topic models that are switched on
    # The ticked languages' codes; a document starts in the first. With none, they are the main
    # model's language and the system's.
    languages: tuple[str, ...] = ()
    boost: str | None = AUTOMATIC  # a size or a folder; None is off
    meaningful: bool = False  # stop words, such as "the", are not suggested
    blocklist: bool = True
    spelling: Spelling = field(default_factory=spelling_of_locale)
    private: bool = False
    sentences: bool = False  # whole sentences are stored; turning this off deletes them

    # Typing
    autocorrect: Autocorrect = "fix"
    backspace_restores: bool = True
    capitalise: bool = False
    check_grammar: bool = True
    check_punctuation: bool = True
    chips: Annotated[int, CHIP_COUNTS] = CHIPS
    chip_keys: Annotated[tuple[str, ...], CHIP_COUNTS] = CHIP_KEYS
    chips_follow_caret: bool = False
    grey_text: bool = True

    # Writing by pointer
    keyboard: bool = False  # the on-screen one is shown
    key_order: KeyOrder = "layout"
    dwell: bool = False  # resting the pointer on something presses it
    dwell_time: Annotated[int, DWELL_TIMES] = 1000
    switch: bool = False  # a frame moves from target to target, and one switch presses
    scan_time: Annotated[int, SCAN_TIMES] = 1200  # how long the frame stays on each

    # The page
    theme: ThemeName = "system"
    tint: Tint = "none"
    font: str = ""  # a family; empty is the system's
    font_size: Annotated[int, FONT_SIZES] = 14
    letter_spacing: Annotated[int, LETTER_SPACINGS] = 0
    word_spacing: Annotated[int, WORD_SPACINGS] = 0
    line_spacing: Annotated[int, LINE_SPACINGS] = 130
    toolbar: bool = True

    # Printing and exporting
    print_size: Annotated[int, FONT_SIZES] = 12
    print_line_spacing: Annotated[int, LINE_SPACINGS] = 130

    # Reading aloud
    speak_chips: bool = False
    speak_words: bool = False
    speak_sentences: bool = False
    voice: str = ""  # its name; empty is the system's
    speech_rate: Annotated[int, SPEECH_RATES] = 0

    # The input method
    learn_elsewhere: bool = False  # from what is typed in other programs
    input_method_key: str = "Alt+0"  # turns it off and on
    programs_on: tuple[str, ...] = ()  # where the user has turned it on, by IBus's names
    programs_off: tuple[str, ...] = ()
    programs_holding: tuple[str, ...] = ()  # where words are held back, so that they can be fixed
    programs_tab: tuple[str, ...] = ()  # where Tab accepts the best chip

    # What the editor remembers without being asked
    chips_explained: bool = False
    boost_offered: bool = False
    sentences_offered: bool = False
    languages_offered: tuple[str, ...] = ()
    geometry: str = ""  # Qt's record of the window, in hexadecimal
    compact: bool = False  # the window is small, and stays on top
    compact_geometry: str = ""

    @property
    def keys_of_chips(self) -> tuple[str, ...]:
        """The key that accepts each chip. Those past ``chip_keys`` keep their digit."""
        return (self.chip_keys + _DIGIT_KEYS[len(self.chip_keys) :])[: self.chips]

    @property
    def for_proofreading(self) -> tuple[object, ...]:
        """The settings that underlines depend on. A change to any other leaves them as they are."""
        return self.autocorrect, self.blocklist, self.spelling, self.unchecked

    @property
    def unchecked(self) -> frozenset[FindingKind]:
        """The kinds of mistake that the user has switched off."""
        switches = {
            FindingKind.GRAMMAR: self.check_grammar,
            FindingKind.PUNCTUATION: self.check_punctuation,
        }
        return frozenset(kind for kind, is_on in switches.items() if not is_on)

    @property
    def by_pointer(self) -> bool:
        """Whether the user writes with a pointer or a switch, and so needs large targets."""
        return self.keyboard or self.dwell or self.switch

    @classmethod
    def path(cls) -> Path:
        return config_folder() / "settings.json"

    @classmethod
    def _read(cls) -> dict[str, Any]:
        stored = super()._read()
        if not isinstance(stored.get("private", False), bool):  # the default would be to learn
            raise UnreadableError(f'In {cls.path()}, "private" is neither true nor false.')
        if (system := language_of_locale()) not in ("", "en") and not cls.path().exists():
            stored["languages"] = (system, "en")  # a new user's documents start in their language
        return stored

    @classmethod
    def _migrated(cls, stored: dict[str, Any]) -> dict[str, Any]:
        defaults = dict(_DEFAULTS_OF_FORMAT_1)
        if not any(data_folder().glob("boost/*/manifest.json")):
            defaults["boost"] = None  # with no boost on disk, it cannot have been turned off
        return {k: v for k, v in stored.items() if k not in defaults or v != defaults[k]}
