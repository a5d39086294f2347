"""The command line, from start to exit."""

from pathlib import Path
from statistics import median

from benchmarks.process import FORETYPE_MODEL, seconds
from benchmarks.run import Run
from benchmarks.tables import table
from foretype.model import shipped_model

RUNS = 3


def measure(run: Run) -> str:
    """Each command on a model of a few thousand words, and on the shipped one."""
    small, line = run.scratch / "small.sqlite", run.scratch / "line.txt"
    seconds([FORETYPE_MODEL, "build", run.test_file("email.txt"), "--output", small])
    line.write_text("Thanks so much for the lovely evening.\n", "utf-8")
    commands: dict[str, list[str | Path]] = {
        "`predict`, five words": ["predict", "Thanks so much for th"],
        "`predict`, 20 KB of text": ["predict", " ".join(run.test_lines("news.txt"))[:20_000]],
        "`evaluate`, one line": ["evaluate", line],
        "`evaluate`, 3,000 words": ["evaluate", run.test_file("blogs.txt"), "--every", "4"],
        "`stats`": ["stats"],
        "`stats --html`": ["stats", "--html", run.scratch / "report.html"],
    }
    rows = [
        [name, *(_time([*arguments, "--model", model]) for model in (small, shipped_model()))]
        for name, arguments in commands.items()
    ]
    return table(["Command", "Model of 8,000 words", "Shipped model"], rows)


def _time(arguments: list[str | Path]) -> str:
    return f"{median(seconds([FORETYPE_MODEL, *arguments]) for _ in range(RUNS)):.2f} s"
