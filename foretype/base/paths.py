"""Where Foretype keeps its files. ``FORETYPE_HOME``, where set, holds them all."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs


def config_folder() -> Path:
    """The folder for settings."""
    return _folder(platformdirs.user_config_path)


def data_folder() -> Path:
    """The folder for the profile, recovery files, the user's models and downloads."""
    return _folder(platformdirs.user_data_path)


def cache_folder() -> Path:
    """The folder for what can be made again, such as the unpacked English model."""
    return _folder(platformdirs.user_cache_path)


def profile_path() -> Path:
    """The file that holds what every front end has learned."""
    return data_folder() / "profile.sqlite"


def _folder(standard: Callable[..., Path]) -> Path:
    """The folder is made if it can be. In a read-only home, each write reports its own failure."""
    home = os.environ.get("FORETYPE_HOME")
    folder = Path(home) if home else standard("foretype", appauthor=False)
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
