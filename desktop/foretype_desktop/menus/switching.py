"""Changing the main model and the topics of a running editor."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from foretype.errors import ForetypeError
from foretype.model import is_unpacked, shipped_model
from foretype_desktop.engine import open_predictor
from foretype_desktop.jobs.waiting import wait_for
from foretype_desktop.window import Window


def use_topics(window: Window, topics: Iterable[Path]) -> None:
    """Mix these models over the main one. If one cannot be used, nothing changes."""
    paths = list(dict.fromkeys(topics))
    window.predictor.set_topics(paths)
    window.change_settings(topics=tuple(map(str, paths)))
    for page in window.pages:
        page.refresh()


def use_model(window: Window, path: Path | None) -> None:
    """Predict with this model; None is the shipped one. Topics that do not suit it go off."""
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        with suppress(ForetypeError):  # the profile reports its own troubles
            window.predictor.profile.flush()  # so that the next predictor reads all of it
        if path is None and not is_unpacked():
            wait_for(window, "Unpacking the English model…", shipped_model)
        predictor = open_predictor(replace(window.settings, topics=()), path)
    finally:
        QGuiApplication.restoreOverrideCursor()
    same_language = predictor.language is window.predictor.language
    topics = [topic for topic in window.predictor.topics if same_language and topic != path]
    window.set_predictor(predictor)
    window.change_settings(model=str(path) if path else None, topics=())
    use_topics(window, topics)


def release(window: Window, paths: Collection[Path]) -> None:
    """Stop using these models, so that their files can be removed."""
    use_topics(window, (topic for topic in window.predictor.topics if topic not in paths))
    if window.predictor.model.path in paths:
        use_model(window, None)
    elif window.settings.model and Path(window.settings.model) in paths:  # --model overrode it
        window.change_settings(model=None)
