"""Kill a real editor while it saves and learns, and check that nothing was lost.

    python benchmarks/kill_editor.py [--kills 100] [--model PATH]

Each round starts an editor on a 3 MB file. It types numbered lines, saves now and then, and is
killed with SIGKILL during a save or the profile write that follows. A second window then restores
what is offered. The file must be a whole version, every line typed two seconds before the kill
must be there, the profile must be sound, and no litter may remain.
"""

import argparse
import itertools
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from foretype.app.engine import Engine
from foretype.base.paths import profile_path
from foretype_desktop.documents.document import OnDisk
from foretype_desktop.documents.opening import open_file
from foretype_desktop.documents.recovery_prompt import offer_recovery
from foretype_desktop.documents.saving import save
from foretype_desktop.jobs.waiting import CallSoon
from foretype_desktop.launch import start
from foretype_desktop.window import Window

ORIGINAL = "A line that was there before, with a café in it.\n" * 60_000
PROMISE = 2.0  # seconds of typing that a kill may cost


def line(number: int) -> str:
    """What the editor types as its line of that number."""
    return f"this is line {number} of the letter\n"


def type_and_save(path: Path, model: Path | None, seed: int) -> None:
    """Be the editor that is killed. It reports each line, and each save before it begins."""
    chance = random.Random(seed)
    window = start([path], model)
    editor = window.page.editor
    editor.moveCursor(QTextCursor.MoveOperation.End)
    due = time.time() + chance.choice([0.2, 0.2, 2.5])
    for number in itertools.count():
        QTest.keyClicks(editor, line(number).rstrip())
        QTest.keyClick(editor, Qt.Key.Key_Return)
        print("typed", time.time(), flush=True)
        QApplication.processEvents()
        time.sleep(0.03)
        if time.time() > due:
            print("saving", time.time(), flush=True)
            save(window, window.document)
            due = time.time() + 0.2


def kill_during_save(path: Path, model: Path | None, seed: int) -> list[float]:
    """Run an editor and kill it. Returns each typed line's age at the kill, in seconds."""
    chance = random.Random(seed)
    command = [sys.executable, __file__, "--victim", str(path), "--seed", str(seed)]
    command += ["--model", str(model)] if model else []
    saves = chance.randint(1, 3)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as editor:
        assert editor.stdout is not None
        reports = []
        while saves:
            reports.append(editor.stdout.readline().split())
            saves -= reports[-1][0] == "saving"
        if chance.random() < 0.6:  # aim at the write itself, which lasts a few milliseconds
            deadline = time.time() + 0.5
            while time.time() < deadline and not any(path.parent.glob(".*.tmp")):
                pass
            time.sleep(chance.uniform(0, 0.004))
        else:
            time.sleep(chance.uniform(0, 0.15))
        editor.kill()
        killed = time.time()
        reports += [report.split() for report in editor.stdout]
    return [killed - float(when) for kind, when in reports if kind == "typed"]


def inspect(path: Path, model: Path | None, ages: list[float]) -> list[str]:
    """What the kill left: remarks, and faults in capitals."""
    found = ["killed inside the write"] if any(path.parent.glob(".*.tmp")) else []
    everything = ORIGINAL + "".join(map(line, range(len(ages) + 1)))
    saved = path.read_text("utf-8")
    if not (everything.startswith(saved) and saved.startswith(ORIGINAL) and saved.endswith("\n")):
        found.append("TORN FILE")

    window = Window(Engine(CallSoon(), model))
    open_file(window, path)
    if offer := offer_recovery(window):
        found.append("recovery offered")
        offer.buttons["Restore"].click()
    text = window.document.lines().text
    promised = ORIGINAL + "".join(line(n) for n, age in enumerate(ages) if age > PROMISE)
    if not (everything.startswith(text) and text.startswith(promised) and text.startswith(saved)):
        found.append("LOST TEXT")
    if window.document.on_disk() is OnDisk.CHANGED:
        found.append("FALSE CONFLICT")
    window.document.save(path, window.document.origin.format)
    window.close()
    window.deleteLater()

    if list(path.parent.iterdir()) != [path]:
        found.append("LITTER")
    with closing(sqlite3.connect(profile_path())) as profile:
        if profile.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            found.append("DAMAGED PROFILE")
    return found


def main() -> None:
    """Run the rounds, print a tally, and fail if there was any fault."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--victim", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication([])
    if arguments.victim:
        type_and_save(arguments.victim, arguments.model, arguments.seed)

    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FORETYPE_HOME"] = str(Path(scratch, "home"))
        path = Path(scratch, "letters", "letter.txt")
        path.parent.mkdir()
        for seed in range(arguments.seed, arguments.seed + arguments.kills):
            path.write_text(ORIGINAL, "utf-8")
            ages = kill_during_save(path, arguments.model, seed)
            tally.update(["kills", *inspect(path, arguments.model, ages)])
            application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for what, count in tally.most_common():
        print(f"{count:5} {what}")
    sys.exit(any(what.isupper() for what in tally))


if __name__ == "__main__":
    main()
