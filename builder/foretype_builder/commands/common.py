"""What the commands share: their options, and printing to the terminal."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console, JustifyMethod
from rich.progress import Progress as ProgressBars
from rich.table import Table

from foretype.base.signals import Progress

DEFAULT_OUTPUT = Path("ngram.sqlite")

# Users' text and file names are printed as they are, never read as markup.
console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
errors = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

ModelOption = Annotated[
    Path | None,
    typer.Option(help="A model file, or en, es, fr or de. Default: the editor's, or else en."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]
BoostOption = Annotated[
    str | None,
    typer.Option(metavar="small|large|xl|FOLDER", help="Add an installed neural boost."),
]
TopicOption = Annotated[
    list[Path] | None, typer.Option(help="A smaller model to mix over the main one. Repeatable.")
]
MeaningfulOption = Annotated[
    bool, typer.Option("--meaningful", help="Leave function words out of the suggestions.")
]

_CONTROLS = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f]")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shows a stage's name and the share that is done, if a person is watching."""
    with ProgressBars(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda name, done: bar.update(task, description=name, completed=done)


def printable(text: object) -> str:
    """``text`` without the control characters by which a file could steer the terminal."""
    return _CONTROLS.sub("\ufffd", str(text))


def print_table(
    headers: Sequence[str], rows: Sequence[Sequence[object]], text: range = range(1)
) -> None:
    """A table whose columns numbered in ``text`` are text, and the rest figures."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for index, header in enumerate(headers):
        is_text = index in text
        justify: JustifyMethod = "left" if is_text else "right"
        table.add_column(header, justify=justify, overflow="fold", no_wrap=not is_text)
    for row in rows:
        table.add_row(*(f"{cell:,}" if isinstance(cell, int) else printable(cell) for cell in row))
    if not console.is_terminal:  # a file or a pipe has no edge to fold names at
        console.width = 1000
    console.print(table, soft_wrap=False)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))
