"""Chooses and opens the model that a command works on."""

import filecmp
from functools import partial
from pathlib import Path

from foretype import Predictor
from foretype.base.errors import ForetypeError
from foretype.base.settings import Settings
from foretype.model import convert, model_path, needs_conversion
from foretype_builder.commands.common import DEFAULT_OUTPUT, progress_bar


def resolve_model(model: Path | None, *, unambiguous: bool = False) -> Path:
    """The model to use. ``./ngram.sqlite`` is never used unasked.

    With ``unambiguous``, the user must choose if that file exists. Commands that print figures
    need this, because the figures would be taken for those of the model that was just built.
    """
    if model:
        return model_path(model)
    path = model_path(Settings.load().model or None)
    are_two = unambiguous and DEFAULT_OUTPUT.exists() and path.exists()
    if are_two and not filecmp.cmp(DEFAULT_OUTPUT, path):
        raise ForetypeError(
            f"There are two models to choose from. Give --model {DEFAULT_OUTPUT} or --model {path}"
        )
    return path


def convert_old(*models: Path) -> None:
    """Show the progress of the conversion that a model from release 1.0 needs when first opened."""
    for path in filter(needs_conversion, models):
        with progress_bar() as show:
            convert(path, partial(show, "Converting the model, this once"))


def open_predictor(
    model: Path, boost: str | None, topics: list[Path] | None, meaningful: bool
) -> Predictor:
    """A predictor with no profile, so that its answers are the model's own."""
    convert_old(model, *topics or ())
    return Predictor(model, boost=boost, topics=topics or (), meaningful=meaningful)
