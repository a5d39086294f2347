"""Two ways from a program to the input method. On neither does real time decide anything."""

import threading
import time
from contextlib import suppress

from benchmarks.input_method_client import ANSWER, Client, News
from foretype.app.engine import Engine
from foretype_ibus import bus, launch
from foretype_ibus.focus import PASSWORD_MEMORY, ContentType
from foretype_ibus.input_method import InputMethod
from foretype_ibus.keyboard import RELEASE, KeyEvent
from foretype_ibus.link import Call, Link
from foretype_ibus.mirror.in_flight import Caret
from foretype_ibus.outbox import Outbox
from foretype_ibus.service import Service


class Direct:
    """Plain calls, with a clock of its own."""

    between_keys = 1.0  # seconds

    def __init__(self, engine):
        self.now, self._news, self._outbox = 0.0, [], Outbox()
        self.panel = {}
        self.method = InputMethod(engine, self._outbox, lambda: self.now)
        self.report, self.reset = self.method.report, self.method.reset
        self.pause, self.click_candidate = self.method.pause, self.method.click

    def open(self, name, purpose, hints):
        self._name = name
        self.method.focus_out()
        self.now += PASSWORD_MEMORY
        self.method.focus_in(name)
        self.method.set_content_type(ContentType(purpose, hints))

    def refocus(self):
        self.method.focus_out()
        self.method.focus_in(self._name)

    def locate(self, x, y, height, width=0):
        self.method.locate(Caret(x, y, height), width)

    def key(self, event):
        taken = self.method.key(event, self.now)
        self._collect()
        self._news.append(News(ANSWER, (taken,)))

    def let_time_pass(self):
        self.now += self.between_keys

    def receive(self):
        self.method.rank()
        self._collect()
        news, self._news = self._news, []
        return news

    def _collect(self):
        self._news += [News(signal.name, signal.body) for signal in self._outbox.take()]


class ThroughDaemon:
    """A client of a real daemon, which the whole service serves from a thread."""

    def __init__(self, address):
        self.now, self.client, self.panel = 0.0, None, {}
        self._address, self._unanswered = address, 0
        self.link = Link(bus.connect(address), lambda: self.now)
        ready = threading.Event()
        self.thread = threading.Thread(target=self._serve, args=[ready], daemon=True)
        self.thread.start()
        launch.select(self.link)
        ready.wait()

    def open(self, name, purpose, hints):
        if self.client:
            self.client.send("FocusOut")
            self.client.ask_daemon("GetAddress")
            self.client.close()
            self._settle()
            self.now += PASSWORD_MEMORY
        self.client = client = Client(self._address, name)
        self.report = client.report
        client.keep_preedit_itself()
        client.set_content_type(purpose, hints)
        client.send("FocusIn")
        self.receive()
        while self.method._focus.client != name:  # a new daemon does not yet name the client
            self.refocus()
            self.receive()
        self.let_time_pass()  # a change of focus may end in a bypass, whose keys count as under way

    def refocus(self):
        self.client.send("FocusOut")
        self.client.send("FocusIn")

    def reset(self):
        self.client.send("Reset")

    def locate(self, x, y, height, width=0):
        self.client.send("SetCursorLocation", "iiii", x, y, width, height)

    def click_candidate(self, index):
        """As the panel would."""
        self.link.events.put(Call("CandidateClicked", (index, 1, 0), self.now))

    def key(self, event):
        self.client.key(*event)
        self._unanswered += 1

    def pause(self):
        self.link.events.put(self.method.pause)

    def let_time_pass(self):
        self.now += 0.05  # more than a burst allows, and less than a pause

    def receive(self):
        """All that the calls so far have caused. A key's release goes round to fetch it."""
        news = self._fetch()
        self._settle()
        return news + self._fetch()

    def _settle(self):
        done = threading.Event()
        self.link.events.put(lambda: (self.method.rank(), done.set())[1])
        done.wait()
        while self.link.bypassed:
            time.sleep(0.001)

    def _fetch(self):
        self.key(KeyEvent(0xFFE1, 42, RELEASE))
        news = []
        while self._unanswered:
            news.append(self.client.receive())
            self._unanswered -= news[-1].name == ANSWER
        return news[:-1]

    def _serve(self, ready):
        self.engine = engine = Engine(self.link.events.put)
        outbox = Outbox()
        self.method = InputMethod(engine, outbox, lambda: self.now)
        ready.set()
        with suppress(ConnectionError):
            Service(self.link, self.method, outbox, lambda: None).run()
        engine.close()
