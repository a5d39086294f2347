"""Each of the builder's readers, on a page and on a shelf of books."""

import sys
import time
from itertools import accumulate, takewhile
from pathlib import Path

from benchmarks.file_formats import FORMATS
from benchmarks.process import FORETYPE_MODEL, cost, output
from benchmarks.run import Run
from benchmarks.tables import megabytes, table
from foretype_builder.corpus.reading import Options, Reader
from foretype_builder.corpus.sources import files_of

SMALL, LARGE = 500, 1_000_000  # words


def measure(run: Run) -> str:
    """Reading alone, with the import of the format's library; and all of ``build``."""
    small, large = (_paragraphs(run, words) for words in (SMALL, LARGE))
    rows = []
    for name, suffix, write in FORMATS:
        folder = run.folder(name)
        path, cells = folder / f"text{suffix}", []
        for paragraphs in small, large:
            content = write(paragraphs)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            cells.append(f"{float(output([sys.executable, '-m', __name__, path])):.2f} s")
        built = cost([FORETYPE_MODEL, "build", path, "--output", folder / "model.sqlite"], folder)
        rows.append([name, *cells, f"{built.seconds:.1f} s", megabytes(built.memory)])
    header = ["Format", f"Reading {SMALL} words", f"{LARGE:,} words", "Building from those"]
    return table([*header, "Memory"], rows)


def _paragraphs(run: Run, words: int) -> list[str]:
    lines = [line.strip() for line in run.corpus_lines("capstone")]
    totals = accumulate(len(line.split()) for line in lines)
    return lines[: len(list(takewhile(words.__gt__, totals))) + 1]


def _seconds_to_read(path: Path) -> float:
    started = time.perf_counter()
    reader = Reader(files_of(path)[0], Options(takes_lists=True))
    for block in reader.blocks():
        if reader.shape:
            list(reader.shape.entries(block))
    return time.perf_counter() - started


if __name__ == "__main__":
    print(_seconds_to_read(Path(sys.argv[1])))
