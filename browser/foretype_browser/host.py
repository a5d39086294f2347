"""The host's event loop. It serves the one field that has the focus, in whichever tab that is."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from queue import SimpleQueue
from typing import IO

from foretype import __version__
from foretype.anywhere.focus_lock import BROWSER, FocusLock
from foretype.app.engine import Engine
from foretype.base.errors import ForetypeError, reason
from foretype.base.signals import CallSoon, Timer
from foretype_browser.messages import Message, read_messages, write_message
from foretype_browser.served_field import Permissions, ServedField

PAUSE = 0.12  # seconds without a change before proofreading, so that fast typing is not judged
MOST_FIELDS = 20  # sessions that are kept for when the user comes back to their fields


class Host:
    """Passes each message to its field, and sends the focused field's answer when that changes.

    A site that is not trusted is served by an engine of its own, which knows nothing of the user.
    """

    def __init__(self, send: Callable[[Message], None], call_soon: CallSoon) -> None:
        self._send, self._call_soon = send, call_soon
        self._engines: dict[bool, Engine] = {}  # by whether they are personal
        self._boosted: Engine | None = None  # only one runs its boost, which takes much memory
        self._fields: OrderedDict[int, ServedField] = OrderedDict()
        self._focused: int | None = None
        self._lock = FocusLock(BROWSER)
        self._is_due = False  # the focused field's answer may have changed
        self._last_answer: Message = {}
        self._idle_work: Iterator[object] = iter(())
        self._pause = Timer(call_soon, PAUSE, self._start_idle_work)

    def receive(self, message: Message) -> None:
        number = message.get("field", 0)
        match message["type"]:
            case "status":
                self._send(self._status())
            case "open":
                self._open(
                    number, Permissions(message["trusted"], message["learns"], message["tab"])
                )
            case "blur":
                self._blur(number)
            case "close":
                self._close(number)
            case _ if field := self._fields.get(number):
                self._focus(number, field)
                field.receive(message)
                self._follow_change(field)

    def work(self) -> bool:
        """Do one short step, while no message is waiting. False if there is nothing to do."""
        if self._is_due and self._focused is not None:
            answer = {"field": self._focused, **self._fields[self._focused].answer()}
            self._is_due = False
            if answer != self._last_answer:
                self._last_answer = answer
                self._send(answer)
            return True
        for _step in self._idle_work:
            return True
        return self._is_due and self._focused is not None

    def close(self) -> None:
        self._pause.stop()
        for number in list(self._fields):
            self._close(number)
        for engine in self._engines.values():
            engine.close()

    def _status(self) -> Message:
        """What the popup shows: that the host works, or why it does not."""
        try:
            engine = self._engine(personal=True)
        except (ForetypeError, OSError) as error:
            return {"type": "status", "problem": reason(error)}
        engine.refresh_settings()
        return {
            "type": "status",
            "version": __version__,
            "private": engine.settings.private,
            "problem": " ".join([engine.settings_problem, *engine.take_notices()]).strip(),
        }

    def _engine(self, personal: bool) -> Engine:
        if personal not in self._engines:
            self._engines[personal] = Engine(self._call_soon, personal=personal)
            self._engines[personal].boost.suspend()
        return self._engines[personal]

    def _open(self, number: int, permissions: Permissions) -> None:
        try:
            own, engine = self._engine(personal=True), self._engine(permissions.trusted)
        except (ForetypeError, OSError):
            return  # the field gets no help, and the popup says why
        is_spared = (lambda _word: False) if engine is own else own.user.vouches_for
        self._fields[number] = field = ServedField(engine, permissions, is_spared)
        field.session.updated.connect(partial(self._make_due, field))
        field.session.proofreading.updated.connect(partial(self._make_due, field))
        field.session.proofreading.outdated.connect(partial(self._follow_change, field))
        if len(self._fields) > MOST_FIELDS:
            oldest = next(iter(self._fields))
            self._close(oldest)
            self._send({"type": "closed", "field": oldest})

    def _focus(self, number: int, field: ServedField) -> None:
        if number == self._focused:
            return
        self._focused = number
        self._fields.move_to_end(number)
        self._lock.set(True)
        if field.engine is not self._boosted:
            if self._boosted:
                self._boosted.boost.suspend()
            self._boosted = field.engine
            field.engine.boost.resume()
        own = self._engine(personal=True)
        if own is not field.engine:  # Space still asks it which words to spare
            own.refresh_settings()
            own.user.refresh()
        field.engine.focus(field.session)

    def _blur(self, number: int) -> None:
        if field := self._fields.get(number):
            field.learn()
        if number == self._focused:
            self._focused, self._idle_work = None, iter(())
            self._lock.set(False)

    def _close(self, number: int) -> None:
        self._blur(number)
        if field := self._fields.pop(number, None):
            field.close()

    def _has_focus(self, field: ServedField) -> bool:
        return self._focused is not None and self._fields[self._focused] is field

    def _make_due(self, field: ServedField) -> None:
        self._is_due |= self._has_focus(field)

    def _follow_change(self, field: ServedField) -> None:
        if self._has_focus(field):
            self._is_due, self._idle_work = True, iter(())
            self._pause.start()

    def _start_idle_work(self) -> None:
        if self._focused is not None:
            field = self._fields[self._focused]
            self._idle_work = chain(field.idle_work(), field.engine.models.warm_up())


def serve(incoming: IO[bytes], outgoing: IO[bytes]) -> None:
    """Run until the browser closes the connection."""
    events: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
    host = Host(partial(write_message, outgoing), events.put)

    def listen() -> None:
        try:
            for message in read_messages(incoming):
                events.put(partial(host.receive, message))
        finally:
            events.put(None)

    threading.Thread(target=listen, daemon=True).start()
    try:
        with suppress(BrokenPipeError, KeyboardInterrupt):
            while True:
                while events.empty() and host.work():
                    pass
                if (event := events.get()) is None:
                    break
                event()
    finally:
        host.close()
