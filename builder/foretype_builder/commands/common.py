"""What the commands share: the terminal, and the choice of model."""

import filecmp
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.console import Console, JustifyMethod
from rich.table import Table

from foretype.base.errors import ForetypeError
from foretype.base.settings import Settings
from foretype.base.signals import Progress
from foretype_builder.recipe import Layout

if TYPE_CHECKING:
    from foretype import Predictor

DEFAULT_OUTPUT = Path("ngram.sqlite")

# Users' text and file names are printed as they are, never read as markup.
console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
errors = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

ModelOption = Annotated[
    Path | None,
    typer.Option(help="The model file. Default: the editor's, or else the built-in one."),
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
EncodingOption = Annotated[str | None, typer.Option(help="Of the text files. Default: detected.")]
LayoutOption = Annotated[
    Layout | None,
    typer.Option(
        help="text takes lines as they stand; the rest are count lists. Default: detected."
    ),
]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="The column of a table or of JSON to read. Repeatable."),
]
SenderOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Of chats and mail, read only this sender's. Repeatable."),
]

_CONTROLS = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f]")


def resolve_model(model: Path | None, *, unambiguous: bool = False) -> Path:
    """The model to use. ``./ngram.sqlite`` is never used unasked.

    With ``unambiguous``, figures are wanted, and would be taken for those of a model just built.
    """
    from foretype.model import shipped_model

    if model:
        return model
    chosen = Settings.load().model
    path = Path(chosen) if chosen else shipped_model()
    are_two = unambiguous and DEFAULT_OUTPUT.exists() and path.exists()
    if are_two and not filecmp.cmp(DEFAULT_OUTPUT, path):
        raise ForetypeError(
            f"There are two models to choose from. Give --model {DEFAULT_OUTPUT} or --model {path}"
        )
    return path


def convert_old(*models: Path) -> None:
    """Show the progress of the conversion that a model from release 1.0 needs when first opened."""
    from foretype.model import convert, needs_conversion

    for path in filter(needs_conversion, models):
        with progress_bar() as show:
            convert(path, partial(show, "Converting the model, this once"))


def open_predictor(
    model: Path, boost: str | None, topics: list[Path] | None, meaningful: bool
) -> "Predictor":
    """A predictor with no profile, so that its answers are the model's own."""
    from foretype import Predictor

    convert_old(model, *topics or ())
    return Predictor(model, boost=boost, topics=topics or (), meaningful=meaningful)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shows a stage's name and the share that is done, if a person is watching."""
    from rich.progress import Progress

    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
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
