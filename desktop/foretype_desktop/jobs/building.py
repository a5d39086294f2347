"""Building a model from the user's texts, and clearing up after a build."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from foretype.base.errors import ForetypeError
from foretype.base.files import OWNER_ONLY
from foretype.base.signals import Progress
from foretype_builder.build import build
from foretype_builder.corpus.errors import RefusedError
from foretype_builder.corpus.language import language_name
from foretype_builder.learning import guess_notice
from foretype_builder.recipe import Recipe
from foretype_builder.stages.workers import remove_abandoned


def build_model(
    texts: Sequence[Path], language: str | None, output: Path, progress: Progress
) -> dict[str, Any]:
    """Build a model. This is a job: it runs in a process of its own."""
    output.parent.mkdir(mode=0o700, exist_ok=True)
    try:
        info = build(Recipe(texts, language=language), output, progress, without_secrets=True)
    except RefusedError as error:
        raise ForetypeError(error.for_editor()) from None
    output.chmod(OWNER_ONLY)
    skipped = [refusal.for_editor() for refusal in info["skipped"]]
    notice, name = guess_notice(info["guessed"]), language_name(info["language"])
    return info | {"skipped": skipped, "notice": notice, "language_name": name}


def erase_scratch() -> None:
    """Remove whatever an interrupted build left of the user's text."""
    remove_abandoned()
