"""Where prepared models are kept, and how to tell that one is whole.

A prepared model is a folder with a graph, its weights, a tokeniser, and a manifest of their
checksums. It is made in a staging folder and then renamed, so it is either complete or absent.
"""

import hashlib
import json
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import foretype_resources
from foretype.base.files import file_lock
from foretype.base.paths import data_folder
from foretype.boost.setup.catalogue import MODELS, SOURCE_FILES, TOKENISER, BoostError

FORMAT = 2  # format 1 has the same files, with a slower graph, and still runs
GRAPH = "graph.onnx"
GRAPH_WEIGHTS = "graph.weights"
MANIFEST = "manifest.json"
CAPACITY = 768  # the tokens that a prepared graph can hold in its cache
BUILT_IN = foretype_resources.FOLDER / "boost"  # only the executable has this folder

_FILES = (GRAPH, GRAPH_WEIGHTS, TOKENISER)


def place_of(choice: str | Path) -> Path:
    """Where an offered model, or the one in a folder, is kept once it is prepared."""
    if choice in MODELS:
        return data_folder() / "boost" / choice
    # A folder is known by its files' sizes and times, so a changed model is prepared again.
    folder = source_folder(Path(choice))
    states = [(folder / name).stat() for name in SOURCE_FILES]
    identity = repr([folder.resolve().as_uri(), *((s.st_size, s.st_mtime_ns) for s in states)])
    return data_folder() / "boost" / f"folder-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"


def staging_of(place: Path) -> Path:
    """Where the model for ``place`` is downloaded and prepared."""
    return place.with_suffix(".partial")


def source_folder(folder: Path) -> Path:
    """``folder``, after checking that it has the files of a published model."""
    if not folder.is_dir():
        raise BoostError(f"{folder} is not {', '.join(MODELS)} or a folder.")
    if missing := [name for name in SOURCE_FILES if not (folder / name).is_file()]:
        raise BoostError(f"{folder} lacks {', '.join(missing)}.")
    return folder


def is_built_in(choice: str | Path) -> bool:
    """Whether this is an offered model that came with the program."""
    return choice in MODELS and (BUILT_IN / choice / MANIFEST).is_file()


def is_installed(name: str) -> bool:
    """Whether one of the offered models is built in or has been prepared. It reads no weights."""
    return is_built_in(name) or (place_of(name) / MANIFEST).is_file()


def find(choice: str | Path) -> Path | None:
    """The folder of a copy that is ready to run: the built-in one, or else the user's."""
    built_in = [BUILT_IN / choice] if is_built_in(choice) else []
    return next(filter(is_whole, [*built_in, place_of(choice)]), None)


def seal(folder: Path) -> None:
    """Record the checksums of a model that has just been prepared."""
    manifest = {"format": FORMAT, "crc32": _checksums(folder)}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2), "ascii")


def is_whole(folder: Path) -> bool:
    """Whether ``folder`` holds a prepared model in which no byte has changed."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise BoostError("The boost was prepared by a newer Foretype. Upgrade, or remove it.")
        return bool(manifest["crc32"] == _checksums(folder))
    except (OSError, KeyError, TypeError, ValueError):
        return False


def is_removable(choice: str | Path) -> bool:
    """Whether ``remove`` has anything to delete. A built-in model stays."""
    return bool(_users_folders(choice))


def remove(choice: str | Path) -> bool:
    """Delete a prepared model and any unfinished download of it. False if there was neither."""
    if not (found := _users_folders(choice)):
        return False
    with changing(place_of(choice), "removed"):
        for folder in found:
            shutil.rmtree(folder)
    return True


def drop_unfinished(place: Path) -> None:
    """Delete a half-prepared model from the staging folder. Its downloads stay."""
    staging = staging_of(place)
    for folder in staging.glob("*/"):
        shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        staging.rmdir()  # only if it is empty


@contextmanager
def changing(place: Path, verb: str) -> Iterator[None]:
    """Keep other processes from changing ``place``, and put a failure of the disk into words."""
    try:
        place.parent.mkdir(exist_ok=True)
        with file_lock(place.with_suffix(".lock"), blocking=False):
            yield
    except TimeoutError as error:
        raise BoostError("Another Foretype is installing this boost. Let it finish.") from error
    except OSError as error:
        reason = error.strerror or error
        raise BoostError(f"The boost could not be {verb} in {place.parent}: {reason}.") from error


def _users_folders(choice: str | Path) -> list[Path]:
    place = place_of(choice)
    return [folder for folder in (place, staging_of(place)) if folder.exists()]


def _checksums(folder: Path) -> dict[str, int]:
    sums = dict.fromkeys(_FILES, 0)
    for name in sums:
        with (folder / name).open("rb") as file:
            while chunk := file.read(1 << 20):
                sums[name] = zlib.crc32(chunk, sums[name])
    return sums
