"""Speech on Windows and macOS, through Qt, which runs in a process of its own."""

import multiprocessing
import secrets

from PySide6.QtCore import QLocale, QObject, QTimer
from PySide6.QtNetwork import QLocalServer

from foretype_desktop.qt_voice import serve
from foretype_desktop.qt_voice.channel import Channel
from foretype_desktop.speech.speaker import NO_VOICE, Speaker

PATIENCE = 30_000  # milliseconds for the process to start, or to accept a command
STOPPED = "Reading aloud has stopped, because the system’s voice failed. Your text is safe."


class QtSpeaker(Speaker):
    """``plugin`` names one of Qt's speech engines. Empty is the system's."""

    def __init__(self, parent: QObject, plugin: str = "") -> None:
        super().__init__(parent)
        self._voices: list[tuple[str, int]] = []  # each one's name, and Qt's number of its language
        self._unanswered = 0  # commands; until they are accepted, reports are of an earlier text
        self._channel: Channel | None = None
        self._deadline = QTimer(self, singleShot=True, interval=PATIENCE)
        self._deadline.timeout.connect(self._give_up)
        self._address = f"foretype-{secrets.token_hex(8)}"
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._connect)
        spawn = multiprocessing.get_context("spawn")
        self.process = spawn.Process(target=serve, args=(self._address, plugin), daemon=True)

    def start(self) -> None:
        self._server.listen(self._address)
        self._deadline.start()
        try:
            self.process.start()
        except OSError:
            self._give_up()

    def close(self) -> None:
        super().close()
        self._server.close()
        if self.process.is_alive():
            self.process.kill()

    def voices(self, language: QLocale.Language) -> list[str]:
        return list({name for name, number in self._voices if number == language.value})

    def choose(self, language: QLocale.Language, voice: str, rate: float) -> None:
        if self._channel:
            self._channel.send("choose", language.value, voice, rate)

    def _speak(self, text: str) -> None:
        self._command("say", text)

    def _cancel(self) -> None:
        self._command("stop")

    def _command(self, *command: str) -> None:
        if self._channel:
            if not self._unanswered:
                self._deadline.start()
            self._unanswered += 1
            self._channel.send(*command)

    def _connect(self) -> None:
        socket = self._server.nextPendingConnection()
        self._server.close()
        socket.disconnected.connect(self._give_up)
        self._channel = Channel(socket)
        self._channel.received.connect(self._follow)

    def _follow(self, report: list[object]) -> None:
        match report:
            case ["voices", []]:
                self.failed.emit(NO_VOICE)
            case ["voices", list(voices)]:
                self._voices = voices
                self._deadline.stop()
                self._become_ready()
            case ["accepted"]:
                self._unanswered -= 1
                if not self._unanswered:
                    self._deadline.stop()
            case ["word", start, length] if not self._unanswered:
                self.word_reached.emit(start, length)
            case ["finished"] if not self._unanswered:
                self.finished.emit()
            case ["error", cause]:
                self.failed.emit(f"Reading aloud failed. {cause}")

    def _give_up(self) -> None:
        self.failed.emit(STOPPED)
