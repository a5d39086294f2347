"""Reading aloud with the system's voice: chips, finished words and sentences, or the selection."""

import sys

from PySide6.QtCore import QLocale, QObject, Qt, Signal

from foretype.base.settings import SPEECH_RATES
from foretype.text.language import Language
from foretype_desktop.page import Page
from foretype_desktop.speech.reading import Reading
from foretype_desktop.speech.speaker import Speaker
from foretype_desktop.workspace import Workspace

if sys.platform == "linux":  # Qt's speech comes in a large package, which Linux is spared
    from foretype_desktop.speech.linux_speaker import LinuxSpeaker as SystemSpeaker
else:
    from foretype_desktop.speech.qt_speaker import QtSpeaker as SystemSpeaker


class Speech(QObject):
    """Says what the settings ask for. The speaker is started only when first needed."""

    voices_found = Signal(list)  # the names of those that speak the cursor's language
    failed = Signal(str)

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self.speaker: Speaker | None = None
        self._reading: Reading | None = None
        self._spoken: Language | None = None  # the language that the voice was chosen for
        self._is_ready = False
        self._is_awaited = False  # whether the user expects to hear something
        self._is_missing = False  # told once for what is spoken unasked, not at every word
        window.page_added.connect(self._follow)
        self._follow(window.page)
        window.settings_changed.connect(self._choose_voice)
        window.page_changed.connect(self._stop_reading)
        window.closing.connect(self._close_speaker)

    def find_voices(self) -> None:
        """Leads to ``voices_found`` or to ``failed``, now or later."""
        if self.speaker is None:
            self._started(awaited=False)
        elif self._is_ready:
            language = _for_qt(self._window.page.session.language)
            self.voices_found.emit(sorted(self.speaker.voices(language)))

    def say(self, text: str) -> None:
        """Read a text in place of whatever is being read, in the cursor's language."""
        self._stop_reading()
        speaker = self._started()
        speaker.stop()
        self._enqueue(text, self._window.page.session.language)

    def read_selection(self) -> None:
        """Read the selection, or else the cursor's paragraph. While reading, stop."""
        if self._is_reading():
            self._stop_reading()
        else:
            self._reading = Reading(self._started(), self._window, self._enqueue)

    def _enqueue(self, text: str, language: Language) -> None:
        speaker = self._started()
        if language is not self._spoken:
            self._spoken = language
            self._choose_voice()
        speaker.enqueue(text)

    def _is_reading(self) -> bool:
        return self._reading is not None and not self._reading.is_over

    def _stop_reading(self) -> None:
        if self._reading is not None:
            self._reading.stop()

    # What is spoken unasked

    def _follow(self, page: Page) -> None:
        page.chip_focused.connect(self._chip)
        page.word_finished.connect(self._word)
        page.sentence_finished.connect(self._sentence)

    def _chip(self, text: str) -> None:
        if self._window.settings.speak_chips and self._is_free():
            self.say(text)

    def _word(self, text: str) -> None:
        if self._window.settings.speak_words and self._is_free():
            self.say(text)

    def _sentence(self, text: str) -> None:
        if self._window.settings.speak_sentences and self._is_free():
            # It comes after its last word, where words are read too.
            self._enqueue(text, self._window.page.session.language)

    def _is_free(self) -> bool:
        return not (self._is_missing or self._is_reading())

    # The speaker

    def _started(self, awaited: bool = True) -> Speaker:
        self._is_awaited |= awaited
        if self.speaker is None:
            self.speaker = SystemSpeaker(self)
            self.speaker.ready.connect(self._get_ready)
            self.speaker.failed.connect(self._fail, Qt.ConnectionType.QueuedConnection)
            self.speaker.start()
        return self.speaker

    def _get_ready(self) -> None:
        self._is_ready, self._is_missing = True, False
        self._choose_voice()
        self.find_voices()

    def _fail(self, message: str) -> None:
        """Give the speaker up. The next thing that the user asks to hear starts another."""
        if self.speaker is None:
            return
        self._close_speaker()
        if self._is_awaited:
            self._window.notify(message)
        self._is_missing = self._is_awaited and not self._is_ready
        self._is_ready = self._is_awaited = False
        self.failed.emit(message)

    def _close_speaker(self) -> None:
        self._stop_reading()
        if self.speaker is not None:
            self.speaker.close()
            self.speaker = None

    def _choose_voice(self) -> None:
        if self.speaker is not None and self._is_ready:
            settings = self._window.settings
            rate = settings.speech_rate / SPEECH_RATES[-1]
            self._spoken = self._spoken or self._window.page.session.language
            self.speaker.choose(_for_qt(self._spoken), settings.voice, rate)


def _for_qt(language: Language) -> QLocale.Language:
    return QLocale(language.code).language()
