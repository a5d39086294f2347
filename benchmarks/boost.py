"""How often the boost's grey text is right; and the boost's speed, for benchmarks/speed.md.

python -m benchmarks.boost grey DATA small|large|xl
python -m benchmarks.boost editor DATA [--write]
"""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from statistics import mean
from typing import Annotated

import numpy as np
import typer

from benchmarks.process import output
from benchmarks.run import GENRES, Run
from benchmarks.tables import fill, megabytes, table
from foretype import Predictor
from foretype.boost import Boost
from foretype.boost.setup.catalogue import MODELS
from foretype.boost.setup.install import prepared
from foretype.text.tokens import key_of, untyped_part
from foretype_builder.evaluate import (
    WORD,
)

app = typer.Typer(add_completion=False)

Data = Annotated[Path, typer.Argument(help="The folder that holds eval.")]
Choice = Annotated[str, typer.Argument(help="An installed boost: small, large or xl.")]
Every = Annotated[int, typer.Option(min=1, help="Use every nth line.")]

SPEED_PAGE = Path(__file__).with_name("speed.md")
DOCUMENT_WORDS = 600  # before the timed ones, so that the window is full and has slid
TIMED_WORDS = 40


@app.command()
def grey(data: Data, choice: Choice, every: Every = 1) -> None:
    """How often grey text appears for someone who types every letter, and how often it is right."""
    rows = []
    with Predictor() as predictor:
        boost = Boost(choice, predictor.model)
        for genre in GENRES:
            lines = _lines(data, f"{genre}.txt", every)
            words = sum(len(WORD.findall(line)) for line in lines)
            shown = [is_right for line in lines for is_right in _grey_texts(predictor, boost, line)]
            rows.append((100 * len(shown) / words, 100 * mean(shown or [0])))
    rows.append((mean(row[0] for row in rows), mean(row[1] for row in rows)))
    cells = [
        [name, *(f"{x:.1f}" for x in row)]
        for name, row in zip([*GENRES, "mean"], rows, strict=True)
    ]
    print(table([choice, "Shown per 100 words", "Wholly right, %"], cells))


@app.command()
def editor(
    data: Data, write: Annotated[bool, typer.Option("--write", help="Fill in speed.md.")] = False
) -> None:
    """The delays and the memory of every size, inside the real editor. Install all three."""
    if sys.platform == "linux" and not os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    words = " ".join(filter(str.isascii, _lines(data, "one_writer.txt"))).split()
    typed = " ".join(words[DOCUMENT_WORDS : DOCUMENT_WORDS + TIMED_WORDS])
    folders, rows = {name: prepared(name) for name in MODELS}, []
    with tempfile.TemporaryDirectory(prefix="foretype-benchmark-") as scratch:
        os.environ["FORETYPE_HOME"] = scratch  # the user's own settings are left alone
        Path(scratch, "boost").mkdir()
        for name, folder in folders.items():
            Path(scratch, "boost", name).symlink_to(folder)
            document = Path(scratch, f"{name}.txt")
            document.write_text(" ".join(words[:DOCUMENT_WORDS]), "utf-8")
            probe = sys.executable, "-c", "from benchmarks.probes.boosted import main; main()"
            result = json.loads(output([*probe, document, typed, name]))
            delays = (np.percentile(result[key], (50, 90)) * 1000 for key in ("first", "final"))
            rows.append(
                [
                    f"`{name}`",
                    *(f"{usual:.0f} / {slow:.0f} ms" for usual, slow in delays),
                    *(f"{result[key]:.1f} s" for key in ("loading", "jump")),
                    megabytes(result["memory"]),
                ]
            )
    header = "Boost", "First answer", "Final answer", "Loading", "After a jump", "Memory in all"
    print(text := table(header, rows))
    if write:
        fill(SPEED_PAGE, "boost", text)


def _grey_texts(predictor: Predictor, boost: Boost, line: str) -> Iterator[bool]:
    """Whether each grey text is right. As in the editor, it stays while it is typed over."""
    read = lru_cache(16)(boost.read)
    showing = ""
    for caret in range(1, len(line) + 1):
        showing = showing[1:] if key_of(showing[:1]) == key_of(line[caret - 1]) else ""
        is_open = line[caret - 1].isalpha() or line[caret - 1].isspace()
        if is_open and not showing and (showing := predictor.continuation(line[:caret], read=read)):
            written, after = line[caret : caret + len(showing)], line[caret + len(showing) :]
            yield key_of(written) == key_of(showing) and not untyped_part(after)


def _lines(data: Path, name: str, every: int = 1) -> list[str]:
    return Run(data, Path(), None).test_lines(name)[::every]


if __name__ == "__main__":
    app()
