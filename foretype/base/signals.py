"""Callbacks and timers for code that runs under any front end's event loop."""

import threading
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from typing import Generic, ParamSpec

P = ParamSpec("P")

# Runs a callback on the front end's own thread, soon. It may be called from any thread.
CallSoon = Callable[[Callable[[], None]], None]
# Long work calls this with what it is doing, and the share that is done.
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
    """Calls back once, on the front end's thread, some seconds after it was last started.

    Its thread lasts until ``stop``, since making one can hold up a key for several milliseconds.
    """

    def __init__(self, call_soon: CallSoon, seconds: float, callback: Callable[[], None]) -> None:
        self._call_soon, self._seconds, self._callback = call_soon, seconds, callback
        self._starts: SimpleQueue[object] | None = None  # the thread reads it, and ends at None
        self._latest: object = None  # a token that identifies the last start

    def start(self) -> None:
        if self._starts is None:
            self._starts = SimpleQueue()
            threading.Thread(target=self._run, args=[self._starts], daemon=True).start()
        self._latest = object()
        self._starts.put(self._latest)

    def stop(self) -> None:
        if self._starts is not None:
            self._starts.put(None)
        self._starts = self._latest = None

    def _run(self, starts: SimpleQueue[object]) -> None:
        start = starts.get()
        while start:
            try:
                start = starts.get(timeout=self._seconds)
            except Empty:
                self._call_soon(partial(self._fire, start))
                start = starts.get()

    def _fire(self, start: object) -> None:
        if start is self._latest:  # it was not stopped or started while the call was queued
            self._callback()
