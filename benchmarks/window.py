"""Start-up and typing in the real window, beside a bare Qt window."""

import json
import shutil
import sys
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from benchmarks.probes import bare, editor
from benchmarks.process import Command, output, seconds
from benchmarks.run import Run
from benchmarks.tables import megabytes, table
from foretype.base.paths import data_folder

STARTS = 9
KEYS, CLICKS = 600, 200
SIZES = {"1 KB": 1000, "10 MB": 10_000_000}
SOON_MS = 120
CHIP_COLUMNS = (
    "In a word: median",
    "99th percentile",
    "After Space: median",
    f"Once, within {SOON_MS} ms",
)
BARE, EDITOR = ([sys.executable, "-m", probe.__name__] for probe in (bare, editor))


def measure(run: Run) -> str:
    """The start, the time from each key to the chips that it brings, and the review's steps."""
    starts = _starts()
    text = " ".join(line for line in run.test_lines("email.txt") if line.isascii())[:KEYS]
    keys, chips, reviews = [], [], []
    for label, size in SIZES.items():
        document = _document(run, size)
        setups: dict[str, Command] = {
            "Bare `QPlainTextEdit`": [*BARE, "type", document, text],
            "Bare, in a burst": [*BARE, "burst", document, text],
            "No boost": [*EDITOR, "type", document, text],
            "On-screen keyboard": [*EDITOR, "click", document, text[:CLICKS]],
        }
        boosts: dict[str, list[str]] = {"no boost": []}
        if run.boost:
            boosts["small boost"] = ["small"]
            setups["Small boost, in a burst"] = [*EDITOR, "burst", document, text, "small"]
            setups["**Small boost**"] = [*EDITOR, "type", document, text, "small"]
        for name, command in setups.items():
            result = _probe(command)
            latencies = (f"{ms:.1f} ms" for ms in np.percentile(result["milliseconds"], (50, 99)))
            keys.append([f"{label}: {name}", *latencies, megabytes(result["memory"])])
            if name in ("No boost", "**Small boost**"):
                chips.append([f"{label}: {name}", *_chip_figures(text, result["chips"])])
        for name, boost in boosts.items():
            result = _probe([*EDITOR, "review", _draft(run, size), "", *boost])
            first, *steps = result["milliseconds"]
            latencies = (f"{ms:.0f} ms" for ms in (first, median(steps), max(steps)))
            reviews.append([f"{label}, {name}", *latencies])
    return "\n\n".join(
        [
            table(["A key to its letter", "Median", "99th percentile", "Memory"], keys),
            table(["A key to its chips", *CHIP_COLUMNS], chips),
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


def _chip_figures(text: str, paintings: list[list[float]]) -> list[str]:
    """The cells under ``CHIP_COLUMNS``. A key that left the chips as they were is passed over."""
    by_key = [(key, times) for key, times in zip(text, paintings, strict=True) if times]
    in_word = [times[0] for key, times in by_key if key.isalpha()]
    after_space = [times for key, times in by_key if key == " "]
    once_and_soon = [len(times) == 1 and times[0] <= SOON_MS for times in after_space]
    return [
        *(f"{ms:.1f} ms" for ms in np.percentile(in_word, (50, 99))),
        f"{median(times[0] for times in after_space):.1f} ms",
        f"{np.mean(once_and_soon):.0%}",
    ]


def _probe(command: Command) -> dict[str, Any]:
    """A probe's figures: the "milliseconds" that each action took, and its "memory"."""
    result: dict[str, Any] = json.loads(output(command))
    shutil.rmtree(data_folder() / "recovery", ignore_errors=True)  # or it would be offered
    return result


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
