"""What the editor remembers of its use: recent files, and the keys that the chips have saved."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from foretype.files import remove_leftovers
from foretype.paths import data_folder
from foretype.stored import Stored

RECENT_FILES = 10


@dataclass(frozen=True)
class History(Stored):
    """The stored record."""

    recent: tuple[str, ...] = ()  # newest first
    keys_saved: int = 0

    @classmethod
    def path(cls) -> Path:
        return data_folder() / "history.json"


class Historian:
    """Adds to the history, unless in private mode.

    Each write adds to what is on disk, so two running copies add up, and neither brings back what
    the other erased. A failed write is passed over: it must not disturb opening or saving.
    """

    def __init__(self, private: bool) -> None:
        self.private = private
        self.keys_saved = History.load().keys_saved
        self._unstored_keys = 0

    def add_keys(self, keys: int) -> None:
        """Count keys saved; a negative number takes some back."""
        self.keys_saved += keys
        if not self.private:
            self._unstored_keys += keys

    def store_keys(self) -> None:
        """Write the tally."""
        if self._unstored_keys and not self.private:
            with suppress(OSError):
                History.update(keys_saved=History.load().keys_saved + self._unstored_keys)
                self._unstored_keys = 0

    def add_file(self, path: Path) -> None:
        """Put a file first among the recent ones."""
        recent = History.load().recent
        if not self.private and recent[:1] != (str(path),):
            with suppress(OSError):
                History.update(recent=tuple(dict.fromkeys((str(path), *recent)))[:RECENT_FILES])

    def erase(self) -> None:
        """Forget it all."""
        self.keys_saved = self._unstored_keys = 0
        History.path().unlink(missing_ok=True)
        remove_leftovers(History.path())
