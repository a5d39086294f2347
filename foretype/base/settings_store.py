"""The settings of a running program, kept in step with the file that all programs share."""

from dataclasses import replace
from typing import Any

from foretype.base.settings import Settings
from foretype.base.stored import UnreadableError


class SettingsStore:
    """While the file cannot be read it is left alone, and private mode is on."""

    def __init__(self) -> None:
        self.problem = ""  # why the file cannot be read
        self._stored = Settings(boost=None, chips_explained=True)  # offer nothing until it is read
        self._unstored: dict[str, Any] = {}  # changes that hold for this run only

    def read(self) -> Settings:
        """The settings as they stand now."""
        try:
            self._stored, self.problem = Settings.load(), ""
        except UnreadableError as error:
            self._stored, self.problem = replace(self._stored, private=True), str(error)
        return replace(self._stored, **self._unstored)

    def change(self, **changes: Any) -> None:
        """Change some settings. They hold even where this raises because they cannot be stored.

        A choice for or against private mode sets an unreadable file aside, and starts a new one.
        """
        self.read()
        self._unstored |= changes
        if self.problem:
            if "private" not in changes:
                return
            Settings.set_aside()
        Settings.update(**self._unstored)
        self._unstored = {}
