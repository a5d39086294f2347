"""Messages between the editor and the speech process."""

import json

from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QLocalSocket


class Channel(QObject):
    """Each message is one line of JSON: a list of its name and its values. Nothing waits."""

    received = Signal(object)  # that list

    def __init__(self, socket: QLocalSocket) -> None:
        super().__init__(socket)
        self._socket = socket
        socket.readyRead.connect(self._read)

    def send(self, *message: object) -> None:
        self._socket.write(json.dumps(message).encode() + b"\n")

    def _read(self) -> None:
        while self._socket.canReadLine():
            self.received.emit(json.loads(bytes(self._socket.readLine().data())))
