"""The thread that listens to IBus, and lets keys through when the input method cannot answer."""

import socket
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple

from jeepney import (
    DBusAddress,
    HeaderFields,
    Message,
    MessageFlag,
    MessageType,
    new_error,
    new_method_return,
    new_signal,
)
from jeepney.io.blocking import DBusConnection

from foretype_ibus import bus, outbox
from foretype_ibus.outbox import Outgoing

STALL = 0.5  # seconds for which a key may go unanswered

KEY = "ProcessKeyEvent"
# With these the program has kept the held text by itself, and the cursor may be elsewhere.
BREAKS = ("Reset", "FocusOut", "FocusOutId")

_PROPERTIES = {"FocusId": ("b", True), "ActiveSurroundingText": ("b", True)}


class Call(NamedTuple):
    """A call from IBus, and when it came."""

    name: str
    body: tuple[Any, ...]
    at: float


Event = Call | Callable[[], None] | None  # None: the daemon has gone


class Link:
    """Queues IBus's calls in ``events``, and sends the answers.

    In a bypass every key is declined at once and no answer is sent. One begins when the input
    method fails or stalls, or when the cursor has left while keys were waiting. It is how the link
    starts, since the model takes a while to load.
    """

    def __init__(
        self, connection: DBusConnection, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.clock = clock
        self.events: SimpleQueue[Event] = SimpleQueue()
        self.bypassed = True
        self._connection = connection
        self._lock = threading.RLock()
        self._engines = 0
        self._emitter: DBusAddress | None = None
        self._keys: deque[tuple[Message, float]] = deque()  # unanswered
        self._breaks = 0  # how many of those calls are in the queue
        self._held = ""  # the preedit that the program shows
        self._replies: dict[int, SimpleQueue[Message]] = {}
        threading.Thread(target=self._listen, daemon=True).start()

    def call(self, message: Message, timeout: float) -> Message:
        """Call the daemon, which may call us before it answers."""
        reply: SimpleQueue[Message] = SimpleQueue()
        with self._lock:
            serial = next(self._connection.outgoing_serial)
            self._replies[serial] = reply
            self._connection.send(message, serial)
        return reply.get(timeout=timeout)

    def begin(self, call: Call) -> None:
        """Note that the input method has taken a call from the queue."""
        with self._lock:
            self._breaks -= call.name in BREAKS

    def send(self, signals: list[Outgoing], taken: bool | None = None) -> None:
        """Send signals and, with ``taken``, the answer to the oldest key."""
        with self._lock:
            if self._breaks and any(signal.edits for signal in signals):
                self.bypass()  # they would land wherever the cursor has gone
            if not self.bypassed:
                self._emit(signals)
                if taken is not None:
                    self._reply(self._keys.popleft()[0], "b", taken)

    def bypass(self) -> None:
        """Commit the held text, and decline the keys that are waiting."""
        with self._lock:
            if self._held and not self._breaks:
                self._emit([outbox.preedit(""), outbox.commit(self._held)])
            self._emit([outbox.preedit(""), outbox.HIDE_CHIPS])
            self.bypassed = True
            while self._keys:
                self._reply(self._keys.popleft()[0], "b", False)

    def resume(self) -> bool:
        """End a bypass, unless calls from its time are still in the queue."""
        with self._lock:
            self.bypassed = not self.events.empty()
            return not self.bypassed

    def close(self) -> None:
        """Leave the bus."""
        with suppress(OSError):
            self._connection.sock.shutdown(socket.SHUT_RDWR)

    def _listen(self) -> None:
        try:
            while True:
                with self._lock:
                    if self._keys and self.clock() > self._keys[0][1] + STALL:
                        self.bypass()
                    timeout = STALL / 4 if self._keys else None
                with suppress(TimeoutError):
                    self._receive(self._connection.receive(timeout=timeout))
        except OSError:
            pass
        finally:
            self.events.put(None)

    def _receive(self, message: Message) -> None:
        fields, body = message.header.fields, message.body
        if reply := self._replies.pop(fields.get(HeaderFields.reply_serial), None):
            reply.put(message)
        if message.header.message_type is not MessageType.method_call:
            return
        call = Call(fields[HeaderFields.member], body, self.clock())
        with self._lock:
            if call.name == KEY and self.bypassed:
                self._reply(message, "b", False)
            elif call.name == KEY:
                self._keys.append((message, call.at))
                self.events.put(call)
            elif call.name == "CreateEngine":
                self._engines += 1
                path = f"/org/freedesktop/IBus/Engine/{self._engines}"
                self._emitter = DBusAddress(path, interface=bus.ENGINE)
                self._reply(message, "o", path)
                self.events.put(call)
            elif call.name == "GetAll":
                self._reply(message, "a{sv}", _PROPERTIES)
            elif call.name == "Get" and body[1] in _PROPERTIES:
                self._reply(message, "v", _PROPERTIES[body[1]])
            elif call.name in ("Get", "Introspect"):
                self._connection.send(new_error(message, "org.freedesktop.DBus.Error.NotSupported"))
            else:
                if call.name in BREAKS:
                    self._breaks, self._held = self._breaks + 1, ""
                self.events.put(call)
                self._reply(message)

    def _emit(self, signals: list[Outgoing]) -> None:
        for name, signature, body, held in signals if self._emitter else ():
            self._connection.send(new_signal(self._emitter, name, signature, body))
            self._held = self._held if held is None else held

    def _reply(self, message: Message, signature: str | None = None, *body: object) -> None:
        if not message.header.flags & MessageFlag.no_reply_expected:
            self._connection.send(new_method_return(message, signature, body))
