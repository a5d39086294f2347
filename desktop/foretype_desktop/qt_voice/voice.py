"""Qt's speech engine, which carries out the editor's commands and reports what it is saying."""

from PySide6.QtCore import QObject
from PySide6.QtTextToSpeech import QTextToSpeech, QVoice

from foretype_desktop.qt_voice.channel import Channel


class Voice(QObject):
    """``plugin`` names one of Qt's speech engines. Empty is the system's."""

    def __init__(self, channel: Channel, plugin: str) -> None:
        super().__init__(channel)
        self._channel = channel
        self.engine = QTextToSpeech(plugin, self)
        self._usual = self.engine.voice()
        self._voices: list[QVoice] = []
        self._is_speaking = False
        # Qt falls back on the silent engine that it ships for tests.
        is_silent = self.engine.engine() == "mock" and plugin != "mock"
        if not is_silent and self.engine.state() != QTextToSpeech.State.Error:
            for locale in self.engine.availableLocales():
                self.engine.setLocale(locale)
                self._voices += self.engine.availableVoices()
        self.engine.stateChanged.connect(self._follow_state)
        self.engine.sayingWord.connect(self._follow_word)
        channel.received.connect(self._carry_out)
        channel.send("voices", [(voice.name(), voice.language().value) for voice in self._voices])

    def _carry_out(self, command: list[object]) -> None:
        match command:
            case ["choose", int(language), str(name), float(rate)]:
                self._choose(language, name, rate)
            case ["say", str(text)]:
                self._channel.send("accepted")  # first, as the engine may report a word at once
                self.engine.enqueue(text)
            case ["stop"]:
                self._is_speaking = False
                self.engine.stop()
                self._channel.send("accepted")

    def _choose(self, language: int, name: str, rate: float) -> None:
        voices = {each.name(): each for each in self._voices if each.language().value == language}
        usual = voices.get(self._usual.name()) or next(iter(voices.values()), self._usual)
        if (chosen := voices.get(name, usual)) != self.engine.voice():
            self.engine.setVoice(chosen)
        self.engine.setRate(rate)

    def _follow_state(self, state: QTextToSpeech.State) -> None:
        was_speaking, self._is_speaking = self._is_speaking, state == QTextToSpeech.State.Speaking
        if state == QTextToSpeech.State.Error:
            self._channel.send("error", self.engine.errorString())
        elif state == QTextToSpeech.State.Ready and was_speaking:
            self._channel.send("finished")

    def _follow_word(self, _word: str, _id: int, start: int, length: int) -> None:
        self._channel.send("word", start, length)
