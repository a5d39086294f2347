"""Start-up and typing in the real window, beside a bare Qt window."""

import json
import shutil
import sys
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.probes import bare, editor
from benchmarks.process import output, seconds
from benchmarks.run import Run
from benchmarks.tables import megabytes, table
from foretype.app.paths import data_folder

STARTS = 9
KEYS = 600
SIZES = {"1 KB": 1000, "10 MB": 10_000_000}
BARE, EDITOR = ([sys.executable, "-m", probe.__name__] for probe in (bare, editor))


def measure(run: Run) -> str:
    """The time to the first chips, and from each key to the chips that it brings."""
    seconds(EDITOR)  # the very first start unpacks the model
    starts = [(seconds(BARE), seconds(EDITOR)) for _ in range(STARTS)]
    theirs, ours = map(median, zip(*starts, strict=True))

    text = " ".join(line for line in run.test_lines("email.txt") if line.isascii())[:KEYS]
    setups = {
        "Bare `QPlainTextEdit`": (BARE, []),
        "**Foretype**": (EDITOR, []),
        "Foretype, inspector open": (EDITOR, ["inspector"]),
    }
    if run.boost:
        setups["Foretype, small boost on"] = (EDITOR, ["small"])
    rows = []
    for label, size in SIZES.items():
        document = _document(run, size)
        for name, (probe, features) in setups.items():
            result = json.loads(output([*probe, document, text, *features]))
            shutil.rmtree(data_folder() / "recovery", ignore_errors=True)  # or it would be offered
            latencies = (f"{ms:.1f} ms" for ms in np.percentile(result["milliseconds"], (50, 99)))
            rows.append([f"{label}: {name}", *latencies, megabytes(result["memory"])])
    return (
        table(["Key press to paint", "Median", "99th percentile", "Memory"], rows)
        + f"\n\nStart to first chips takes {ours:.2f} s, {ours / theirs:.2f} times the bare"
        f" window's {theirs:.2f} s."
    )


def _document(run: Run, size: int) -> Path:
    path = run.scratch / "document.txt"
    with path.open("w", encoding="utf-8") as file:
        for line in run.corpus_lines("capstone"):
            if (size := size - file.write(line[:size])) <= 0:
                break
    return path
