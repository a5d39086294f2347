"""Tries the input method in real programs, on a virtual screen and with a scratch home.

It types a sentence with chips and fixes. Then it sends seeded random keys with Foretype and with
IBus's plain keyboard, and compares the texts: at a typist's speed with editing keys; with clicks
and changes of focus; with undo; at 5 ms a key; and into a frozen program or GNOME Shell, with a
click. A script whose texts differ is repeated both ways, since an overloaded machine loses keys by
itself. In terminals, hidden fields, a form and the editor, it watches the bus for chips.
It also fills in a login form and a row of a spreadsheet, undoes a fix, and names a file.

It needs the programs, Xvfb, Openbox, xterm, xdotool, xclip, PyGObject, GNOME Shell and
wl-clipboard.
"""

import argparse
import os
import shlex
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from foretype.base.settings import Settings

from . import forms, harm, leaks
from .desktop import Desktop
from .programs import DOCUMENTS, EDITOR, FORMS, LOGINS, PROGRAMS, PROMPTS, SPREADSHEETS, furnish

_GROUPS = (
    (LOGINS, forms.login),
    (SPREADSHEETS, forms.spreadsheet),
    (DOCUMENTS, forms.document),
    (FORMS, leaks.form),
    (PROMPTS, leaks.prompt),
    ({"editor": EDITOR}, leaks.editor),
)
CHECKS = {name: check for programs, check in _GROUPS for name in programs}
EVERY_PROGRAM = PROGRAMS | {name: each for group, _ in _GROUPS for name, each in group.items()}


def results(desktop: Desktop, name: str, seeds: range) -> Iterator[tuple[str, str]]:
    """Start a program, and give each of its checks' name and verdict."""
    program, platform = EVERY_PROGRAM[name], "wayland" if desktop.wayland else "x11"
    fields = {"name": name, "platform": platform, "python": sys.executable, "page": program.page}
    words = shlex.split(program.command.format(**fields))
    with desktop.running(*words, **dict(program.variables)) as process:
        if name in PROGRAMS:
            trial = harm.Trial(desktop, process.pid)
            yield from trial.results(program.gives[desktop.wayland], seeds)
        else:
            yield from CHECKS[name](desktop)


def main() -> None:
    """Print a line for each check. The exit status is 1 if any has failed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", help=f"of: {', '.join(EVERY_PROGRAM)}")
    parser.add_argument("--wayland", action="store_true", help="in a nested GNOME Shell")
    parser.add_argument("--seeds", type=int, default=1, help="rounds of random keys")
    parser.add_argument("--display", type=int, default=88, help="a free X display's number")
    parser.add_argument("--packed", type=Path, help="a packed foretype-ibus to try")
    arguments, failed = parser.parse_args(), False
    if unknown := set(arguments.programs) - EVERY_PROGRAM.keys():
        parser.error(f"no such program: {', '.join(sorted(unknown))}")
    names = arguments.programs or [
        n for n in EVERY_PROGRAM if not (arguments.wayland and n == "xterm")
    ]
    source = [sys.executable, "-m", "foretype_ibus"]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as cleanup:
        home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        os.environ["FORETYPE_HOME"] = str(home / "foretype")
        Settings.update(boost=None, chips_explained=True, boost_offered=True)
        furnish(home)
        desktop = Desktop(home, arguments.display, arguments.wayland, cleanup)
        desktop.start_input_method(
            [str(arguments.packed.absolute())] if arguments.packed else source
        )
        for name in names:
            for check, verdict in results(desktop, name, range(arguments.seeds)):
                print(f"{name:17}{check:20}{verdict}", flush=True)
                failed |= verdict.startswith(harm.FAILED)
    sys.exit(failed)


if __name__ == "__main__":
    main()
