"""Puts a build's files in their places, and overwrites nothing that an earlier build did not write.

The model records a digest of each file of held-out lines, by which the next build knows it.
"""

import hashlib
import os
import shutil
from contextlib import closing, suppress
from pathlib import Path

from foretype.base.errors import ForetypeError, ModelError
from foretype.base.files import remove_leftovers, replacing
from foretype.model import ModelFile, is_model, remove_stale_copies, schema
from foretype.model.connection import format_of
from foretype_builder.recipe import Recipe
from foretype_builder.stages.write import FILE_NAME


def held_out_paths(recipe: Recipe, output: Path) -> dict[str, Path]:
    """Where the lines for validation and for testing are written, if the recipe has any."""
    shares = {"validation": recipe.validation, "test": recipe.test}
    return {name: output.with_suffix(f".{name}.txt") for name, share in shares.items() if share}


def check_outputs(recipe: Recipe, inputs: list[Path], output: Path) -> None:
    """Refuse at once what would otherwise fail, or do harm, at the end of the build."""
    if output.exists() and not (output.is_file() and is_model(output)):
        raise ForetypeError(f"{output} is not a Foretype model, so it will not be overwritten.")
    if not (output.parent.is_dir() and os.access(output.parent, os.W_OK)):
        raise ForetypeError(f"Cannot write in {output.parent}: it is missing or read-only.")
    held_out = held_out_paths(recipe, output).values()
    for path in filter(Path.exists, held_out):
        if any(map(path.samefile, inputs)):
            raise ForetypeError(f"{path} is an input, so it will not be overwritten. Change -o.")
    for path in filter(Path.exists, [output, *held_out]):
        if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
            raise ForetypeError(f"{path} is read-only, so it will not be overwritten. Change -o.")
        try:
            path.rename(path)  # does nothing, but Windows refuses it while the file is open
        except PermissionError:
            raise ForetypeError(
                f"{path} is in use. Close what has it open, or change -o."
            ) from None


def check_held_out(recipe: Recipe, scratch: Path, output: Path) -> dict[str, str]:
    """The digests of the held-out lines in ``scratch``, once it is sure that they may be put out.

    They may replace the same lines, or those that were written with the model at ``output``.
    """
    digests = {}
    for name, path in held_out_paths(recipe, output).items():
        (scratch / name).touch()
        digests[name] = _digest(scratch / name)
        if path.exists() and not (
            path.is_file() and _digest(path) in (digests[name], _recorded(output).get(name))
        ):
            raise ForetypeError(
                f"{path} is not as the last build of {output.name} left it, so it will not be "
                "overwritten. Move it away, or change -o."
            )
    return digests


def deliver(recipe: Recipe, scratch: Path, output: Path) -> None:
    """Copy the finished files out. They reveal the corpus, so only their owner can read them."""
    check_held_out(recipe, scratch, output)  # again, since the build took its time
    for name, path in (held_out_paths(recipe, output) | {FILE_NAME: output}).items():
        remove_leftovers(path)
        with replacing(path, private=True) as temporary:
            shutil.copyfile(scratch / name, temporary)
    remove_stale_copies()  # of an older model that has just been replaced


def _recorded(model: Path) -> dict[str, str]:
    with suppress(ModelError):
        if format_of(model) == schema.FORMAT_VERSION:  # an older one has no record
            with closing(ModelFile(model)) as file:
                return dict(file.info().get("held_out", {}))
    return {}


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
