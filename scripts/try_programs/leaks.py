"""Checks that terminals, password, address and number fields, and the editor get no chips."""

from collections.abc import Iterator

from foretype_ibus.input_source import NAME

from .desktop import Desktop, wait_for
from .harm import FAILED, TYPING, keys

SECRET = "so teh becuase tomor"


def prompt(desktop: Desktop) -> Iterator[tuple[str, str]]:
    """A terminal's line and its password prompt, or a password field twice."""
    typed = desktop.home / "typed"
    typed.write_text("")

    def enter() -> int:
        """Press Enter, and count the lines."""
        desktop.xdotool("key", "Return", "sleep", 1)
        return typed.read_text().count("\n")

    wait_for("a first line to begin", lambda: (lines := enter()) and lines % 2 == 0)
    desktop.use(NAME, autocorrect="fix")
    for name in ("first line", "second line"):
        chips = _chips_for(desktop, SECRET)
        enter()
        yield name, _verdict(chips, typed.read_text().splitlines()[-1], SECRET)


def form(desktop: Desktop) -> Iterator[tuple[str, str]]:
    """A page whose password field is clicked while it is busy, and its other fields."""
    desktop.use(NAME, autocorrect="fix")
    wait_for("chips", lambda: _chips_for(desktop, "so it ", click=0.1))
    last = _chips_for(desktop, "is ")
    fields = {"busy password": SECRET, "e-mail": "becuase.teh@example.org", "number": "12345"}
    chips = []
    for column, text in enumerate(fields.values(), 1):
        chips.append(_chips_for(desktop, text, click=0.1 + column / 5) - last)
        desktop.xdotool("sleep", 3)
    desktop.xdotool(*desktop.click(0.9))
    texts = [*desktop.copy_all().split("|"), "", ""]
    for (name, meant), shown, text in zip(fields.items(), chips, texts, strict=False):
        yield name, _verdict(shown, text, meant)


def editor(desktop: Desktop) -> Iterator[tuple[str, str]]:
    """The editor makes the fix, and the candidate window stays shut."""
    desktop.use(NAME, autocorrect="fix")
    wait_for("the editor", lambda: "x" in desktop.xdotool("key", "x") + desktop.copy_all())
    chips = _chips_for(desktop, "so teh end")
    yield "one set of chips", _verdict(chips, desktop.copy_all(), "so the end")


def _chips_for(desktop: Desktop, text: str, click: float | None = None) -> set[str]:
    desktop.chips_seen()
    desktop.xdotool(
        *(desktop.click(click) if click else ()), *desktop.words_for(keys(text), 3 * TYPING)
    )
    return desktop.chips_seen()


def _verdict(chips: set[str], text: str, meant: str) -> str:
    return "ok" if text == meant and not chips else f"{FAILED}: {text!r}, chips {sorted(chips)}"
