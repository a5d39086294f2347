"""One run of the boost's process, as its parent sees it."""

import multiprocessing
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path

import psutil

from foretype.boost.messages import Answer, Failure, Request
from foretype.boost.server import serve


class BoostProcess:
    """Starts the process and passes messages. Only ``end`` waits for anything.

    ``receive`` is called on another thread.
    """

    def __init__(
        self, choice: str, model: Path, receive: Callable[[Answer | Failure], None]
    ) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, self._their_pipe = spawn.Pipe()
        arguments = choice, model, self._their_pipe
        self._process = spawn.Process(target=serve, args=arguments, daemon=True)
        self._receive = receive
        # A pipe blocks when it is full or empty, so each direction has a thread that only waits.
        self._sender = ThreadPoolExecutor(1)
        self._started = self._sender.submit(self._start)
        self._receiver = threading.Thread(target=self._listen, daemon=True)
        self._receiver.start()

    def send(self, request: Request) -> None:
        self._sender.submit(self._pipe.send, request)

    def cpu_time(self) -> float | None:
        """The seconds of processor time that it has had. None if it is not running."""
        if self._process.pid is None:
            return None
        try:
            times = psutil.Process(self._process.pid).cpu_times()
        except psutil.Error:
            return None
        return times.user + times.system

    def end(self) -> None:
        """Kill the process, which holds nothing to save, and wait until its files are closed."""
        if not self._started.exception():
            self._process.kill()
            self._process.join()
        # On Windows a request that is stuck in a full pipe is freed only by closing our end.
        self._sender.shutdown(wait=sys.platform != "win32", cancel_futures=True)
        self._receiver.join()
        self._pipe.close()

    def _start(self) -> None:
        with self._their_pipe:  # once only the child has it, the child's end is seen as EOF
            self._process.start()

    def _listen(self) -> None:
        """On Windows the pipe stays open if the process ends before it has taken its end over."""
        with suppress(EOFError, OSError):
            has_started = not self._started.exception()
            while has_started and self._pipe in wait([self._pipe, self._process.sentinel]):
                self._receive(self._pipe.recv())
        self._receive(Failure("Its process ended. Memory may have run out."))
