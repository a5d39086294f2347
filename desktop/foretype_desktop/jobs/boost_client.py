"""The editor's end of the boost's process. Nothing here waits on the UI thread."""

import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from foretype.boost import NextWordDistribution
from foretype.boost.server import serve

PATIENCE = 120_000  # ms without an answer, loading included, after which the process has hung


class BoostClient(QObject):
    """Starts the process, sends it texts, and emits what comes back on the UI thread."""

    answered = Signal(object)  # a Reading
    failed = Signal(str)  # why; the process has ended
    _received = Signal(object)

    def __init__(self, parent: QObject, choice: str, model: Path) -> None:
        super().__init__(parent)
        self._open = True
        self._watchdog = QTimer(self, singleShot=True, interval=PATIENCE)
        self._watchdog.timeout.connect(lambda: self._deliver("It does not answer."))
        self._received.connect(self._deliver)

        spawn = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawn.Pipe()
        self.process = spawn.Process(target=serve, args=(choice, model, theirs), daemon=True)
        self.process.start()
        theirs.close()
        # A pipe blocks when it is full or empty, so each direction has a thread that only waits.
        self._sender = ThreadPoolExecutor(1)
        self._receiver = threading.Thread(target=self._receive, daemon=True)
        self._receiver.start()

    def ask(self, text: str) -> None:
        """Have ``text`` read, in place of whatever was asked for earlier."""
        self._sender.submit(self._pipe.send, text)
        if not self._watchdog.isActive():
            self._watchdog.start()

    def close(self) -> None:
        """End the process. No signal comes after this."""
        if self._open:
            self._open = False
            self._watchdog.stop()
            self.process.kill()
            self._sender.shutdown(cancel_futures=True)
            self._receiver.join()
            self.process.join()
            self._pipe.close()
            self.deleteLater()

    def _receive(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._received.emit(self._pipe.recv())
        self._received.emit("Its process ended. Memory may have run out.")

    def _deliver(self, message: NextWordDistribution | str) -> None:
        if not self._open:
            return
        self._watchdog.stop()
        if isinstance(message, str):
            self.close()
            self.failed.emit(message)
        else:
            self.answered.emit(message)
