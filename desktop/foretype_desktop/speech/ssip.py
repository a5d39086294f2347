"""A connection to Speech Dispatcher, the speech service of Linux, in its protocol SSIP.

The service's own client library waits for each reply, so a hung service would freeze the editor.
"""

import os
from collections import deque
from collections.abc import Callable
from pathlib import Path

import platformdirs
from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer, Signal
from PySide6.QtNetwork import QLocalSocket

from foretype_desktop.speech.speaker import NO_VOICE

PATIENCE = 15_000  # milliseconds for a reply; a service that is starting loads all its voices
NO_ANSWER = "Reading aloud has stopped, as the system’s speech service does not answer."
NO_START = "Foretype cannot read aloud, because Speech Dispatcher does not start."
_SEND_THE_TEXT = "230"  # the first of SPEAK's two replies


class Connection(QObject):
    """Starts the service if need be. Commands are sent at once, and answered in their order."""

    opened = Signal()
    failed = Signal(str)
    notified = Signal(str, list)  # an event's code, and its values

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._takers: deque[Callable[[list[str]], object] | None] = deque()
        self._values: list[str] = []  # of the reply that is being read
        # The service refuses to start if the user's locale has not been generated.
        self._environments = [{}, {"LC_ALL": "C.UTF-8"}]  # the changes to try, in this order
        self._deadline = QTimer(self, singleShot=True, interval=PATIENCE)
        self._deadline.timeout.connect(lambda: self.failed.emit(NO_ANSWER))
        self._socket = QLocalSocket(self)
        self._socket.connected.connect(self.opened)
        self._socket.readyRead.connect(self._read)
        self._socket.errorOccurred.connect(self._follow_error)

    def open(self) -> None:
        self._deadline.start()
        self._socket.connectToServer(_socket_path())

    def send(self, command: str, then: Callable[[list[str]], object] | None = None) -> None:
        """``then`` is given the reply's values, of which a refusal has none."""
        if not self._takers:
            self._deadline.start()
        self._takers.append(then)
        self._socket.write(f"{command}\r\n".encode(errors="replace"))

    def _read(self) -> None:
        """A reply is lines such as ``249-value``, and then one such as ``249 OK``."""
        while self._socket.canReadLine():
            line = bytes(self._socket.readLine().data()).decode(errors="replace").rstrip("\r\n")
            if line[3:4] == "-":
                self._values.append(line[4:])
                continue
            code, values, self._values = line[:3], self._values, []
            if code.startswith("7"):
                self.notified.emit(code, values)
            elif code != _SEND_THE_TEXT and self._takers:
                self._deadline.start()
                if then := self._takers.popleft():
                    then(values)
                if not self._takers:
                    self._deadline.stop()

    def _follow_error(self, error: QLocalSocket.LocalSocketError) -> None:
        if error not in (error.ServerNotFoundError, error.ConnectionRefusedError):
            self.failed.emit(NO_ANSWER)
        elif self._environments:
            self._spawn(self._environments.pop(0))
        else:
            self.failed.emit(NO_START)

    def _spawn(self, variables: dict[str, str]) -> None:
        """The command ends when the service, which goes on by itself, is listening."""
        environment = QProcessEnvironment.systemEnvironment()
        for name, value in variables.items():
            environment.insert(name, value)
        command = QProcess(self)
        command.setProcessEnvironment(environment)
        command.setStandardOutputFile(QProcess.nullDevice())
        command.setStandardErrorFile(QProcess.nullDevice())
        command.finished.connect(self.open)
        command.errorOccurred.connect(lambda: self.failed.emit(NO_VOICE))
        options = ["--communication-method", "unix_socket", "--socket-path", _socket_path()]
        command.start("speech-dispatcher", ["--spawn", *options])


def _socket_path() -> str:
    """Where the service listens. A network address is not followed: text stays on this machine."""
    method, _, path = os.environ.get("SPEECHD_ADDRESS", "").partition(":")
    if method == "unix_socket" and path:
        return path
    folder = os.environ.get("XDG_RUNTIME_DIR") or platformdirs.user_cache_dir()
    return str(Path(folder, "speech-dispatcher", "speechd.sock"))
