"""``python -m scripts.try_programs [--wayland] [PROGRAM...]``; see docs/input-method.md."""

import argparse
import os
import random
import re
import shlex
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from foretype.app.input_source import NAME
from foretype.app.settings import Settings

from .desktop import HEIGHT, PLAIN_ENGINE, WIDTH, Desktop, wait_for
from .programs import PROGRAMS, furnish

# A script is a list of xdotool's key names, and of the two actions below.
CLICK, LOOK_AWAY = "click", "look away"
KEY_NAMES = {" ": "space", ".": "period", ",": "comma", "?": "question", "\t": "Tab"}
WORDS = ("we", "walk", "to", "the", "old", "mill", "and", "back", "by", "noon")
TYPING, BURST = 90, 5  # milliseconds for each key
LEAD_IN = "so it "  # typed before a program is frozen
HARMED = "HARMED"
EDITS = ("Return", "BackSpace", "BackSpace", "Left", "Home", "End")


def keys(text: str) -> list[str]:
    """The script that types a text."""
    return [KEY_NAMES.get(character, character) for character in text]


FEATURES = [
    *keys("So I will recieve it tomor\t? No becuase "),
    *("BackSpace", *keys(" of th"), "alt+2", "period"),
]
FEATURES_GIVE = r"So I will receive it tomorrow\? No becuase of th\w+\."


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
        self._desktop, self._group = desktop, group

    def is_ready(self) -> bool:
        """Whether it takes keys yet."""
        word = str(random.randrange(1000))
        return self.play([*word], TYPING).strip() == word

    def play(self, script: list[str], delay: int, frozen: bool = False) -> str:
        """The text that a script leaves. A ``frozen`` program gets its keys all at once."""
        desktop, words = self._desktop, list[object]()
        # Sooner than a pause would commit the word, but for Wayland, where it stays held anyway.
        reach = ["sleep", 0.6 if desktop.wayland else 0.1]
        click = ["mousemove", WIDTH * 3 // 5, HEIGHT * 7 // 10, "click", 1, "sleep", 0.4]
        desktop.xdotool(*click, *_chord("ctrl+a"), "key", "BackSpace", "sleep", 0.5)
        for step in script:
            if step == CLICK:  # behind the text's end
                words += [*reach, *click]
            elif step == LOOK_AWAY:
                words += [*reach, *desktop.look_away()]
            elif "+" in step and desktop.wayland:
                words += ["sleep", 1.5, *_chord(step)]
            else:
                words += ["key", "--delay", delay, step]
        if frozen:
            desktop.xdotool("key", "--delay", TYPING, *keys(LEAD_IN))
            os.killpg(self._group, signal.SIGSTOP)
            words = _overlapping(script)
        desktop.xdotool(*words)
        os.killpg(self._group, signal.SIGCONT)
        desktop.xdotool("sleep", 1.5, *_chord("ctrl+a"), *_chord("ctrl+c"))
        return desktop.clipboard()

    def results(self, seeds: int) -> Iterator[tuple[str, str]]:
        """Each check's name and its verdict."""
        self._select(NAME, "fix")
        text = self.play(FEATURES, TYPING).strip()
        yield "chips and fixes", "ok" if re.fullmatch(FEATURES_GIVE, text) else f"gave {text!r}"
        for seed in range(seeds):
            checks = {
                "typing": (random_script(seed, ("ctrl+a", *EDITS)), TYPING, False),
                "mouse": (random_script(seed, ("Home", CLICK, LOOK_AWAY, CLICK)), TYPING, False),
                "undo": (random_script(seed, ("BackSpace", "ctrl+z", "Return")), TYPING, False),
                "burst": (random_script(seed, ("ctrl+a", *EDITS, *EDITS)), BURST, False),
                "frozen": (random_script(seed, EDITS), 0, True),
            }
            self._select(NAME, "offer")
            texts = {name: self.play(*check) for name, check in checks.items()}
            self._select(PLAIN_ENGINE, "offer")
            for name, check in checks.items():
                verdict = self._verdict(texts[name], *check)
                if name == "undo":  # how much one undo takes back is the program's choice
                    verdict = verdict.replace(HARMED, "a step of another size")
                yield f"{name} {seed}", verdict

    def _verdict(self, text: str, script: list[str], delay: int, frozen: bool) -> str:
        """Compare with the plain keyboard, under which some programs garble a burst too."""
        plain = meant = self.play(script, delay, frozen)
        if text != plain and delay < TYPING:
            meant = self.play(keys(LEAD_IN) * frozen + script, TYPING)
        if text == meant:
            return "ok"
        return f"{HARMED}: {text!r} for {meant!r}" if plain == meant else "garbled without it too"

    def _select(self, engine: str, autocorrect: str) -> None:
        Settings.update(autocorrect=autocorrect, boost=None)
        self._desktop.use(engine)
        time.sleep(1)


def _chord(keys: str) -> list[object]:
    """GNOME Shell replays a key with the modifiers of that moment, so they are given time."""
    modifier, key = keys.split("+")
    return ["keydown", modifier, "sleep", 0.1, "key", key, "sleep", 0.5, "keyup", modifier]


def _overlapping(script: list[str]) -> list[object]:
    """xdotool's words for keys that each go down before the last comes up."""
    words: list[object] = []
    for last, key in zip([None, *script], [*script, None], strict=True):
        up, down = ["keyup", "--delay", 0, last], ["keydown", "--delay", 0, key]
        words += down if not last else up if not key else up + down if key == last else down + up
    return words


def main() -> None:
    """Print a line for each check. The exit status is 1 if any text was harmed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", help=f"of: {', '.join(PROGRAMS)}")
    parser.add_argument("--wayland", action="store_true", help="in a nested GNOME Shell")
    parser.add_argument("--seeds", type=int, default=1, help="rounds of random keys")
    parser.add_argument("--display", type=int, default=88, help="a free X display's number")
    arguments, harmed = parser.parse_args(), False
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as cleanup:
        home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        os.environ["FORETYPE_HOME"] = str(home / "foretype")
        Settings.update(boost=None)
        furnish(home)
        desktop = Desktop(home, arguments.display, arguments.wayland, cleanup)
        for name in arguments.programs or PROGRAMS:
            command, variables = PROGRAMS[name]
            platform = "wayland" if arguments.wayland else "x11"
            words = shlex.split(command.format(name=name, platform=platform, python=sys.executable))
            desktop.use(PLAIN_ENGINE)
            with desktop.running(*words, **dict(variables)) as process:
                trial = Trial(desktop, process.pid)
                wait_for(name, trial.is_ready)
                time.sleep(10)  # it is still busy starting
                for check, verdict in trial.results(arguments.seeds):
                    print(f"{name:17}{check:16}{verdict}", flush=True)
                    harmed |= verdict.startswith(HARMED)
    sys.exit(harmed)


if __name__ == "__main__":
    main()
