"""The settings dialog. Each change takes effect at once."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QIcon, QPixmap
from PySide6.QtWidgets import (
    QPushButton,
    QSizePolicy,
    QTabWidget,
    QWidget,
)

from foretype.base.settings import CHIP_KEYS, FONT_SIZES, LETTER_SPACINGS, WORD_SPACINGS
from foretype.base.suggestion import CHIP_COUNTS
from foretype_desktop.access.switch import STOP_KEY_NAME
from foretype_desktop.dialogs.dialog import Dialog
from foretype_desktop.dialogs.other_programs import add_other_programs
from foretype_desktop.dialogs.settings_form import Form
from foretype_desktop.page.column import page_font
from foretype_desktop.page.keys import key_names
from foretype_desktop.speech import Speech
from foretype_desktop.widgets.fonts import SHIPPED, load_shipped_font
from foretype_desktop.widgets.messages import plain_label
from foretype_desktop.widgets.theme import NO_DWELL, TINTS
from foretype_desktop.workspace import Workspace

# Sets of keys that no menu uses, for either hand and for one finger.
_CHIP_KEYS = (
    CHIP_KEYS,
    ("F1", "F2", "F3"),
    ("Ctrl+1", "Ctrl+2", "Ctrl+3"),
    ("Ctrl+J", "Ctrl+K", "Ctrl+L"),
)
_DWELL_TIMES = (400, 500, 600, 800, 1000, 1200, 1500, 2000, 3000)  # milliseconds
_SCAN_TIMES = (500, 800, 1000, 1200, 1500, 2000, 3000, 5000)  # likewise
_SPEEDS = {-6: "Very slow", -3: "Slow", 0: "Normal", 3: "Fast", 6: "Very fast"}
_LINE_SPACINGS = {100: "Single", 115: "1.15", 130: "1.3", 150: "1.5", 200: "Double"}
_SAMPLE = "Illegible? 1 I l, 0 O, b d p q"  # what readers confuse
_LARGEST_SAMPLE = 20  # points


class SettingsDialog(Dialog):
    """A few short tabs. ``controls`` holds each setting's widget by the setting's name."""

    def __init__(self, window: Workspace, speech: Speech) -> None:
        super().__init__(window, "Settings")
        self._window, self._speech = window, speech
        self.controls: dict[str, QWidget] = {}
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Settings")
        self.tabs.tabBar().setAccessibleName("Groups of settings")
        self.tabs.setUsesScrollButtons(False)
        self._add_typing()
        self._add_chips()
        self._add_pointer()
        self._add_page()
        self._add_printing()
        self._add_speech()
        add_other_programs(self._form("Elsewhere"))
        self.stack(self.tabs)

    def _form(self, title: str) -> Form:
        form = Form(self._window.engine, self.controls)
        self.tabs.addTab(form, title)
        return form

    def _add_typing(self) -> None:
        form = self._form("Typing")
        modes = {"fix": "Correct obvious typos", "offer": "Only suggest", "off": "Off"}
        form.choice("autocorrect", "Autocorrect", modes)
        form.choice("spelling", "Spelling", {"american": "American", "british": "British"})
        form.switch("backspace_restores", "Backspace undoes a correction")
        form.switch("capitalise", "Capitalise each sentence")
        form.switch("check_grammar", "Check grammar")
        form.switch("check_punctuation", "Check punctuation")

    def _add_chips(self) -> None:
        form = self._form("Chips")
        form.choice("chips", "How many", {count: str(count) for count in CHIP_COUNTS})
        places = {False: "In a bar under the page", True: "At the cursor"}
        form.choice("chips_follow_caret", "Where", places)
        sets = (*_CHIP_KEYS, self._window.settings.chip_keys)
        form.choice("chip_keys", "Keys", {keys: key_names(*keys) for keys in sets})
        form.switch("meaningful", "Do not suggest small words, such as “the” and “of”")
        form.switch("blocklist", "Do not suggest offensive words")
        form.switch("grey_text", "Show the likely next words in grey")
        form.switch("sentences", "Remember my sentences (turning this off deletes them)")

    def _add_page(self) -> None:
        form = self._form("Page")
        form.choice("theme", "Theme", {"system": "As the system", "light": "Light", "dark": "Dark"})
        tints = form.choice("tint", "Page tint", {tint: tint.title() for tint in TINTS})
        for index, (light, _dark) in enumerate(TINTS.values()):
            swatch = QPixmap(tints.iconSize())
            swatch.fill(QColor(light))
            tints.setItemIcon(index, QIcon(swatch))
        load_shipped_font()
        families = {"": "As the system", SHIPPED: f"{SHIPPED} (easy to read)"}
        for family in QFontDatabase.families(QFontDatabase.WritingSystem.Latin):
            name = family.partition(" [")[0]  # Qt lists each foundry's, as "Courier [Adobe]"
            families.setdefault(name, name)
        fonts = form.choice("font", "Font", families)
        form.number("font_size", "Size", FONT_SIZES, " pt")
        form.choice("line_spacing", "Line spacing", _LINE_SPACINGS)
        form.number("letter_spacing", "Extra letter spacing", LETTER_SPACINGS, " %")
        form.number("word_spacing", "Extra word spacing", WORD_SPACINGS, " %")

        self.preview = plain_label(_SAMPLE)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.preview.setFixedHeight(round(2.4 * _LARGEST_SAMPLE))
        form.rows.insertRow(0, self.preview)  # on top, where no open list covers it
        listed = [*families, self._window.settings.font]
        fonts.highlighted.connect(lambda index: self._preview(listed[index]))
        self._window.restyled.connect(self._preview)
        self._preview()

    def _add_printing(self) -> None:
        form = self._form("Print")
        form.number("print_size", "Size", FONT_SIZES, " pt")
        form.choice("print_line_spacing", "Line spacing", _LINE_SPACINGS)
        form.note("These are for paper, PDF and Word. They do not change the text on the screen.")

    def _preview(self, family: str | None = None) -> None:
        """Show the page's font, or the one that is pointed at in the list."""
        settings, theme = self._window.settings, self._window.theme
        size = min(settings.font_size, _LARGEST_SAMPLE)
        family = settings.font if family is None else family
        self.preview.setStyleSheet(
            f"background: {theme.page}; border: 1px solid {theme.border}; border-radius: 6px"
        )
        self.preview.setFont(page_font(replace(settings, font=family, font_size=size)))

    def _add_speech(self) -> None:
        form = self._form("Read aloud")
        form.switch("speak_chips", "A chip, when it is pointed at or has the focus")
        form.switch("speak_words", "Each word, as it is finished")
        form.switch("speak_sentences", "Each sentence, as it is finished")
        self.voice = form.note()
        self._speech_form = form
        self._speech.voices_found.connect(self._list_voices)
        self._speech.failed.connect(self.voice.setText)
        self.tabs.currentChanged.connect(self._find_voices)

    def _find_voices(self) -> None:
        """Only when their tab is shown, for it starts the system's service."""
        if self.tabs.currentWidget() is self._speech_form:
            self.voice.setText("Looking for voices…")
            self._speech.find_voices()

    def _list_voices(self, names: list[str]) -> None:
        self.voice.setText(f"{key_names('Ctrl+R')} reads the selection, or the paragraph.")
        if "voice" in self.controls:
            return
        form = self._speech_form
        form.choice("voice", "Voice", {"": "As the system"} | {name: name for name in names})
        form.choice("speech_rate", "Speed", _SPEEDS)
        listen = QPushButton("Listen", autoDefault=False)
        listen.clicked.connect(lambda: self._speech.say("This is how your writing will sound."))
        form.rows.addRow("", listen)

    def _add_pointer(self) -> None:
        form = self._form("Pointer")
        form.switch("keyboard", "Show the on-screen keyboard")
        orders = {"layout": "As on a keyboard", "alphabetical": "In alphabetical order"}
        form.choice("key_order", "Letters", orders)
        dwell = form.switch("dwell", "Dwell: resting the pointer on something presses it")
        dwell.setProperty(NO_DWELL, True)  # or a stray rest could take away a user's only click
        settings = self._window.settings
        form.choice("dwell_time", "Rest for", _in_seconds(*_DWELL_TIMES, settings.dwell_time))
        form.note(
            "Dwell can pause itself, at the window’s bottom right. Only a click turns it off."
        )
        switch = form.switch("switch", "One switch: a frame moves, and the switch presses")
        switch.setProperty(NO_DWELL, True)  # likewise
        form.choice("scan_time", "Move after", _in_seconds(*_SCAN_TIMES, settings.scan_time))
        form.note(f"The switch is Space, Enter or a click. {STOP_KEY_NAME} turns it off.")


def _in_seconds(*milliseconds: int) -> dict[int, str]:
    return {time: f"{time / 1000:.1f} seconds" for time in sorted(milliseconds)}
