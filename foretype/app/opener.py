"""Opens predictors. Importing this brings in NumPy and SQLAlchemy, which is slow."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from foretype.base.errors import ForetypeError
from foretype.base.paths import profile_path
from foretype.base.startup import Wait
from foretype.model import convert, is_unpacked, needs_conversion, shipped_model
from foretype.predictor import Predictor


def open_model(model: Path | None, wait: Wait) -> Predictor:
    """A predictor with the user's profile. None is the shipped model."""
    if model is None and not is_unpacked():
        wait("Unpacking the built-in model. This happens only once.", shipped_model)
    convert_models([model] if model else [], wait)
    return Predictor(model, profile_path())


def open_what_works(
    model: Path | None, topics: Sequence[str], wait: Wait, notify: Callable[[str], None]
) -> Predictor:
    """The predictor that was asked for or, with a notice, the nearest to it that opens."""
    try:
        predictor = open_model(model, wait)
    except ForetypeError as error:
        if model is None:
            raise
        notify(f"{error} The built-in model is in use instead.")
        predictor = open_model(None, wait)
    try:
        convert_models(map(Path, topics), wait)
        predictor.set_topics(topics)
    except ForetypeError as error:
        notify(f"{error} Topics are off for now.")
    return predictor


def convert_models(models: Iterable[Path], wait: Wait) -> None:
    """Bring models of an older format up to date, in the cache."""
    for path in filter(needs_conversion, models):
        shares = [0.0]
        doing = f"Converting “{path.stem}”. This happens only once."
        wait(doing, partial(convert, path, shares.append), partial(max, shares))
