"""What the commands that read texts share: their options, and the notice of a guess."""

from typing import Annotated

import typer

from foretype_builder.commands.common import errors, printable
from foretype_builder.corpus.reading import Reader
from foretype_builder.recipe import Layout

EncodingOption = Annotated[str | None, typer.Option(help="Such as cp1252. Default: detected.")]
LayoutOption = Annotated[
    Layout | None,
    typer.Option(
        help="text takes lines as they stand. The others are count lists: words and a count; "
        "a count, words and their tags; or prefix, word and count. Default: detected."
    ),
]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        help="A table's column, by name or number, or a field of JSON, such as post.body. "
        "Repeatable.",
    ),
]
SenderOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Of chats and mail, read only this sender's. Repeatable."),
]


def encoding_notice(name: str, guess: str) -> str:
    """What a command says about a file whose encoding was guessed."""
    return (
        f"{name} is not valid Unicode, so its encoding was guessed: {guess}. "
        "If that is wrong, give --encoding."
    )


def report_guess(reader: Reader) -> None:
    """Say on standard error if the encoding of a file was guessed."""
    if reader.guessed_encoding:
        errors.print(printable(encoding_notice(reader.file.name, reader.guessed_encoding)))
