"""The event loop: each call is answered first, and the chips are ranked when none is waiting."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty

from foretype.session.failures import FailureGuard
from foretype.session.mirror_reconciler import PAUSE
from foretype_ibus import bus
from foretype_ibus.input_method import InputMethod
from foretype_ibus.keyboard import KeyEvent
from foretype_ibus.link import KEY, Call, Event, Link
from foretype_ibus.outbox import Outbox
from foretype_ibus.programs import ContentType

REPORT = "SetSurroundingText"
REPORT_WAIT = 0.2  # seconds after a commit for which a key may wait for the program's report


class Service:
    """Hands the link's events to the input method. No error in it stops a key."""

    def __init__(
        self, link: Link, method: InputMethod, outbox: Outbox, on_unnamed_focus: Callable[[], None]
    ) -> None:
        self._link, self._method, self._outbox = link, method, outbox
        self._on_unnamed_focus = on_unnamed_focus
        self._guard = FailureGuard()
        self._pause_at: float | None = None
        self._committed_at, self._reported = 0.0, True  # the last commit, and any report since
        self._overtaken: deque[Event] = deque()  # by reports that a key has waited for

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

    def _next_event(self) -> Event:
        """The next in the queue, or the pause if that comes first."""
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
            self._send()
            return True

        if not self._guard.call(attempt, False):
            self._outbox.take()
            self._link.bypass()

    def _send(self, taken: bool | None = None) -> None:
        signals = self._outbox.take()
        if any(signal.name == "CommitText" for signal in signals):
            self._let_commit_land()
            self._committed_at, self._reported = self._link.clock(), False
        self._link.send(signals, taken)

    def _let_commit_land(self) -> None:
        """Where a commit can be dropped or overtaken, wait for the program to report the last."""
        while self._outbox.kind.commits_late and not self._reported and self._take_report():
            pass

    def _key(self, call: Call) -> None:
        event = KeyEvent(*call.body)
        if not event.is_release:
            self._pause_at = call.at + PAUSE
        while self._method.awaits_report(event) and self._take_report():
            pass
        taken = self._method.key(event, call.at)
        if not (taken or event.is_release or event.is_modifier):
            self._send()
            self._let_commit_land()
        self._send(taken)

    def _take_report(self) -> bool:
        """Take in the next event ahead of its turn if it is a report. False if none can come."""
        wait = self._committed_at + REPORT_WAIT - self._link.clock()
        if any(isinstance(event, Call) and event.name != KEY for event in self._overtaken):
            return False  # a later report may be of another place
        try:
            event = self._link.events.get(timeout=max(0, wait))
        except Empty:
            return False
        if isinstance(event, Call) and event.name == REPORT:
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
                self._reported = True
                method.report(bus.string_of(text), caret, anchor)
            case "Reset", _:
                method.reset()
            case "CandidateClicked", (index, _, _):
                self._pause_at = call.at + PAUSE
                method.click(index)
            case "PropertyActivate", (item, state):
                method.choose(item, bool(state))
