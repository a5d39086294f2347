"""Reading aloud with the system's voice: chips, finished words and sentences, or the selection."""

import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QObject
from PySide6.QtGui import QTextCursor

from foretype_desktop.page import Page
from foretype_desktop.workspace import Workspace

if TYPE_CHECKING:
    from PySide6.QtTextToSpeech import QTextToSpeech


_REMEDY = {
    "win32": "Add one in Settings > Time & language > Speech.",
    "darwin": "Add one in System Settings > Accessibility > Spoken Content.",
}.get(
    sys.platform, "Install speech-dispatcher, speech-dispatcher-espeak-ng, libva2 and libva-drm2."
)
NO_VOICE = f"This system has no voice to read aloud with. {_REMEDY}"


class Speech(QObject):
    """Says what the settings ask for. The speech engine is loaded only when first needed."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self.engine_name = ""  # of Qt's plug-in; empty is the system's
        self.engine: QTextToSpeech | None = None
        self._missing = False  # said once for what is spoken unasked, and not tried at every word
        window.page_added.connect(self._follow)
        self._follow(window.page)
        window.predictor_changed.connect(self._choose_voice)

    def has_voice(self) -> bool:
        """Load the engine if need be, and tell whether it can speak."""
        if self.engine is None:
            self.engine = self._load()
            self._missing = self.engine is None
            self._choose_voice()
        return self.engine is not None

    def say(self, text: str) -> None:
        """Read a text that the user has asked to hear, or tell them that there is no voice."""
        if self.has_voice() and self.engine is not None:
            self.engine.say(text)
        else:
            self._window.notify(NO_VOICE)

    def read_selection(self) -> None:
        """Read the selection, or else the caret's paragraph. While reading, stop."""
        if not self.has_voice() or self.engine is None:
            self._window.notify(NO_VOICE)
        elif self.engine.state() == self.engine.State.Speaking:
            self.engine.stop()
        else:
            cursor = self._window.page.editor.textCursor()
            if not cursor.hasSelection():
                cursor.select(QTextCursor.SelectionType.BlockUnderCursor)
            self.engine.say(cursor.selectedText().replace("\u2029", "\n").strip())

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
        if not self._missing and not self.has_voice():
            self._window.notify(NO_VOICE)
        return self.engine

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

    def _choose_voice(self) -> None:
        """Speak the model's language, where the system's own voice does not."""
        language = QLocale(self._window.engine.predictor.language.code).language()
        if self.engine is not None and self.engine.locale().language() != language:
            fitting = [
                each for each in self.engine.availableLocales() if each.language() == language
            ]
            if fitting:
                self.engine.setLocale(fitting[0])
