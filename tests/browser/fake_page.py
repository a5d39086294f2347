"""A text field on a page, with the extension's side of the protocol and a wire that can lag."""

import json
from collections import deque
from queue import SimpleQueue

from foretype_browser.host import Host


def to_index(text, units):
    return len(text.encode("utf-16-le")[: 2 * units].decode("utf-16-le"))


class Wire:
    """A real host. Nothing passes in either direction until a test says so."""

    def __init__(self):
        self.to_host, self.to_page, self.sent, self.pages = deque(), deque(), [], {}
        self._calls = SimpleQueue()
        self.host = Host(self._hear, self._calls.put)

    def _hear(self, message):
        self.sent.append(json.dumps(message, ensure_ascii=False))
        self.to_page.append(json.loads(self.sent[-1]))

    def run_host(self, messages=None):
        for _ in range(len(self.to_host) if messages is None else min(messages, len(self.to_host))):
            self.host.receive(self.to_host.popleft())
        while self.host.work():
            pass

    def run_pages(self, messages=None):
        for _ in range(len(self.to_page) if messages is None else min(messages, len(self.to_page))):
            message = self.to_page.popleft()
            if "number" in message:
                self.pages[message["field"]].hear(message)

    def settle(self):
        while self.to_host or self.to_page:
            self.run_host()
            self.run_pages()

    def pause(self, until):
        """Let the host's timers run, as they do when the user stops typing."""
        while not until():
            self._calls.get(timeout=60)()
            self.run_host()
            self.run_pages()
            self.settle()


class Page:
    def __init__(self, wire, text="", trusted=False, learns=None, tab=False):
        self.wire, self.text, self.start, self.end = wire, text, len(text), len(text)
        self.field = len(wire.pages) + 1
        wire.pages[self.field] = self
        self.number, self.chips, self.swallow, self.underlines = 0, [], [], []
        self.events, self.edits, self.refuses = [], [], False
        learns = trusted if learns is None else learns
        self.send("open", trusted=trusted, learns=learns, tab=tab)
        self.report()

    @property
    def words(self):
        return [chip["text"] for chip in self.chips if chip]

    @property
    def underlined(self):
        return [
            self.text[to_index(self.text, a) : to_index(self.text, b)]
            for a, b, _ in self.underlines
        ]

    def send(self, kind, **fields):
        self.number, self.swallow = self.number + 1, []
        self.wire.to_host.append(
            {"type": kind, "field": self.field, "number": self.number, **fields}
        )

    def report(self, key="", typed=""):
        text, start, end = self.text, self.start, self.end
        self.send(
            "text",
            key=key,
            typed=typed,
            before=text[:start],
            selected=text[start:end],
            after=text[end:],
        )

    def put(self, start, end, text):
        self.text = self.text[:start] + text + self.text[end:]
        self.start = self.end = start + len(text)

    def select(self, start, end=None):
        self.start, self.end = start, start if end is None else end
        self.report()

    def press(self, key):
        """A character, or the name of a key."""
        if key in self.swallow or any(key in chip["keys"] for chip in self.chips if chip):
            return self.send("swallowed", key=key)
        self.events.append(key)
        old = self.text, self.start, self.end
        if len(key) == 1:
            self.put(self.start, self.end, key)
            return self.report(key, key)
        if key == "enter":
            self.send("enter")
            self.put(self.start, self.end, "\n")
        elif key == "escape":
            return self.send("escape")
        elif key == "backspace":
            self.put(max(0, self.start - (self.start == self.end)), self.end, "")
        elif key == "arrowleft":
            self.start = self.end = max(0, self.start - 1)
        return self.report(key) if (self.text, self.start, self.end) != old else None

    def type(self, *parts):
        """Type at a pace that the host keeps up with. A list holds the names of keys."""
        for key in (key for part in parts for key in part):
            self.press(key)
            self.wire.settle()
        return self

    def hear(self, answer):
        if answer["number"] != self.number:
            return None
        if answer["selection"]:
            if not self.refuses:
                for start, end, text in reversed(answer["edits"]):
                    self.put(to_index(self.text, start), to_index(self.text, end), text)
                self.start, self.end = (to_index(self.text, at) for at in answer["selection"])
                self.edits += answer["edits"]
            return self.report()
        self.swallow, self.underlines = answer["swallow"], answer["underlines"]
        self.chips = answer.get("chips", self.chips)
        return None
