"""``foretype-model boost``: install or remove the optional neural model."""

from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress, TaskID

from foretype.boost.setup import store
from foretype.boost.setup.catalogue import MODELS, BoostError
from foretype.boost.setup.install import install
from foretype_builder.commands.common import console


def boost(
    choice: Annotated[
        str,
        typer.Argument(
            metavar="small|large|xl|FOLDER",
            help="A model to download, or a folder that holds a model's files.",
        ),
    ],
    source: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="FOLDER",
            help="Take the named model's files from this folder, with no network.",
        ),
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Delete it instead.")] = False,
) -> None:
    """Install the boost: a small neural model that makes more of the chips right."""
    name = f"The {choice} boost" if choice in MODELS else f"The boost from {choice}"
    if source and choice not in MODELS:
        raise BoostError(f"--from goes with a name ({', '.join(MODELS)}), not with a folder.")
    if remove:
        console.print(f"{name} {'is removed' if store.remove(choice) else 'was not installed'}.")
    elif store.is_whole(store.place_of(choice)):
        console.print(f"{name} is already installed.")
    else:
        if choice in MODELS and not source:
            console.print(f"{MODELS[choice].terms} Ctrl+C cancels.")
        _install(choice, source)
        console.print(f"{name} is ready, in {store.place_of(choice)}.")
        if choice in MODELS:
            console.print("Turn it on with Model > Boost in the editor.")


def _install(choice: str, source: Path | None) -> None:
    stages: dict[str, TaskID] = {}
    with Progress(console=console) as bars:

        def show(stage: str, share: float) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage, total=1)
            bars.update(stages[stage], completed=share)

        install(choice, show, source)
