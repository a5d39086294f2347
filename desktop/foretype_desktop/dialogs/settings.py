"""The settings dialog. Each change takes effect at once, so the page itself is the preview."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtGui import QColor, QFontDatabase, QIcon, QKeySequence, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QSpinBox,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from foretype.app.settings import CHIP_KEYS, FONT_SIZES, LETTER_SPACINGS, WORD_SPACINGS
from foretype_desktop.speech import NO_VOICE, Speech
from foretype_desktop.widgets.messages import plain_label
from foretype_desktop.widgets.theme import TINTS
from foretype_desktop.workspace import Workspace

# Sets of keys that no menu uses, for either hand and for one finger.
_CHIP_KEYS = (
    CHIP_KEYS,
    ("F1", "F2", "F3"),
    ("Ctrl+1", "Ctrl+2", "Ctrl+3"),
    ("Ctrl+J", "Ctrl+K", "Ctrl+L"),
)


def key_names(*keys: str | QKeySequence) -> str:
    """Keys as this system writes them."""
    native = QKeySequence.SequenceFormat.NativeText
    return ", ".join(QKeySequence(key).toString(native) for key in keys)


class SettingsDialog(QDialog):
    """Three short tabs. ``controls`` holds each setting's widget by the setting's name."""

    def __init__(self, window: Workspace, speech: Speech) -> None:
        super().__init__(window)
        self.setWindowTitle("Settings")
        self._window, self._speech = window, speech
        self.controls: dict[str, QWidget] = {}
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Settings")
        self.tabs.tabBar().setAccessibleName("Groups of settings")
        self._add_typing()
        self._add_page()
        self._add_speech()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(self.tabs)
        layout.addWidget(buttons)

    def _add_typing(self) -> None:
        form = self._form("Typing")
        modes = {"fix": "Fix when sure", "offer": "Only offer", "off": "Off"}
        self._choice(form, "autocorrect", "Autocorrect", modes)
        self._choice(form, "spelling", "Spelling", {"american": "American", "british": "British"})
        places = {False: "In a bar under the page", True: "At the caret"}
        self._choice(form, "chips_follow_caret", "Chips", places)
        sets = (*_CHIP_KEYS, self._window.settings.chip_keys)
        self._choice(form, "chip_keys", "Chip keys", {keys: key_names(*keys) for keys in sets})
        self._switch(form, "backspace_restores", "Backspace takes a correction back")
        self._switch(form, "capitalise", "Capitalise each sentence")
        self._switch(form, "meaningful", "Offer meaningful words only (no “the”, “of”, “and”)")
        self._switch(form, "blocklist", "Keep offensive words off the chips")

    def _add_page(self) -> None:
        form = self._form("Page")
        themes = {"system": "As the system", "light": "Light", "dark": "Dark"}
        self._choice(form, "theme", "Theme", themes)
        tints = self._choice(form, "tint", "Page tint", {tint: tint.title() for tint in TINTS})
        for index, (light, _dark) in enumerate(TINTS.values()):
            swatch = QPixmap(tints.iconSize())
            swatch.fill(QColor(light))
            tints.setItemIcon(index, QIcon(swatch))
        # Qt lists a family once for each foundry, as "Courier [Adobe]".
        listed = QFontDatabase.families(QFontDatabase.WritingSystem.Latin)
        families = {name: name for name in (family.partition(" [")[0] for family in listed)}
        self._choice(form, "font", "Font", {"": "As the system", **families})
        self._number(form, "font_size", "Size", FONT_SIZES, " pt")
        self._number(form, "letter_spacing", "Extra letter spacing", LETTER_SPACINGS, " %")
        self._number(form, "word_spacing", "Extra word spacing", WORD_SPACINGS, " %")

    def _add_speech(self) -> None:
        form = self._form("Read aloud")
        switches = (
            self._switch(form, "speak_chips", "A chip, when it is pointed at or has the focus"),
            self._switch(form, "speak_words", "Each word, as it is finished"),
            self._switch(form, "speak_sentences", "Each sentence, as it is finished"),
        )
        self.voice = plain_label(muted=True)
        self.voice.setWordWrap(True)
        form.addRow(self.voice)

        def check_voice() -> None:  # only when the tab is shown, for it starts the system's service
            if switches[0].isVisible():
                hint = f"{key_names('Ctrl+R')} reads the selection, or the caret’s paragraph."
                self.voice.setText(hint if self._speech.has_voice() else NO_VOICE)

        self.tabs.currentChanged.connect(check_voice)

    def _form(self, title: str) -> QFormLayout:
        sheet = QWidget()
        self.tabs.addTab(sheet, title)
        form = QFormLayout(sheet, horizontalSpacing=16, verticalSpacing=8)
        form.setContentsMargins(14, 16, 14, 8)
        return form

    def _switch(self, form: QFormLayout, setting: str, text: str) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(getattr(self._window.settings, setting))
        box.toggled.connect(lambda checked: self._change(setting, checked))
        form.addRow(box)
        self.controls[setting] = box
        return box

    def _choice(
        self, form: QFormLayout, setting: str, label: str, choices: Mapping[Any, str]
    ) -> QComboBox:
        values = list(choices)
        current = getattr(self._window.settings, setting)
        box = QComboBox(minimumContentsLength=20)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.addItems(list(choices.values()))
        box.setCurrentIndex(values.index(current) if current in values else 0)
        box.currentIndexChanged.connect(lambda index: self._change(setting, values[index]))
        self._add_row(form, setting, label, box)
        return box

    def _number(self, form: QFormLayout, setting: str, label: str, span: range, unit: str) -> None:
        box = QSpinBox(minimum=span[0], maximum=span[-1], suffix=unit)
        box.setKeyboardTracking(False)
        box.setValue(getattr(self._window.settings, setting))
        box.valueChanged.connect(lambda value: self._change(setting, value))
        self._add_row(form, setting, label, box)

    def _add_row(self, form: QFormLayout, setting: str, label: str, control: QWidget) -> None:
        control.setAccessibleName(label)
        form.addRow(label, control)
        self.controls[setting] = control

    def _change(self, setting: str, value: object) -> None:
        self._window.engine.change_settings(**{setting: value})
