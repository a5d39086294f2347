"""``foretype-model boost``: install or remove the neural model."""

from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress, TaskID

from foretype.base.settings import AUTOMATIC, Settings
from foretype.boost.setup import store
from foretype.boost.setup.catalogue import DEFAULT, MODELS, BoostError
from foretype.boost.setup.default import suits_this_computer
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
    if_wanted: Annotated[
        bool,
        typer.Option("--if-wanted", help="Do nothing unless the editor would start with it."),
    ] = False,
) -> None:
    """Install the boost: a small neural model that makes more of the chips right."""
    name = f"The {choice} boost" if choice in MODELS else f"The boost from {choice}"
    if source and choice not in MODELS:
        raise BoostError(f"--from goes with a name ({', '.join(MODELS)}), not with a folder.")
    if if_wanted and _started_with() != choice:
        return
    if remove and store.is_built_in(choice):
        store.remove(choice)  # a copy that was downloaded earlier
        console.print(f"{name} is part of this program. Turn it off with Words > Boost.")
    elif remove:
        console.print(f"{name} {'is removed' if store.remove(choice) else 'was not installed'}.")
    elif store.find(choice):
        console.print(f"{name} is already installed.")
    else:
        if choice in MODELS and not source:
            console.print(f"{name} is {MODELS[choice].terms}")
            console.print("Ctrl+C skips it." if if_wanted else "Ctrl+C cancels.")
        _install(choice, source)
        console.print(f"{name} is ready, in {store.place_of(choice)}.")
        if choice in MODELS and _started_with() != choice:
            console.print("Turn it on with Words > Boost in the editor.")


def _started_with() -> str | None:
    """The boost that the editor turns on, if it is installed."""
    choice = Settings.load().boost
    if choice != AUTOMATIC:
        return choice
    return DEFAULT.name if suits_this_computer() else None


def _install(choice: str, source: Path | None) -> None:
    stages: dict[str, TaskID] = {}
    with Progress(console=console) as bars:

        def show(stage: str, share: float) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage, total=1)
            bars.update(stages[stage], completed=share)

        install(choice, show, source)
