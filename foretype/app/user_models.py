"""The models that were built in the editor, in a folder that only their owner can read."""

from pathlib import Path

import regex

from foretype.base.errors import ForetypeError
from foretype.base.paths import data_folder
from foretype.text.language import LANGUAGES, NEUTRAL

MODEL_LANGUAGES = {**LANGUAGES, NEUTRAL: "Another language"}  # names, by code

_SUFFIX = ".sqlite"
# What every system takes as a file's name. Windows keeps some short ones for its devices.
_NAME = regex.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)\Z)\w[\w &'’(),+-]{0,49}")


def own_models() -> list[Path]:
    return sorted(models_folder().glob(f"*{_SUFFIX}"), key=lambda path: path.name.casefold())


def path_for(name: str) -> Path:
    """Where a new model with this name goes."""
    if not _NAME.fullmatch(name):
        raise ForetypeError("Give the model a name of up to 50 letters, digits and spaces.")
    if name.casefold() in (path.stem.casefold() for path in own_models()):
        raise ForetypeError(f"You have a model named “{name}”. Delete it, or choose another name.")
    return models_folder() / f"{name}{_SUFFIX}"


def models_folder() -> Path:
    return data_folder() / "models"
