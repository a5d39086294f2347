"""A program that speaks IBus, with the faults that real ones have.

Its keys go out in bursts. It applies all of a burst's signals before it replays the declined keys,
which is the worst that GTK and Chromium do.
"""

from dataclasses import dataclass

from benchmarks.input_method_client import ANSWER, candidates_of
from foretype_ibus import bus
from tests.foretype.session.typist import Typist
from tests.ibus.widget import Widget, event_of


@dataclass(frozen=True)
class Habits:
    name: str
    reports: str = "line"  # or "all", "late" (by one, until a pause), "bullets", "none"
    deletes: bool = True
    keeps_preedit: bool = True  # on a click or a change of focus
    synchronous: bool = False  # it handles a declined key before that key's own signals
    utf16: bool = False


GTK3 = Habits("gtk3-im:mousepad")
GTK3_LATE = Habits("gtk3-im:mousepad", "late")
GTK4 = Habits("gtk4-im:editor", keeps_preedit=False, synchronous=True)
QT = Habits("QIBusInputContext", "all", keeps_preedit=False, utf16=True)
CHROMIUM = Habits("gtk3-im:chromium", "none", deletes=False)
FIREFOX = Habits("gtk3-im:firefox-esr", "late", deletes=False)
WAYLAND = Habits("gnome-shell", "late", deletes=False)
STRANGER = Habits("something new", deletes=False, keeps_preedit=False)
EVERY_KIND = {
    "gtk3": GTK3,
    "gtk3 late": GTK3_LATE,
    "gtk4": GTK4,
    "qt": QT,
    "chromium": CHROMIUM,
    "firefox": FIREFOX,
    "wayland": WAYLAND,
    "stranger": STRANGER,
}


class Program(Typist):
    """``wire`` leads to the input method: see wires.py."""

    failures = ()

    def __init__(self, wire, habits, purpose=0, hints=0):
        self.wire, self.habits, self.widget = wire, habits, Widget()
        self.preedit, self.candidates, self.labels, self.best = "", [], [], None
        self.menu = {}
        self.signals = []  # the name of each that showed or changed something
        self._reported = self._late = None
        wire.open(habits.name, purpose, hints)
        self._report()
        self._receive([])

    # As a typist sees it

    @property
    def text(self):
        widget = self.widget
        return widget.text[: widget.end] + self.preedit + widget.text[widget.end :]

    @property
    def selection(self):
        return self.widget.start + len(self.preedit), self.widget.end + len(self.preedit)

    @property
    def chips(self):
        return [word.replace(" ⏎ ", "\n") for word in self.candidates]

    def type(self, text):
        for character in text:
            self.burst([character])
        return self

    def press(self, key):
        self.burst([key])

    def take(self, index):
        self.wire.click_candidate(index)
        self._receive([])

    def paste(self, text):
        self.press("Ctrl+v")
        self.widget.put(text)
        self._report()

    def click(self, position):
        self._keep_preedit()
        self.widget.select(int(position))
        self.wire.reset()
        self._report()
        self._receive([])

    def look_away(self):
        self._keep_preedit()
        self.wire.refocus()
        self._receive([])

    def pause(self):
        self._catch_up()
        self.wire.pause()
        self._receive([])
        self._catch_up()
        return self

    def burst(self, keys):
        """Send keys with no time between them."""
        for group in [[key] for key in keys] if self.habits.synchronous else [keys]:
            for key in group:
                self.wire.key(event_of(key))
            self._receive(group)
        self.wire.let_time_pass()

    # As the input method sees it

    def _receive(self, keys):
        keys = iter(keys)
        while news := self.wire.receive():
            answers = [body[0] for name, body in news if name == ANSWER]
            declined = [key for taken, key in zip(answers, keys, strict=False) if not taken]
            self._replay(declined if self.habits.synchronous else [])
            for name, body in news:
                self._apply(name, body)
            self._replay([] if self.habits.synchronous else declined)

    def _replay(self, keys):
        for key in keys:
            self.widget.press(key)
            if key in ("Backspace", "\n") and self.habits.name.startswith("gtk"):
                self.wire.reset()
            self._report()

    def _apply(self, name, body):
        match name:
            case "CommitText":
                self.widget.put(bus.string_of(body[0]))
                self._report()
            case "DeleteSurroundingText":
                assert self.habits.deletes
                self.widget.put("", self.widget.end + body[0])
            case "UpdatePreeditText" | "UpdatePreeditTextWithMode":
                self.preedit = bus.string_of(body[0])
                if not self.preedit:
                    return
            case "UpdateLookupTable" if body[1]:
                self.candidates = candidates_of(body[0])
                self.labels = [bus.string_of(label) for label in body[0][1][8]]
                self.best = self.candidates[body[0][1][3]] if body[0][1][4] else None
            case "UpdateLookupTable" | "HideLookupTable":
                self.candidates, self.labels, self.best = [], [], None
                return
            case "RegisterProperties":
                items = [item for _, item in body[0][1][2]]
                self.menu = {bus.string_of(item[4]): (item[2], bool(item[9])) for item in items}
                return
            case _:
                return
        self.signals.append(name)

    def _keep_preedit(self):
        if self.preedit and self.habits.keeps_preedit:
            self.widget.put(self.preedit)
            self._report()
        self.preedit = ""

    def _report(self):
        text, start, end, how = self.widget.text, self.widget.start, self.widget.end, self.habits
        if how.reports != "all":
            first = text.rfind("\n", 0, start) + 1
            text = text[first : (text + "\n").index("\n", end)]
            start, end = start - first, end - first
        if how.utf16:
            start, end = (len(text[:at].encode("utf-16-le")) // 2 for at in (start, end))
        report = "•" * len(text) if how.reports == "bullets" else text, end, start
        if how.reports == "late":
            self._late, report = report, self._late
        self._send(None if how.reports == "none" else report)

    def _catch_up(self):
        self._send(self._late)
        self._receive([])

    def _send(self, report):
        if report and report != self._reported:
            self._reported = report
            self.wire.report(*report)
