"""Makes the editor's predictor from the settings."""

from pathlib import Path

from foretype import Predictor
from foretype.app.paths import data_folder
from foretype.app.settings import Settings


def profile_path() -> Path:
    """Where the editor keeps what it learns."""
    return data_folder() / "profile.sqlite"


def open_predictor(settings: Settings, model: Path | None) -> Predictor:
    """A predictor with the user's profile and topics. ``model`` None is the shipped one."""
    topics = [Path(topic) for topic in settings.topics]
    predictor = Predictor(model=model, profile=profile_path(), topics=topics)
    configure(predictor, settings)
    return predictor


def configure(predictor: Predictor, settings: Settings) -> None:
    """Apply the settings that can change while a predictor is in use."""
    predictor.meaningful = settings.meaningful
    predictor.blocklist = settings.blocklist
    predictor.spelling = settings.spelling
