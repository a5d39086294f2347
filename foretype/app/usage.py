"""What Foretype remembers of its use: files, and the keys that the chips have saved."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from foretype.base.errors import ForetypeError
from foretype.base.files import remove_leftovers
from foretype.base.paths import data_folder
from foretype.base.signals import Signal
from foretype.base.stored import Stored, UnreadableError

RECENT_FILES = 10
REMEMBERED_ENCODINGS = 200


@dataclass(frozen=True)
class Usage(Stored):
    """The stored record."""

    recent: tuple[str, ...] = ()  # newest first
    keys_saved: int = 0
    open_files: tuple[str, ...] = ()  # when the editor last ran
    encodings: tuple[str, ...] = ()  # "digest codec", for contents that detection gets wrong

    @classmethod
    def path(cls) -> Path:
        return data_folder() / "history.json"

    @classmethod
    def _read(cls) -> dict[str, Any]:
        try:
            return super()._read()
        except UnreadableError:  # nothing in it is worth troubling the user for
            return {"format": cls.FORMAT}


class UsageHistory:
    """Adds to the history, unless in private mode.

    Each write adds to what is on disk, so two running copies add up, and neither brings back what
    the other erased. A failed write is passed over: it must not disturb opening or saving.
    """

    def __init__(self, may_store: Callable[[], bool]) -> None:
        self.keys_saved = Usage.load().keys_saved
        self.keys_saved_changed = Signal[[int]]()
        self._may_store = may_store
        self._unstored_keys = 0
        # The files that were used in private mode, or were open when the history was erased.
        self._unlisted: set[str] = set()

    def add_keys(self, keys: int, private: bool) -> None:
        """Count keys saved; a negative number takes some back. Private ones are only shown."""
        self.keys_saved += keys
        self._unstored_keys += 0 if private else keys
        self.keys_saved_changed.emit(self.keys_saved)

    def store_keys(self) -> None:
        """Write the tally."""
        keys = self._unstored_keys
        if keys and self._store(lambda usage: {"keys_saved": usage.keys_saved + keys}):
            self._unstored_keys = 0

    def add_file(self, path: Path) -> None:
        """Put a file first among the recent ones."""
        name = str(path)
        if name not in self._unlisted and not self._put_first("recent", name, RECENT_FILES):
            self._unlisted.add(name)

    def clear_files(self) -> None:
        """Empty the list of recent files, in private mode too."""
        Usage.update(recent=())

    def set_open_files(self, paths: Iterable[Path]) -> None:
        """Note the files to reopen at the next start."""
        names = tuple(name for name in map(str, paths) if name not in self._unlisted)
        if names != Usage.load().open_files:
            self._store(lambda _usage: {"open_files": names})

    def add_encoding(self, digest: str, encoding: str) -> None:
        """Note the encoding of the contents with this digest."""
        self._put_first("encodings", f"{digest} {encoding}", REMEMBERED_ENCODINGS)

    def encoding_of(self, digest: str) -> str | None:
        """The encoding that was last noted for the contents with this digest."""
        pairs = (entry.partition(" ") for entry in Usage.load().encodings)
        return next((encoding for known, _, encoding in pairs if known == digest), None)

    def erase(self) -> None:
        """Forget it all."""
        self.keys_saved = self._unstored_keys = 0
        self.keys_saved_changed.emit(0)
        self._unlisted.update(Usage.load().open_files)
        Usage.path().unlink(missing_ok=True)
        remove_leftovers(Usage.path())

    def _put_first(self, name: str, item: str, most: int) -> bool:
        return self._store(
            lambda usage: {name: [*dict.fromkeys((item, *getattr(usage, name)))][:most]}
        )

    def _store(self, changes: Callable[[Usage], Mapping[str, Any]]) -> bool:
        with suppress(OSError, ForetypeError):
            if self._may_store():
                Usage.modify(changes)
                return True
        return False
