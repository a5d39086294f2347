"""Opens and removes model files. Importing this brings in NumPy and SQLAlchemy, which is slow."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from foretype.app.user_models import models_folder
from foretype.base.errors import ForetypeError
from foretype.base.paths import profile_path
from foretype.base.startup import Wait
from foretype.model import (
    SHIPPED_LANGUAGES,
    convert,
    erase_copies,
    is_unpacked,
    named_language,
    needs_conversion,
    remove_stale_copies,
    shipped_language,
    shipped_model,
)
from foretype.predictor import Predictor


class Opened(NamedTuple):
    """A predictor with the user's profile."""

    predictor: Predictor
    main: Path | None  # None is the built-in model
    notices: list[str]  # why it lacks any model that was asked for


class Opener:
    """Does its slow steps, unpacking and converting, through ``wait``."""

    shipped_languages = SHIPPED_LANGUAGES

    def __init__(self, wait: Wait, personal: bool) -> None:
        self._wait, self._is_personal = wait, personal

    def open_main(self, path: Path | None) -> Opened:
        """Open this main model, or raise. It may be a built-in language's code; None is English."""
        code = named_language(path) if path else "en"
        if code and not is_unpacked(code):
            doing = "Unpacking the built-in model. This happens only once."
            self._wait(doing, partial(shipped_model, code))
        elif path and not code:
            self._convert(path)
        predictor = Predictor(path, profile_path() if self._is_personal else None)
        is_english = shipped_language(predictor.model.path) == "en"
        return Opened(predictor, None if is_english else path, [])

    def open_language(self, code: str) -> Predictor:
        """Open the shipped model of a language, or raise."""
        return Predictor(shipped_model(code), profile_path() if self._is_personal else None)

    def open_what_works(self, main: Path | None, topics: Sequence[Path]) -> Opened:
        """Open these models, or the nearest to them that work. It raises only if none does."""
        try:
            opened = self.open_main(main)
        except ForetypeError as error:
            if main is None:
                raise
            opened = self.open_main(None)
            opened.notices.append(f"{error} The built-in model is in use instead.")
        opened.notices.extend(self.add_topics(opened.predictor, topics))
        return opened

    def add_topics(self, predictor: Predictor, topics: Sequence[Path]) -> list[str]:
        """Add each topic that works, and return a notice for each that does not."""
        notices = []
        for topic in topics:
            try:
                self.set_topics(predictor, [*predictor.topics, topic])
            except ForetypeError as error:
                notices.append(f"{error} That topic is off for now.")
        return notices

    def set_topics(self, predictor: Predictor, topics: Sequence[Path]) -> None:
        """Use just these topics. If one cannot be used, this raises and nothing changes."""
        for topic in topics:
            self._convert(topic)
        predictor.set_topics(topics)

    def delete_model(self, path: Path) -> None:
        """Remove one of the user's models, and its converted copy."""
        path.unlink(missing_ok=True)
        remove_stale_copies()

    def erase_models(self) -> None:
        """Remove all the user's models, and every converted copy of a model."""
        if models_folder().exists():
            shutil.rmtree(models_folder())
        erase_copies()

    def _convert(self, path: Path) -> None:
        """Bring a model of an older format up to date, in the cache."""
        if needs_conversion(path):
            shares = [0.0]
            doing = f"Converting “{path.stem}”. This happens only once."
            self._wait(doing, partial(convert, path, shares.append), lambda: shares[-1])
