"""The command line, from start to exit."""

import lzma
import subprocess
from pathlib import Path
from statistics import median

from benchmarks.process import FORETYPE_MODEL, cost, seconds
from benchmarks.run import Run
from benchmarks.tables import megabytes, table
from foretype.model import shipped_model

RUNS = 3
ROOT = Path(__file__).parent.parent
FORMAT_1_MODEL = "586370c:resources/english.sqlite.xz"  # the one that release 1.0 shipped


def measure(run: Run) -> str:
    """Each command on a model of a few thousand words, and on the shipped one."""
    small, line = run.scratch / "small.sqlite", run.scratch / "line.txt"
    seconds([FORETYPE_MODEL, "build", run.test_file("email.txt"), "--output", small])
    line.write_text("Thanks so much for the lovely evening.\n", "utf-8")
    page = run.scratch / "page.txt"
    page.write_text(" ".join(" ".join(run.test_lines("news.txt")).split()[:2000]), "utf-8")
    commands: dict[str, list[str | Path]] = {
        "`predict`, five words": ["predict", "Thanks so much for th"],
        "`predict`, 20 KB of text": ["predict", " ".join(run.test_lines("news.txt"))[:20_000]],
        "`evaluate`, one line": ["evaluate", line],
        "`evaluate`, 3,000 words": ["evaluate", run.test_file("blogs.txt"), "--every", "4"],
        "`proofread`, one line": ["proofread", line],
        "`proofread`, 2,000 words": ["proofread", page],
        "`stats`": ["stats"],
        "`stats --html`": ["stats", "--html", run.scratch / "report.html"],
    }
    rows = [
        [name, *(_time([*arguments, "--model", model]) for model in (small, shipped_model()))]
        for name, arguments in commands.items()
    ]
    times = table(["Command", "Model of 8,000 words", "Shipped model"], rows)
    return f"{times}\n\n{_converting(run)}"


def _converting(run: Run) -> str:
    """The first ``predict`` with a model of format 1, which converts it."""
    packed = subprocess.check_output(["git", "show", FORMAT_1_MODEL], cwd=ROOT)
    large = run.scratch / "format-1.sqlite"
    large.write_bytes(lzma.decompress(packed))
    small, shipped = (
        cost([FORETYPE_MODEL, "predict", "Thanks", "--model", model], run.folder(model.stem))
        for model in (ROOT / "tests" / "formats" / "model-1.sqlite", large)
    )
    return (
        "The first `predict` with a model of format 1 converts it. That takes\n"
        f"{small.seconds:.1f} s for a tiny one, and {shipped.seconds:.1f} s and "
        f"{megabytes(shipped.memory)} for the one that release 1.0 shipped."
    )


def _time(arguments: list[str | Path]) -> str:
    return f"{median(seconds([FORETYPE_MODEL, *arguments]) for _ in range(RUNS)):.2f} s"
