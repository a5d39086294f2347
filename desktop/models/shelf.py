"""The models that were built in the editor, in a folder that only their owner can read."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import regex

from foretype.errors import ForetypeError
from foretype.files import OWNER_ONLY
from foretype.paths import data_folder

_SUFFIX = ".sqlite"
# What every system takes as a file's name. Windows keeps some short ones for its devices.
_NAME = regex.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)\Z)\w[\w &'’(),+-]{0,49}")


def own_models() -> list[Path]:
    return sorted(_folder().glob(f"*{_SUFFIX}"), key=lambda path: path.name.casefold())


def path_for(name: str) -> Path:
    """Where a new model with this name goes."""
    if not _NAME.fullmatch(name):
        raise ForetypeError("Give the model a name of up to 50 letters, digits and spaces.")
    if name.casefold() in (path.stem.casefold() for path in own_models()):
        raise ForetypeError(f"You have a model named “{name}”. Delete it, or choose another name.")
    return _folder() / f"{name}{_SUFFIX}"


def build_model(
    texts: Sequence[Path],
    language: str | None,
    output: Path,
    progress: Callable[[str, float], None],
) -> dict[str, Any]:
    """Build a model. This is a job: it runs in a process of its own."""
    from builder.build import build
    from builder.recipe import Layout, Recipe

    output.parent.mkdir(mode=0o700, exist_ok=True)
    info = build(Recipe(texts, language=language, layout=Layout.TEXT), output, progress)
    output.chmod(OWNER_ONLY)
    return info


def erase_models() -> None:
    """Remove the user's models, and whatever an interrupted build left of their text."""
    from builder.workers import remove_abandoned

    if _folder().exists():
        shutil.rmtree(_folder())
    remove_abandoned()


def _folder() -> Path:
    return data_folder() / "models"
