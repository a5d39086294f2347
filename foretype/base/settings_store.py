"""The settings of a running program, kept in step with the file that all programs share."""

from dataclasses import replace
from typing import Any

from foretype.base.errors import ForetypeError, reason
from foretype.base.settings import Settings
from foretype.base.signals import Signal
from foretype.base.stored import UnreadableError

# These hold if the file cannot be read at the start. The user may have chosen private mode, and may
# have answered every offer.
_UNKNOWN = Settings(private=True, boost=None, chips_explained=True)


class SettingsStore:
    """While the file cannot be read, it is left alone, and the settings last read stay in force."""

    def __init__(self) -> None:
        self.current = _UNKNOWN
        self.problem = ""  # why the file cannot be read
        self.changed = Signal[[Settings, Settings]]()  # the old settings and the new
        self.problem_changed = Signal[[]]()
        self.noticed = Signal[[str]]()  # something to tell the user
        self._stored = _UNKNOWN
        self._unstored: dict[str, Any] = {}  # changes that hold for this run only
        self._invalid: set[str] = set()  # the settings whose wrong value has been reported

    def refresh(self) -> None:
        """Read the file, and tell the subscribers of whatever has changed."""
        old, old_problem = self.current, self.problem
        try:
            self._stored, invalid = Settings.load_checked()
        except UnreadableError as error:
            self.problem = str(error)
        else:
            self.problem = ""
            self._report_invalid(invalid)
        self.current = replace(self._stored, **self._unstored)
        if self.current != old:
            self.changed.emit(old, self.current)
        if self.problem != old_problem:
            self.problem_changed.emit()

    def change(self, **changes: Any) -> None:
        """Change some settings. They hold for this run even if they cannot be stored.

        A choice for or against private mode sets an unreadable file aside, and starts a new one.
        """
        self.refresh()
        self._unstored |= changes
        try:
            if self.problem and "private" in changes:
                Settings.set_aside()
            if not self.problem or "private" in changes:
                Settings.update(**self._unstored)
                self._unstored = {}
        except (OSError, ForetypeError) as error:
            self.noticed.emit(f"The settings could not be stored. {reason(error)}")
        self.refresh()

    def _report_invalid(self, invalid: set[str]) -> None:
        new, self._invalid = invalid - self._invalid, invalid
        if new:
            names = ", ".join(f'"{name}"' for name in sorted(new))
            self.noticed.emit(
                f"In {Settings.path()}, Foretype cannot use the value of {names}. "
                "It uses the usual value instead."
            )
