"""What the editor remembers of its use: recent files, and the keys that the chips have saved."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from foretype.app.files import remove_leftovers
from foretype.app.paths import data_folder
from foretype.app.stored import Stored

RECENT_FILES = 10


@dataclass(frozen=True)
class Usage(Stored):
    """The stored record."""

    recent: tuple[str, ...] = ()  # newest first
    keys_saved: int = 0

    @classmethod
    def path(cls) -> Path:
        return data_folder() / "history.json"


class UsageHistory:
    """Adds to the history, unless in private mode.

    Each write adds to what is on disk, so two running copies add up, and neither brings back what
    the other erased. A failed write is passed over: it must not disturb opening or saving.
    """

    def __init__(self, private: bool) -> None:
        self.private = private
        self.keys_saved = Usage.load().keys_saved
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
                Usage.update(keys_saved=Usage.load().keys_saved + self._unstored_keys)
                self._unstored_keys = 0

    def add_file(self, path: Path) -> None:
        """Put a file first among the recent ones."""
        recent = Usage.load().recent
        if not self.private and recent[:1] != (str(path),):
            with suppress(OSError):
                Usage.update(recent=tuple(dict.fromkeys((str(path), *recent)))[:RECENT_FILES])

    def erase(self) -> None:
        """Forget it all."""
        self.keys_saved = self._unstored_keys = 0
        Usage.path().unlink(missing_ok=True)
        remove_leftovers(Usage.path())
