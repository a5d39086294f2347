"""What reading aloud needs of a system's speech."""

import sys

from PySide6.QtCore import QLocale, QObject, Signal

_REMEDY = {
    "win32": "Add one in Settings > Time & language > Speech.",
    "darwin": "Add one in System Settings > Accessibility > Spoken Content.",
}.get(sys.platform, "Install speech-dispatcher and speech-dispatcher-espeak-ng.")
NO_VOICE = f"This system has no voice to read aloud with. {_REMEDY}"


class Speaker(QObject):
    """No call waits for the system. Each system has its own subclass.

    ``start`` leads to ``ready`` or to ``failed``. A speaker that has failed is not used again.
    """

    ready = Signal()  # the voices are known
    failed = Signal(str)  # a message for the user
    word_reached = Signal(int, int)  # its start and length in the last text, in UTF-16 units
    finished = Signal()  # the last text has been spoken

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._held: list[str] | None = []  # the texts that came before it was ready

    def start(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Let go of the system's speech for good."""
        self.blockSignals(True)
        self.deleteLater()

    def voices(self, language: QLocale.Language) -> list[str]:
        """The names of the voices that speak a language, in all its accents."""
        raise NotImplementedError

    def choose(self, language: QLocale.Language, voice: str, rate: float) -> None:
        """Use a voice, or the system's own if the name is unknown. ``rate`` is from -1 to 1."""
        raise NotImplementedError

    def enqueue(self, text: str) -> None:
        """Speak a text after those before it, and once the speaker is ready."""
        if self._held is None:
            self._speak(text)
        else:
            self._held.append(text)

    def stop(self) -> None:
        """Fall silent, and drop the texts that wait."""
        if self._held is None:
            self._cancel()
        else:
            self._held.clear()

    def _become_ready(self) -> None:
        held, self._held = self._held or [], None
        self.ready.emit()  # first, so that the held texts are spoken in the chosen voice
        for text in held:
            self._speak(text)

    def _speak(self, text: str) -> None:
        raise NotImplementedError

    def _cancel(self) -> None:
        raise NotImplementedError
