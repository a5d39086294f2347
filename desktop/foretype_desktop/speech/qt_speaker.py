"""Speech on Windows and macOS, through Qt."""

from PySide6.QtCore import QLocale, QObject
from PySide6.QtTextToSpeech import QTextToSpeech, QVoice

from foretype_desktop.speech.speaker import NO_VOICE, Speaker


class QtSpeaker(Speaker):
    """``plugin`` names one of Qt's speech engines. Empty is the system's."""

    def __init__(self, parent: QObject, plugin: str = "") -> None:
        super().__init__(parent)
        self._plugin = plugin
        self.engine = QTextToSpeech(plugin, self)
        self._voices: list[QVoice] = []
        self._usual = self.engine.voice()
        self._is_speaking = False
        self.engine.stateChanged.connect(self._follow_state)
        self.engine.sayingWord.connect(self._follow_word)

    def start(self) -> None:
        # Qt falls back on the silent engine that it ships for tests.
        is_silent = self.engine.engine() == "mock" != self._plugin
        if not is_silent and self.engine.state() != QTextToSpeech.State.Error:
            for locale in self.engine.availableLocales():
                self.engine.setLocale(locale)
                self._voices += self.engine.availableVoices()
        if self._voices:
            self.ready.emit()
        else:
            self.failed.emit(NO_VOICE)

    def voices(self, language: QLocale.Language) -> list[str]:
        return list(self._voices_of(language))

    def choose(self, language: QLocale.Language, voice: str, rate: float) -> None:
        voices = self._voices_of(language)
        usual = voices.get(self._usual.name()) or next(iter(voices.values()), self._usual)
        if (chosen := voices.get(voice, usual)) != self.engine.voice():
            self.engine.setVoice(chosen)
        self.engine.setRate(rate)

    def enqueue(self, text: str) -> None:
        self.engine.enqueue(text)

    def stop(self) -> None:
        self._is_speaking = False
        self.engine.stop()

    def _voices_of(self, language: QLocale.Language) -> dict[str, QVoice]:
        return {voice.name(): voice for voice in self._voices if voice.language() == language}

    def _follow_state(self, state: QTextToSpeech.State) -> None:
        was_speaking, self._is_speaking = self._is_speaking, state == QTextToSpeech.State.Speaking
        if state == QTextToSpeech.State.Error:
            self.failed.emit(f"Reading aloud failed. {self.engine.errorString()}")
        elif state == QTextToSpeech.State.Ready and was_speaking:
            self.finished.emit()

    def _follow_word(self, _word: str, _id: int, start: int, length: int) -> None:
        self.word_reached.emit(start, length)
