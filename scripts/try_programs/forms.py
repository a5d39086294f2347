"""Checks that forms, spreadsheets and dialogs get the keys that they need."""

from collections.abc import Iterator

from foretype_ibus.input_source import NAME

from .desktop import READ, Desktop, chord, wait_for
from .harm import FAILED, TYPING, keys
from .programs import CLIENT_NAMES

Results = Iterator[tuple[str, str]]

# How far across the page ``login.html`` each of its columns is.
NAME_FIELD, PASSWORD_FIELD, REVEAL, CHAT, SENT = 0.1, 0.3, 0.5, 0.7, 0.9


def login(desktop: Desktop) -> Results:
    """A page with a login form, a button that reveals the password, and a chat box."""

    def send(column: float, script: list[str]) -> str:
        """Type in a column, press Enter, and return what the page has sent."""
        desktop.xdotool(*desktop.click(column), "sleep", 1)
        _play(desktop, [*script, READ, "Return"])
        desktop.xdotool(*desktop.click(SENT))
        return desktop.copy_all()

    desktop.use(NAME, autocorrect="fix", programs_tab=())
    wait_for("the page", lambda: send(CHAT, keys("1")) == "1")
    script = [*keys("see you tomorr|"), "alt+1", *keys("|now.|"), "alt+2"]
    yield "a rewritten chat", _verdict(send(CHAT, script), "see you tomorrow now.")
    desktop.use(NAME, programs_tab=CLIENT_NAMES)
    script = [*keys("thank yo|"), "Tab", *keys("|. see you tomorr|"), "Tab"]
    yield "a one-letter chip", _verdict(send(CHAT, script), "thank you. see you tomorrow")

    desktop.use(NAME, programs_tab=())
    for name in ("admin", "jsmith", "mary ann"):
        sent = send(NAME_FIELD, [*keys(f"{name}|"), "Tab", *keys("pw9x")])
        yield f"{name}, Tab", _verdict(sent, f"{name}|pw9x")

    desktop.xdotool(*desktop.click(PASSWORD_FIELD), "sleep", 1)
    _play(desktop, keys("so it "))
    desktop.xdotool(*desktop.click(REVEAL), "sleep", 1)
    desktop.chips_seen()
    sent = send(PASSWORD_FIELD, keys("teh tomor"))
    yield "revealed password", _verdict((sent, desktop.chips_seen()), ("|so it teh tomor", set()))


def spreadsheet(desktop: Desktop) -> Results:
    """A row of cells, with Tab between them."""

    def row(cells: list[str]) -> list[str]:
        script = [step for cell in cells for step in (*keys(f"{cell}|"), "Tab")]
        _play(desktop, ["ctrl+Home", *script, "Return"])
        return desktop.copy_all().split()

    desktop.use(NAME, autocorrect="fix", programs_tab=())
    wait_for("the spreadsheet", lambda: row(["1"]) == ["1"])
    cells = ["Name", "Age", "Addr", "Total"]
    yield "a row of cells", _verdict(row(cells), cells)


def document(desktop: Desktop) -> Results:
    """Ctrl+Z after a correction, and a file's name in Save As."""
    desktop.use(NAME, autocorrect="fix")
    wait_for("the program", lambda: "x" in desktop.xdotool("key", "x") + desktop.copy_all())
    _play(desktop, ["BackSpace", *keys("|a libary| |")])
    desktop.xdotool(*chord("ctrl+z"))
    yield "Ctrl+Z after a fix", _verdict(desktop.copy_all(), "a libary")
    desktop.xdotool(*chord("ctrl+s"), "sleep", 6)
    _play(desktop, ["ctrl+a", *keys("my teh| libary| notes")])
    yield "a file's name", _verdict(desktop.copy_all(), "my teh libary notes")


def _play(desktop: Desktop, script: list[str]) -> None:
    desktop.xdotool(*desktop.words_for(script, 3 * TYPING))


def _verdict(found: object, meant: object) -> str:
    return "ok" if found == meant else f"{FAILED}: {found!r}"
