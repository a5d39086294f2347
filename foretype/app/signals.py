"""Callbacks and timers for code that runs under any front end's event loop."""

import threading
from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")

# Runs a callback on the front end's own thread, soon. It may be called from any thread.
CallSoon = Callable[[Callable[[], None]], None]
# Is told what long work is doing, and the share of it that is done.
Progress = Callable[[str, float], None]


class Signal(Generic[P]):
    """A list of subscribers, who are called in the order in which they connected."""

    def __init__(self) -> None:
        self._subscribers: list[Callable[P, object]] = []

    def connect(self, subscriber: Callable[P, object]) -> None:
        self._subscribers.append(subscriber)

    def disconnect(self, subscriber: Callable[P, object]) -> None:
        self._subscribers.remove(subscriber)

    def emit(self, *arguments: P.args, **keywords: P.kwargs) -> None:
        for subscriber in self._subscribers.copy():
            subscriber(*arguments, **keywords)


class Timer:
    """Calls back once, on the front end's thread, some seconds after it was last started."""

    def __init__(self, call_soon: CallSoon, seconds: float, callback: Callable[[], None]) -> None:
        self._call_soon, self._seconds, self._callback = call_soon, seconds, callback
        self._thread: threading.Timer | None = None

    def start(self) -> None:
        def fire() -> None:
            if self._thread is thread:  # it was not stopped while the call was queued
                self._callback()

        self.stop()
        self._thread = thread = threading.Timer(self._seconds, self._call_soon, [fire])
        thread.daemon = True
        thread.start()

    def stop(self) -> None:
        if self._thread:
            self._thread.cancel()
            self._thread = None
