"""From a name or a folder to a prepared model: fetch, check, convert, and put in place."""

import shutil
from functools import partial
from pathlib import Path

from foretype.base.signals import Progress
from foretype.boost.setup import store
from foretype.boost.setup.catalogue import MEGABYTE, MODELS, TOKENISER, BoostError, ModelSpec
from foretype.boost.setup.libraries import libraries


def install(choice: str | Path, progress: Progress, source: Path | None = None) -> bool:
    """Prepare an offered model, or the one in a folder. False if it was ready already.

    A named model is downloaded, unless ``source`` is a folder that holds its files.
    The process may be ended at any moment: the next attempt goes on with the download.
    """
    if store.find(choice):
        return False
    place = store.place_of(choice)
    spec = MODELS.get(choice) if isinstance(choice, str) else None
    staging = store.staging_of(place)
    with libraries(), store.changing(place, "saved"):
        store.drop_unfinished(place)
        try:
            if spec is None:
                source = Path(choice)
            elif source is None:
                source = _download(spec, staging, progress)
            else:
                _check(spec, source)
            _prepare(source, staging / "prepared", progress)
            shutil.rmtree(place, ignore_errors=True)  # a damaged one
            (staging / "prepared").rename(place)
        finally:
            store.drop_unfinished(place)
        shutil.rmtree(staging, ignore_errors=True)
    return True


def prepared(choice: str | Path) -> Path:
    """The folder of a model that is ready to run. Nothing is downloaded for it."""
    if choice not in MODELS:
        install(choice, lambda stage, share: None)
        return store.place_of(choice)
    if folder := store.find(choice):
        return folder
    is_there = store.is_built_in(choice) or store.place_of(choice).exists()
    raise BoostError(
        f"The {choice} boost {'is damaged' if is_there else 'is not installed'}. "
        f"Get it with Words > Boost in the editor, or with: foretype-model boost {choice}"
    )


def _download(spec: ModelSpec, staging: Path, progress: Progress) -> Path:
    from foretype.boost.setup.download import download

    staging.mkdir(exist_ok=True)
    downloaded = sum(path.stat().st_size for path in staging.iterdir())
    needed = spec.download_size - downloaded + spec.prepared_size
    if needed > (free := shutil.disk_usage(staging).free):
        raise BoostError(
            f"The boost needs {needed // MEGABYTE} MB in {staging.parent} while it is "
            f"installed, and only {free // MEGABYTE} MB are free."
        )
    progress("Downloading", 0)
    download(spec, staging, partial(progress, "Downloading"))
    return staging


def _check(spec: ModelSpec, source: Path) -> None:
    for file in spec.files:
        if not file.is_in(store.source_folder(source)):
            raise BoostError(f"{source / file.name} is damaged, or is not {spec.repository}'s.")


def _prepare(source: Path, folder: Path, progress: Progress) -> None:
    from foretype.boost.setup import checkpoint, graph

    progress("Preparing", 0)
    model = checkpoint.Checkpoint.open(source)
    model.check_tokeniser()
    folder.mkdir(parents=True)
    graph.write_graph(model, folder, partial(progress, "Preparing"))
    shutil.copyfile(source / TOKENISER, folder / TOKENISER)
    store.seal(folder)
