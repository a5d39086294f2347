"""``foretype-model unpack``: a copy of the shipped model, to read with ``sqlite3``."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from foretype.base.errors import ForetypeError
from foretype.base.files import replacing
from foretype.model import shipped_model
from foretype_builder.commands.common import DEFAULT_OUTPUT, console


def unpack(
    output: Annotated[Path, typer.Option("--output", "-o", help="The copy.")] = DEFAULT_OUTPUT,
) -> None:
    """Copy the built-in model here. No file is overwritten."""

    if output.exists():
        raise ForetypeError(f"{output} exists, and will not be overwritten.")
    with replacing(output) as temporary:
        shutil.copyfile(shipped_model(), temporary)
    console.print(f"Copied the built-in model to {output}.")
