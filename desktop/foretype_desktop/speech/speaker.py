"""What reading aloud needs of a system's speech."""

import sys

from PySide6.QtCore import QLocale, QObject, Signal

_REMEDY = {
    "win32": "Add one in Settings > Time & language > Speech.",
    "darwin": "Add one in System Settings > Accessibility > Spoken Content.",
}.get(sys.platform, "Install speech-dispatcher and speech-dispatcher-espeak-ng.")
NO_VOICE = f"This system has no voice to read aloud with. {_REMEDY}"


class Speaker(QObject):
    """No call waits for the system. Used as it is, this is the speaker of a system with no voice.

    ``start`` leads to ``ready`` or to ``failed``. A speaker that has failed is not used again.
    """

    ready = Signal()  # the voices are known
    failed = Signal(str)  # a message for the user
    word_reached = Signal(int, int)  # its start and length in the last text, in UTF-16 units
    finished = Signal()  # the last text has been spoken

    def start(self) -> None:
        self.failed.emit(NO_VOICE)

    def voices(self, language: QLocale.Language) -> list[str]:
        """The names of the voices that speak a language, in all its accents."""
        return []

    def choose(self, language: QLocale.Language, voice: str, rate: float) -> None:
        """Take a voice, or the system's own if the name is unknown. ``rate`` is from -1 to 1."""

    def enqueue(self, text: str) -> None:
        """Speak a text after those before it, and once the speaker is ready."""

    def stop(self) -> None:
        """Fall silent, and drop the texts that wait."""
