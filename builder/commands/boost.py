"""``foretype-model boost``: install or remove the optional neural model."""

from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress, TaskID

from builder.commands.common import console
from foretype.boost import store
from foretype.boost.catalogue import OFFERS, BoostError
from foretype.boost.install import install


def boost(
    choice: Annotated[
        str,
        typer.Argument(
            metavar="small|large|FOLDER",
            help="A model to download, or a folder that holds a model's files.",
        ),
    ],
    source: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="FOLDER",
            help="Take the small or large model's files from this folder, with no network.",
        ),
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Delete it instead.")] = False,
) -> None:
    """Install the boost: a small neural model that makes more of the chips right."""
    name = f"The {choice} boost" if choice in OFFERS else f"The boost from {choice}"
    if source and choice not in OFFERS:
        raise BoostError(f"--from goes with {' or '.join(OFFERS)}, not with a folder.")
    if remove:
        console.print(f"{name} {'is removed' if store.remove(choice) else 'was not installed'}.")
    elif store.is_whole(store.place_of(choice)):
        console.print(f"{name} is already installed.")
    else:
        if choice in OFFERS and not source:
            console.print(f"{OFFERS[choice].terms} Ctrl+C cancels.")
        _install(choice, source)
        console.print(f"{name} is ready, in {store.place_of(choice)}.")
        if choice in OFFERS:
            console.print("Turn it on with Model > Boost in the editor.")


def _install(choice: str, source: Path | None) -> None:
    stages: dict[str, TaskID] = {}
    with Progress(console=console) as bars:

        def show(stage: str, share: float) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage, total=1)
            bars.update(stages[stage], completed=share)

        install(choice, show, source)
