"""Checks that chips and fixes work, and that other keys leave what the plain keyboard does."""

import os
import random
import re
import signal
from collections.abc import Iterator

from foretype_ibus.input_source import NAME

from .desktop import CLICK, LOOK_AWAY, PLAIN_ENGINE, READ, Desktop, chord, wait_for
from .programs import CLIENT_NAMES

KEY_NAMES = {
    " ": "space",
    ".": "period",
    ",": "comma",
    "?": "shift+slash",
    "@": "shift+2",
    "|": READ,
}
WORDS = ("we", "walk", "to", "the", "old", "mill", "and", "back", "by", "noon")
TYPING, BURST = 90, 5  # milliseconds for each key
REPEATS = 2  # of a script, before a difference counts
UNDO = ("ctrl+z", "ctrl+z")
LEAD_IN = "so it "  # typed before a program is frozen
FAILED = "FAILED"
EDITS = ("Return", "BackSpace", "BackSpace", "Left", "Home", "End")


def keys(text: str) -> list[str]:
    """The script that types a text."""
    return [KEY_NAMES.get(character, character) for character in text]


FEATURES = [
    *(*keys("so we will recieve| it tomor|"), "Tab", *keys("|? no becuase| |"), "BackSpace"),
    *(*keys("| of th|"), "alt+2", *keys("|.")),
]


def random_script(seed: int, others: tuple[str, ...]) -> list[str]:
    """Words, whole or cut short, with each of the other actions somewhere between them."""
    chance, script = random.Random(seed), []
    for action in chance.sample(others, len(others)):
        script += keys(" ".join(chance.choices(WORDS, k=2)) + chance.choice(("", "", " ", ",")))
        script.append(action)
    return [*script, *keys("end")]


class Trial:
    """One running program."""

    def __init__(self, desktop: Desktop, group: int) -> None:
        self._desktop, self._group = desktop, -group  # as os.kill names a group

    def play(self, script: list[str], delay: int, frozen: int | None = None) -> str:
        """The text that a script leaves. The ``frozen`` process is stopped until a last click."""
        desktop = self._desktop
        desktop.xdotool(*desktop.click(), *chord("ctrl+a"), "key", "BackSpace", "sleep", 0.5)
        words = desktop.words_for(script, delay)
        if frozen:
            desktop.xdotool("key", "--delay", TYPING, *keys(LEAD_IN), "sleep", 0.5)
            os.kill(frozen, signal.SIGSTOP)
            words = [*_overlapping(script), *desktop.click()]
        desktop.xdotool(*words)
        if frozen:
            os.kill(frozen, signal.SIGCONT)
        return desktop.copy_all()

    def results(self, gives: str, seeds: range) -> Iterator[tuple[str, str]]:
        """Each check's name and its verdict."""
        self._desktop.use(PLAIN_ENGINE)
        wait_for("the program to take keys", self._is_ready)
        self._desktop.use(NAME, autocorrect="fix", programs_tab=CLIENT_NAMES)
        text = self.play(FEATURES, 2 * TYPING).strip()
        yield "chips and fixes", "ok" if re.fullmatch(gives, text) else f"{FAILED}: {text!r}"
        for seed in seeds:
            checks = {
                "typing": (random_script(seed, ("ctrl+a", *EDITS)), TYPING, None),
                "mouse": (random_script(seed, ("Home", CLICK, LOOK_AWAY, CLICK)), TYPING, None),
                "undo": (random_script(seed, ("BackSpace", "Return", *UNDO)), TYPING, None),
                "burst": (random_script(seed, ("ctrl+a", *EDITS, *EDITS)), BURST, None),
                "frozen": (random_script(seed, EDITS[:2]), 0, self._group),
            }
            if self._desktop.shell:
                checks["frozen shell"] = random_script(seed, EDITS[:2]), 0, self._desktop.shell
            self._desktop.use(NAME, autocorrect="offer", programs_tab=())
            texts = {name: self.play(*check) for name, check in checks.items()}
            self._desktop.use(PLAIN_ENGINE)
            for name, check in checks.items():
                yield f"{name} {seed}", self._verdict(texts[name], *check)

    def _is_ready(self) -> bool:
        word = str(random.randrange(1000))
        return self.play([*word], TYPING).strip() == word

    def _verdict(self, text: str, script: list[str], delay: int, frozen: int | None) -> str:
        """Compare with the plain keyboard, which does not always leave the same text either."""
        plain = {self.play(script, delay, frozen)}
        if text not in plain and delay < TYPING:
            plain.add(self.play(keys(LEAD_IN) * bool(frozen) + script, TYPING))
        for _ in range(REPEATS):
            if text not in plain and len(plain) == 1:
                plain.add(self.play(script, delay, frozen))
        if text in plain:
            return "ok"
        if len(plain) > 1:
            return f"varies without it too: {text!r} for {plain}"
        self._desktop.use(NAME)
        again = [self.play(script, delay, frozen) for _ in range(REPEATS)]
        self._desktop.use(PLAIN_ENGINE)
        return f"{'differed once' if set(again) == plain else FAILED}: {text!r} for {plain}"


def _overlapping(script: list[str]) -> list[object]:
    """xdotool's words for keys that each go down before the last comes up."""
    words: list[object] = []
    for last, key in zip([None, *script], [*script, None], strict=True):
        up, down = ["keyup", "--delay", 0, last], ["keydown", "--delay", 0, key]
        words += down if not last else up if not key else up + down if key == last else down + up
    return words
