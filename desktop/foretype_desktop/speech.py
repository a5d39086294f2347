"""Reading aloud with the system's voice: chips, finished words and sentences, or the selection."""

import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QObject

from foretype.app.settings import SPEECH_RATES
from foretype_desktop.page import Page
from foretype_desktop.workspace import Workspace

if TYPE_CHECKING:
    from PySide6.QtTextToSpeech import QTextToSpeech, QVoice

    from foretype_desktop.reading import Reading


_REMEDY = {
    "win32": "Add one in Settings > Time & language > Speech.",
    "darwin": "Add one in System Settings > Accessibility > Spoken Content.",
}.get(
    sys.platform, "Install speech-dispatcher, speech-dispatcher-espeak-ng, libva2 and libva-drm2."
)
NO_VOICE = f"This system has no voice to read aloud with. {_REMEDY}"
# eSpeak has a hundred variants of each voice, named as "English+Adam". These are listed.
_VARIANTS = ("", "female2")


class Speech(QObject):
    """Says what the settings ask for. The speech engine is loaded only when first needed."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self.engine_name = ""  # of Qt's plug-in; empty is the system's
        self.engine: QTextToSpeech | None = None
        self._reading: Reading | None = None
        self._voices: dict[str, QVoice] = {}  # by name; "" is the system's own
        self._missing = False  # said once for what is spoken unasked, and not tried at every word
        window.page_added.connect(self._follow)
        self._follow(window.page)
        window.predictor_changed.connect(self._find_voices)
        window.settings_changed.connect(self._choose_voice)
        window.page_changed.connect(self._stop_reading)

    def has_voice(self) -> bool:
        """Load the engine if need be, and tell whether it can speak."""
        if self.engine is None:
            self.engine = self._load()
            self._missing = self.engine is None
            self._find_voices()
        return self.engine is not None

    def voices(self) -> list[str]:
        """The names of the voices that speak the model's language."""
        return sorted(name for name in self._voices if name and name.partition("+")[2] in _VARIANTS)

    def say(self, text: str) -> None:
        """Read a text that the user has asked to hear, or tell them that there is no voice."""
        if self.has_voice() and self.engine is not None:
            self._stop_reading()
            self.engine.say(text)
        else:
            self._window.notify(NO_VOICE)

    def read_selection(self) -> None:
        """Read the selection, or else the caret's paragraph. While reading, stop."""
        if not self.has_voice() or self.engine is None:
            self._window.notify(NO_VOICE)
        elif self._is_reading():
            self._stop_reading()
        else:
            from foretype_desktop.reading import Reading

            self._reading = Reading(self.engine, self._window)

    def _is_reading(self) -> bool:
        return self._reading is not None and not self._reading.is_over

    def _stop_reading(self) -> None:
        if self._reading is not None:
            self._reading.stop()

    def _follow(self, page: Page) -> None:
        page.chip_focused.connect(self._chip)
        page.word_finished.connect(self._word)
        page.sentence_finished.connect(self._sentence)

    def _chip(self, text: str) -> None:
        if self._window.settings.speak_chips and (engine := self._ready()):
            engine.say(text)

    def _word(self, text: str) -> None:
        if self._window.settings.speak_words and (engine := self._ready()):
            engine.say(text)

    def _sentence(self, text: str) -> None:
        if self._window.settings.speak_sentences and (engine := self._ready()):
            engine.enqueue(text)  # after its last word, where words are read too

    def _ready(self) -> "QTextToSpeech | None":
        """The engine, unless it is in the middle of a reading that the user asked for."""
        if not self._missing and not self.has_voice():
            self._window.notify(NO_VOICE)
        return None if self._is_reading() else self.engine

    def _load(self) -> "QTextToSpeech | None":
        try:
            from PySide6.QtTextToSpeech import QTextToSpeech
        except ImportError:  # it links to system libraries that a small desktop may lack
            return None
        engine = QTextToSpeech(self.engine_name)
        # Qt falls back on the silent engine that it ships for tests.
        silent = engine.engine() == "mock" != self.engine_name
        if silent or engine.state() == QTextToSpeech.State.Error or not engine.availableLocales():
            return None
        return engine

    def _find_voices(self) -> None:
        """List the voices of the model's language, in all its accents, and use one of them."""
        if (engine := self.engine) is None:
            return
        language = QLocale(self._window.engine.predictor.language.code).language()
        usual, self._voices = engine.voice(), {}
        for locale in engine.availableLocales():
            if locale.language() == language:
                engine.setLocale(locale)
                self._voices |= {voice.name(): voice for voice in engine.availableVoices()}
        self._voices[""] = usual if usual.name() in self._voices else engine.voice()
        self._choose_voice()

    def _choose_voice(self) -> None:
        if (engine := self.engine) is None:
            return
        settings = self._window.settings
        voice = self._voices.get(settings.voice, self._voices[""])
        if voice != engine.voice():
            engine.setVoice(voice)
        engine.setRate(settings.speech_rate / SPEECH_RATES[-1])
