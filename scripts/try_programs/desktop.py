"""A desktop of its own on a virtual screen: X11 under Openbox, or GNOME Shell's nested Wayland."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from jeepney import HeaderFields, MatchRule, message_bus, new_method_call

from benchmarks.input_method_client import candidates_of
from foretype.base.settings import Settings
from foretype_ibus import bus

T = TypeVar("T")

WIDTH, HEIGHT = 1000, 700
PLAIN_ENGINE = "xkb:us::eng"
# A script is a list of xdotool's key names, and of these actions.
CLICK, LOOK_AWAY, READ = "click", "look away", "read the chips"


def wait_for(what: str, find: Callable[[], T], seconds: float = 120) -> T:
    """The first result of ``find`` that is true."""
    end = time.monotonic() + seconds
    while not (found := find()):
        if time.monotonic() > end:
            raise TimeoutError(f"Waited in vain for {what}.")
        time.sleep(0.5)
    return found


def chord(keys: str) -> list[object]:
    """GNOME Shell replays a key with the modifiers of that moment, so they are given time."""
    modifier, key = keys.split("+")
    return ["keydown", modifier, "sleep", 0.1, "key", key, "sleep", 0.5, "keyup", modifier]


class Desktop:
    """Everything that it starts has a scratch home and buses, and ends with ``cleanup``."""

    def __init__(self, home: Path, display: int, wayland: bool, cleanup: ExitStack) -> None:
        self.home, self.wayland = home, wayland
        self.shell: int | None = None  # GNOME Shell's process
        kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
        self.env = kept | {
            **dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(home)),
            "FORETYPE_HOME": os.environ["FORETYPE_HOME"],
            "LANG": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
            "GTK_A11Y": "none",
            "GSK_RENDERER": "cairo",
        }
        self._cleanup, self._copied = cleanup, ""
        self._log = cleanup.enter_context((home / "log").open("w"))
        self.env["DISPLAY"] = self._display = f":{display}"
        self._line("Xvfb", self._display, "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24")
        for name in ("SYSTEM", "SESSION"):  # with no services to start, such as portals
            (home / "bus.conf").write_text(_BUS.format(home=home))
            address = self._line("dbus-daemon", "--print-address", "--config-file", "bus.conf")
            self.env[f"DBUS_{name}_BUS_ADDRESS"] = address
        (self._start_wayland if wayland else self._start_x11)()
        wait_for("IBus", lambda: "unix:" in self.output("ibus", "address"))
        self._ibus = cleanup.enter_context(bus.connect(self.output("ibus", "address").strip()))
        self._watch = cleanup.enter_context(bus.connect(self.output("ibus", "address").strip()))
        self._watch.send_and_get_reply(message_bus.AddMatch(MatchRule(member="UpdateLookupTable")))

    def start_input_method(self, command: list[str]) -> None:
        """Run ``try``, and wait until it serves."""
        self._line(*command, "try")

    def chips_seen(self) -> set[str]:
        """The words that the candidate window has been given since this was last called."""
        words: set[str] = set()
        with suppress(TimeoutError):
            while True:
                message = self._watch.receive(timeout=0.5)
                if message.header.fields.get(HeaderFields.member) == "UpdateLookupTable":
                    words.update(candidates_of(message.body[0]))
        return words

    @contextmanager
    def running(self, *command: str, **variables: str) -> Iterator[subprocess.Popen[str]]:
        """A process, and all that it starts, for the length of a block."""
        process = subprocess.Popen(
            command,
            cwd=self.home,
            env=self.env | variables,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            start_new_session=True,
        )
        try:
            yield process
        finally:
            for ending in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                    os.killpg(process.pid, ending)
                    process.wait(3)
            process.wait()

    def output(self, *command: str) -> str:
        """What a short command prints."""
        with suppress(subprocess.SubprocessError):
            return subprocess.check_output(
                command, env=self.env, stderr=self._log, timeout=20
            ).decode()
        return ""

    def xdotool(self, *words: object) -> str:
        """Press keys and click, on the outer screen."""
        command = ["xdotool", *map(str, words)]
        env = self.env | {"DISPLAY": self._display}
        return subprocess.run(command, env=env, capture_output=True, text=True).stdout

    def use(self, engine: str, **settings: object) -> None:
        """Select an input method, with these settings for Foretype."""
        Settings.update(**settings)
        call = new_method_call(bus.DAEMON, "SetGlobalEngine", "s", (engine,))
        self._ibus.send_and_get_reply(call)
        time.sleep(1)

    def words_for(self, script: list[str], delay: int) -> list[object]:
        """xdotool's words for a script, with this many milliseconds for each key."""
        words: list[object] = []
        for step in script:
            if step == CLICK:  # behind the text's end
                words += ["sleep", 0.1, *self.click()]
            elif step == LOOK_AWAY:
                words += ["sleep", 0.1, *self.look_away()]
            elif step == READ:
                words += ["sleep", 0.8]
            elif "+" in step and self.wayland:
                words += ["sleep", 1.5, *chord(step)]
            else:
                words += ["key", "--delay", delay, step]
        return words

    def click(self, across: float = 0.6) -> list[object]:
        """xdotool's words for a click low in the window, this part of the way across it."""
        return ["mousemove", int(WIDTH * across), HEIGHT * 7 // 10, "click", 1, "sleep", 0.4]

    def copy_all(self) -> str:
        """The text of the field that has the focus."""
        paste = ("wl-paste", "-n") if self.wayland else ("xclip", "-o", "-sel", "c")
        last = self._copied
        for _ in range(2):  # a busy program may miss the first time
            self.xdotool("sleep", 1.5, *chord("ctrl+a"), *chord("ctrl+c"))
            self._copied = self.output(*paste)
            if self._copied != last:
                break
        return self._copied

    def look_away(self) -> list[object]:
        """xdotool's words for giving the focus to something else, by the mouse, and back."""
        if self.wayland:  # the calendar in the top bar
            away = ["mousemove", WIDTH // 2, 12, "click", 1, "sleep", 1]
            return [*away, "key", "Escape", "sleep", 1]
        window = self.xdotool("getactivewindow").strip()
        other = wait_for("xterm", lambda: self.xdotool("search", "--name", "^elsewhere$").strip())
        return ["windowfocus", other, "sleep", 0.5, "windowfocus", window, "sleep", 0.5]

    def _start(self, *command: str, **variables: str) -> subprocess.Popen[str]:
        return self._cleanup.enter_context(self.running(*command, **variables))

    def _line(self, *command: str) -> str:
        """Start a server, and return its first line of output."""
        stdout = self._start(*command).stdout
        if not (line := stdout and stdout.readline().strip()):
            raise RuntimeError(f"{command[0]} did not start:\n{(self.home / 'log').read_text()}")
        return line

    def _start_x11(self) -> None:
        self.env |= {"GTK_IM_MODULE": "ibus", "QT_IM_MODULE": "ibus", "XMODIFIERS": "@im=ibus"}
        (self.home / "openbox.xml").write_text(_OPENBOX)
        self._start("openbox", "--config-file", "openbox.xml")
        self._start("ibus-daemon", "--xim", "--emoji-extension=disable")
        self._start("xterm", "-T", "elsewhere", "-e", "sh", "-c", "stty raw; sleep infinity")

    def _start_wayland(self) -> None:
        settings = self.home / ".config/glib-2.0/settings/keyfile"
        settings.parent.mkdir(parents=True)
        settings.write_text(_GNOME)
        self.env |= {"GSETTINGS_BACKEND": "keyfile", "XDG_CURRENT_DESKTOP": "GNOME"}
        shell = "gnome-shell", "--nested", "--wayland", "--no-x11", "--wayland-display=wayland-0"
        self.shell = self._start(*shell, MUTTER_DEBUG_DUMMY_MODE_SPECS=f"{WIDTH}x{HEIGHT}").pid
        wait_for("GNOME Shell", lambda: "Shell started" in (self.home / "log").read_text())
        del self.env["DISPLAY"]
        self.env |= {"WAYLAND_DISPLAY": "wayland-0", "QT_QPA_PLATFORM": "wayland"}
        self.env["QT_IM_MODULE"] = "ibus"  # as a GNOME session sets it
        self.xdotool("mousemove", 5, HEIGHT // 2, "sleep", 2, "key", "Escape")  # the overview


_BUS = """<busconfig><listen>unix:dir={home}</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""
_OPENBOX = """<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application type="normal"><maximized>yes</maximized></application>
</applications></openbox_config>"""
_GNOME = """[org/gnome/desktop/interface]
enable-animations=false
cursor-blink=false
enable-hot-corners=false
[org/gnome/desktop/session]
idle-delay=uint32 0
[org/xfce/mousepad/preferences/file]
session-restore='never'
[org/gnome/shell]
welcome-dialog-last-shown-version='999'
"""
