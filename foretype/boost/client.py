"""A front end's end of the boost's process. Nothing here waits on the front end's thread."""

import multiprocessing
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from foretype.app.signals import CallSoon, Signal
from foretype.boost.distribution import NextWordDistribution
from foretype.boost.server import serve

PATIENCE = 120  # seconds without an answer, loading included, after which the process has hung


class BoostClient:
    """Starts the process, sends it texts, and emits what comes back on the front end's thread."""

    def __init__(self, choice: str, model: Path, call_soon: CallSoon) -> None:
        self.answered = Signal[[NextWordDistribution]]()
        self.failed = Signal[[str]]()  # why; the process has ended
        self._call_soon = call_soon
        self._open = True
        self._waiting_since: float | None = None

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
        self._waiting_since = self._waiting_since or time.perf_counter()
        if time.perf_counter() - self._waiting_since > PATIENCE:
            self._call_soon(partial(self._deliver, "It does not answer."))

    def close(self) -> None:
        """End the process. No signal comes after this."""
        if self._open:
            self._open = False
            self.process.kill()
            self._sender.shutdown(cancel_futures=True)
            self._receiver.join()
            self.process.join()
            self._pipe.close()

    def _receive(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._call_soon(partial(self._deliver, self._pipe.recv()))
        self._call_soon(partial(self._deliver, "Its process ended. Memory may have run out."))

    def _deliver(self, message: NextWordDistribution | str) -> None:
        if not self._open:
            return
        self._waiting_since = None
        if isinstance(message, str):
            self.close()
            self.failed.emit(message)
        else:
            self.answered.emit(message)
