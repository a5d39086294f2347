"""One editor for each user, home and screen: a second start hands its files to the first."""

import ctypes
import getpass
import hashlib
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from foretype.base.paths import data_folder

PATIENCE = 10_000  # ms; an editor that takes longer to answer has hung
# On Wayland a window may come to the front only with the token that the desktop gave a start.
_TOKEN = "XDG_ACTIVATION_TOKEN"
_ANY_PROCESS = -1  # ASFW_ANY in Windows


class Instance(QObject):
    """Listens for later starts of the editor, on a socket that only the same user can reach."""

    asked = Signal(list)  # the paths of files to open
    modes_asked = Signal(list)  # which of "dwell" and "switch" to turn on

    def __init__(self) -> None:
        super().__init__()
        self.is_first = False
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)
        # Requests wait until there is a window to carry them out.
        self._waiting: list[tuple[list[Path], list[str]]] | None = []

    def hand_over(self, files: Sequence[Path], modes: Sequence[str] = ()) -> bool:
        """Have the running editor open the files and turn on the modes, or else become it."""
        name, socket = _address(), QLocalSocket()
        lock = QLockFile(str(data_folder() / "editor.lock"))  # for starts at the same moment
        lock.tryLock(PATIENCE)
        socket.connectToServer(name)
        if not socket.waitForConnected(PATIENCE):
            QLocalServer.removeServer(name)  # left by a crash
            self.is_first = True
            self._server.listen(name)
            lock.unlock()
            return False
        lock.unlock()
        if sys.platform == "win32":
            ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
        names = json.dumps([str(file.absolute()) for file in files])
        socket.write(os.fsencode(f"{names}\n{os.environ.get(_TOKEN, '')}\n{' '.join(modes)}\n"))
        return socket.waitForReadyRead(PATIENCE)

    def ask(self, files: list[Path], modes: Sequence[str] = ()) -> None:
        """Have the files opened and the modes turned on, now or as soon as there is a window."""
        if self._waiting is None:
            self.modes_asked.emit(list(modes))
            self.asked.emit(files)
        else:
            self._waiting.append((files, list(modes)))

    def begin(self) -> None:
        """Pass on the requests so far, and all later ones."""
        waiting, self._waiting = self._waiting, None
        for files, modes in waiting or ():
            self.ask(files, modes)

    def close(self) -> None:
        self._server.close()
        # A socket that disconnected while it was being destroyed would ask to be deleted again.
        for socket in self._server.findChildren(QLocalSocket):
            socket.abort()

    def _accept(self) -> None:
        while socket := self._server.nextPendingConnection():
            # A closure would keep this object alive, and so delete it from within its own socket.
            socket.readyRead.connect(self._read)
            socket.disconnected.connect(socket.deleteLater)

    def _read(self) -> None:
        """Answer a request: a line each for the files (as JSON), the token and the modes."""
        socket = self.sender()
        if not isinstance(socket, QLocalSocket) or not socket.canReadLine():
            return
        with suppress(ValueError, TypeError):
            files = [Path(name) for name in json.loads(bytes(socket.readLine().data()))]
            if token := bytes(socket.readLine().data()).strip():
                os.environ[_TOKEN] = os.fsdecode(token)  # Qt takes it from there, and uses it once
            modes = bytes(socket.readLine().data()).decode().split()
            socket.write(b"\n")
            socket.flush()
            self.ask(files, modes)


def _address() -> str:
    screen = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY")
    identity = ascii([getpass.getuser(), data_folder().resolve(), screen])
    name = f"foretype-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"
    folder = os.environ.get("XDG_RUNTIME_DIR", "")  # without one, Qt takes the temporary folder
    return str(Path(folder, name)) if folder and os.access(folder, os.W_OK) else name
