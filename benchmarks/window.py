"""Start-up and typing in the real window, beside a bare Qt window."""

import json
import shutil
import sys
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.probes import bare, editor
from benchmarks.process import Command, output, seconds
from benchmarks.run import Run
from benchmarks.tables import megabytes, table
from foretype.base.paths import data_folder

STARTS = 9
KEYS, CLICKS = 600, 200
SIZES = {"1 KB": 1000, "10 MB": 10_000_000}
BARE, EDITOR = ([sys.executable, "-m", probe.__name__] for probe in (bare, editor))


def measure(run: Run) -> str:
    """The start, the time from each key to the chips that it brings, and the review's steps."""
    starts = _starts()
    text = " ".join(line for line in run.test_lines("email.txt") if line.isascii())[:KEYS]
    keys, reviews = [], []
    for label, size in SIZES.items():
        document = _document(run, size)
        setups: dict[str, Command] = {
            "Bare `QPlainTextEdit`": [*BARE, "type", document, text],
            "Bare, in a burst": [*BARE, "burst", document, text],
            "Foretype, in a burst": [*EDITOR, "burst", document, text],
            "The same, inspector open": [*EDITOR, "burst", document, text, "inspector"],
            "On-screen keyboard": [*EDITOR, "click", document, text[:CLICKS]],
        }
        boosts: dict[str, list[str]] = {"no boost": []}
        if run.boost:
            boosts["small boost"] = ["small"]
            setups["Small boost, in a burst"] = [*EDITOR, "burst", document, text, "small"]
            setups["**Small boost**"] = [*EDITOR, "type", document, text, "small"]
        for name, command in setups.items():
            times, memory = _probe(command)
            latencies = (f"{ms:.1f} ms" for ms in np.percentile(times, (50, 99)))
            keys.append([f"{label}: {name}", *latencies, megabytes(memory)])
        for name, boost in boosts.items():
            (first, *steps), _ = _probe([*EDITOR, "review", _draft(run, size), "", *boost])
            latencies = (f"{ms:.0f} ms" for ms in (first, median(steps), max(steps)))
            reviews.append([f"{label}, {name}", *latencies])
    return "\n\n".join(
        [
            table(["Key press to paint", "Median", "99th percentile", "Memory"], keys),
            table(["F7 to the next finding", "Opening", "A step, median", "Slowest"], reviews),
            starts,
        ]
    )


def _starts() -> str:
    seconds([*EDITOR, "chips"])  # the very first start unpacks the model
    commands = {
        "Bare window": [*BARE, "start"],
        "**Foretype**, until a key shows": [*EDITOR, "start"],
        "**Foretype**, until the first chips": [*EDITOR, "chips"],
    }
    rounds = [[seconds(command) for command in commands.values()] for _ in range(STARTS)]
    times = np.median(rounds, axis=0)
    rows = [
        [name, f"{time:.2f} s", f"{time / times[0]:.2f}"]
        for name, time in zip(commands, times, strict=True)
    ]
    return table(["Start", "Time", "Bare window = 1"], rows)


def _probe(command: Command) -> tuple[list[float], int]:
    """The milliseconds that each of a probe's actions took, and its memory."""
    result = json.loads(output(command))
    shutil.rmtree(data_folder() / "recovery", ignore_errors=True)  # or it would be offered
    return result["milliseconds"], result["memory"]


def _draft(run: Run, size: int) -> Path:
    """A document with mistakes: what adults wrote, again and again."""
    texts = [json.loads(row)["text"] for row in run.test_lines("proofreading_adults.jsonl")]
    text = "\n".join(texts) + "\n"
    path = run.scratch / "draft.txt"
    path.write_text((text * (size // len(text) + 1))[:size], "utf-8")
    return path


def _document(run: Run, size: int) -> Path:
    path = run.scratch / "document.txt"
    with path.open("w", encoding="utf-8") as file:
        for line in run.corpus_lines("capstone"):
            if (size := size - file.write(line[:size])) <= 0:
                break
    return path
