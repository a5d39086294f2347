"""A program that speaks IBus, with the faults that real ones have.

Its keys go out in bursts. It applies all of a burst's signals before it replays the declined keys,
which is the worst that GTK and Chromium do.
"""

from dataclasses import dataclass

from benchmarks.input_method_client import ANSWER, candidates_of
from foretype.session.spacing import line_of
from foretype_ibus import bus
from tests.foretype.session.typist import Typist
from tests.ibus.widget import Widget, event_of


@dataclass(frozen=True)
class Habits:
    name: str
    # "line", "all", "bullets" or "none"; or the line, but "trimmed" of its last spaces, only "with
    # the next key", "not after a commit", or "late" by one until a pause.
    reports: str = "line"
    deletes: bool = True
    keeps_preedit: bool = True  # on a click or a change of focus
    synchronous: bool = False  # it handles a declined key before that key's own signals
    encoding: str = "utf-32-le"  # whose units it counts the cursor's position in
    browser: bool = False  # it tells where its caret is drawn, and reports nothing after a commit


GTK3 = Habits("gtk3-im:mousepad")
GTK3_LATE = Habits("gtk3-im:mousepad", "late")
GTK4 = Habits("gtk4-im:editor", keeps_preedit=False, synchronous=True)
GTK4_LAZY = Habits("gtk4-im:editor", "with the next key", keeps_preedit=False)
QT = Habits("QIBusInputContext", "all", keeps_preedit=False, encoding="utf-16-le")
WRITER = Habits("gtk3-im:soffice.bin", "trimmed", keeps_preedit=False)
CHROMIUM = Habits("gtk3-im:chromium", "none", deletes=False, browser=True)
FIREFOX = Habits("gtk3-im:firefox-esr", deletes=False, browser=True)
HOLDING = Habits("gtk3-im:firefox-holding", "none", deletes=False)  # by conftest's settings
WAYLAND = Habits("gnome-shell")
WAYLAND_FIREFOX = Habits("gnome-shell", "not after a commit")
STRANGER = Habits("something new", deletes=False, keeps_preedit=False)
EVERY_KIND = {
    "gtk3": GTK3,
    "gtk4 lazy": GTK4_LAZY,
    "gtk3 late": GTK3_LATE,
    "gtk4": GTK4,
    "qt": QT,
    "chromium": CHROMIUM,
    "firefox": FIREFOX,
    "holding": HOLDING,
    "writer": WRITER,
    "wayland": WAYLAND,
    "wayland firefox": WAYLAND_FIREFOX,
    "stranger": STRANGER,
}


class Program(Typist):
    """``wire`` leads to the input method: see wires.py."""

    failures = ()

    def __init__(self, wire, habits, purpose=0, hints=0):
        self.wire, self.habits, self.widget = wire, habits, Widget()
        self.preedit, self.candidates, self.labels, self.best = "", [], [], None
        self.is_gtk4 = habits.name.startswith("gtk4")
        self.signals = []  # the name of each that showed or changed something
        self.declined = []  # the keys that it has been left
        self.stray_keys = []  # those that Chromium has pressed again for a commit of one character
        self._key = None  # the last, until a commit or a preedit answers it
        self.is_busy = False  # it tells nothing for now
        self.drops_commit = False  # the next one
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

    @property
    def menu(self):
        shown = (item for item in self.wire.panel.values() if item[8])
        return {bus.string_of(item[4]): (item[2], bool(item[9])) for item in shown}

    def type(self, text):
        for character in text:
            self.burst([character])
        return self

    def press(self, key):
        self.burst([key])

    def take(self, index):
        if self.habits == GTK4_LAZY:  # the last key's release has brought a report
            self._catch_up()
        self.wire.click_candidate(index)
        self._receive([])

    def paste(self, text):
        self.press("Ctrl+v")
        self.widget.put(text)
        self._report()

    def click(self, position):
        self._keep_preedit()
        self.widget.select(int(position))
        if self.habits != CHROMIUM and not self.is_busy:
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
            if self.habits == GTK4_LAZY:
                self._catch_up()
            for key in group:
                self.wire.key(event_of(key))
                self._key = key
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
            self.declined.append(key)
            ends_run = key in ("Backspace", "\n") and self.habits.name.startswith("gtk")
            if (ends_run or self.habits == FIREFOX) and not self.is_busy:
                self.wire.reset()
            self._report()

    def _apply(self, name, body):
        match name:
            case "CommitText" if self.drops_commit:
                self.drops_commit = False
            case "CommitText" if self._is_taken_for_a_command(bus.string_of(body[0])):
                self.stray_keys.append(self._key)
            case "CommitText" if not bus.string_of(body[0]):
                self._key = None
            case "CommitText":
                text = bus.string_of(body[0])  # to GTK 4 a key is a commit too
                (self.widget.press if self.is_gtk4 and len(text) == 1 else self.widget.put)(text)
                if self.habits.reports != "not after a commit":
                    self._report()
            case "DeleteSurroundingText":
                assert self.habits.deletes
                self.widget.put("", self.widget.end + body[0])
            case "UpdatePreeditText" | "UpdatePreeditTextWithMode":
                self.preedit, self._key = bus.string_of(body[0]), None
                if not self.preedit:
                    return
            case "UpdateLookupTable" if body[1]:
                self.candidates = candidates_of(body[0])
                self.labels = [bus.string_of(label) for label in body[0][1][8]]
                self.best = self.candidates[body[0][1][3]] if body[0][1][4] else None
            case "UpdateLookupTable" | "HideLookupTable":
                self.candidates, self.labels, self.best = [], [], None
                return
            case "RegisterProperties":  # as in GNOME Shell, only the first counts
                for _, item in body[0][1][2]:
                    self.wire.panel.setdefault(item[2], item)
                return
            case "UpdateProperty":
                self.wire.panel[body[0][1][2]] = body[0][1]
                return
            case _:
                return
        self.signals.append(name)

    def _is_taken_for_a_command(self, text):
        is_command = self._key is not None and (len(self._key) > 1 or self._key in "\t\n")
        return self.habits == CHROMIUM and len(text) == 1 and is_command

    def _keep_preedit(self):
        if self.preedit and self.habits.keeps_preedit:
            self.widget.put(self.preedit)
            self._report()
        self.preedit = ""

    def _report(self):
        text, start, end, how = self.widget.text, self.widget.start, self.widget.end, self.habits
        if self.is_busy:
            return
        if how.browser:
            self.wire.locate(8 * len(line_of(text[:end])), 20 * text.count("\n", 0, end), 18)
            if "CommitText" in self.signals:
                return
        if how.reports != "all":
            first = text.rfind("\n", 0, start) + 1
            text = text[first : (text + "\n").index("\n", end)]
            start, end = start - first, end - first
        if how.reports == "trimmed":
            text = text.rstrip(" ")
            start, end = min(start, len(text)), min(end, len(text))
        unit = len("a".encode(how.encoding))
        start, end = (len(text[:at].encode(how.encoding)) // unit for at in (start, end))
        report = "•" * len(text) if how.reports == "bullets" else text, end, start
        if how.reports == "late":
            self._late, report = report, self._late
        elif how.reports == "with the next key":
            self._late, report = report, None
        self._send(None if how.reports == "none" else report)

    def _catch_up(self):
        self._send(self._late)
        self._receive([])

    def _send(self, report):
        if report and report != self._reported:
            self._reported = report
            self.wire.report(*report)
