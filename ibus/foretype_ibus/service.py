"""The event loop: each call is answered first, and the chips are ranked when none is waiting."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from queue import Empty

from foretype.app.engine import Engine
from foretype.session.failures import FailureGuard
from foretype_ibus import bus
from foretype_ibus.focus import ContentType
from foretype_ibus.input_method import InputMethod
from foretype_ibus.keyboard import KeyEvent
from foretype_ibus.link import KEY, Call, Event, Link
from foretype_ibus.mirror.in_flight import Caret
from foretype_ibus.outbox import Outbox

REPORTS = ("SetSurroundingText", "SetCursorLocation")
PAUSE = 0.25  # seconds without a key, after which held words that are finished are committed
REPORT_WAIT = 0.2  # seconds for which a key may wait for the program's report


class Service:
    """Hands the link's events to the input method. No error in it stops a key."""

    def __init__(
        self, link: Link, method: InputMethod, outbox: Outbox, on_unnamed_focus: Callable[[], None]
    ) -> None:
        self._link, self._method, self._outbox = link, method, outbox
        self._on_unnamed_focus = on_unnamed_focus
        self._guard = FailureGuard()
        self._pause_at: float | None = None
        self._overtaken: deque[Event] = deque()  # events that a report was taken ahead of

    def run(self) -> None:
        """Serve until the daemon goes."""
        link = self._link
        while True:
            if link.events.empty() and not self._overtaken:
                if link.bypassed and link.resume():
                    self._do(self._method.abandon)
                else:
                    self._do(self._method.rank)
            event = self._next_event()
            if event is None:
                return
            if not isinstance(event, Call):
                self._do(event)
            elif event.name != KEY:
                link.begin(event)
                self._do(partial(self._dispatch, event))
            elif not link.bypassed:
                self._do(partial(self._key, event))

    def stop(self) -> None:
        """Commit any held text, let the keys through, and end the session."""
        self._link.bypass()
        self._method.focus_out()

    def _next_event(self) -> Event:
        """Wait for the next event. A pause in the typing counts as one."""
        if self._overtaken:
            return self._overtaken.popleft()
        while self._pause_at is not None:
            wait = self._pause_at - self._link.clock()
            with suppress(Empty):
                return self._link.events.get(timeout=max(0, wait))
            if wait <= 0:
                self._pause_at = None
                return self._method.pause
        return self._link.events.get()

    def _do(self, action: Callable[[], object]) -> None:
        """Run an action and send what it has to say. If it fails, keys are let through."""

        def attempt() -> bool:
            action()
            self._link.send(self._outbox.take())
            return True

        if not self._guard.call(attempt, False):
            self._outbox.take()
            self._link.bypass()

    def _key(self, call: Call) -> None:
        event = KeyEvent(*call.body)
        if not (event.is_release or event.is_modifier):
            self._pause_at = call.at + PAUSE
            until = self._link.clock() + REPORT_WAIT
            while self._method.awaits_report(event) and self._take_report(until):
                pass
        taken = self._method.key(event, call.at)
        self._link.send(self._outbox.take(), taken)

    def _take_report(self, until: float) -> bool:
        """Take in the next event ahead of its turn if it is a report. False if none can come."""
        if any(isinstance(event, Call) and event.name != KEY for event in self._overtaken):
            return False  # a later report may be of another place
        try:
            event = self._link.events.get(timeout=max(0, until - self._link.clock()))
        except Empty:
            return False
        if isinstance(event, Call) and event.name in REPORTS:
            self._dispatch(event)
        else:
            self._overtaken.append(event)
        return True

    def _dispatch(self, call: Call) -> None:
        method = self._method
        match call.name, call.body:
            case "FocusInId", (_, client):
                method.focus_in(client)
            case "FocusIn", _:
                method.focus_in("")
                self._on_unnamed_focus()
            case "FocusOut" | "FocusOutId", _:
                method.focus_out()
            case "CreateEngine", _:
                method.set_content_type(ContentType())
            case "Set", (_, "ContentType", (_, content)):
                method.set_content_type(ContentType(*content))
            case "SetSurroundingText", (text, caret, anchor):
                method.report(bus.string_of(text), caret, anchor)
            case "SetCursorLocation", (x, y, width, height):
                method.locate(Caret(x, y, height), width)
            case "Reset", _:
                method.reset()
            case "CandidateClicked", (index, _, _):
                self._pause_at = call.at + PAUSE
                method.click(index)
            case "PropertyActivate", (item, state):
                method.choose(item, bool(state))


@contextmanager
def loaded_service(link: Link, on_unnamed_focus: Callable[[], None]) -> Iterator[Service]:
    """A service whose models are loaded. The engine's notices go to standard error."""
    with closing(Engine(link.events.put)) as engine:
        engine.noticed.connect(lambda: _tell(engine.take_notices()))
        _tell([*engine.take_notices(), *filter(None, [engine.settings_problem])])
        for _step in engine.models.warm_up():
            pass
        outbox = Outbox()
        yield Service(link, InputMethod(engine, outbox), outbox, on_unnamed_focus)


def _tell(notices: list[str]) -> None:
    for notice in notices:
        print(notice, file=sys.stderr)
