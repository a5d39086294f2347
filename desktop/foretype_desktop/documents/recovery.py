"""Recovery files: one for each document with unsaved text, locked while the document is open.

A file is a line of JSON that says where the document came from, then edits: each a line of JSON,
its text in UTF-8, and a line end. The first edit inserts the whole text. A crash can tear only
the last edit, which is then left out. Any other damage is reported, with the text that is left.
"""

import codecs
import json
import os
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from foretype.base.files import OWNER_ONLY, file_lock, remove_leftovers, replacing
from foretype.base.paths import data_folder
from foretype_desktop.documents.line_ends import Lines
from foretype_desktop.documents.text_file import TextFormat

if TYPE_CHECKING:
    from filelock import BaseFileLock

FORMAT = 1

_EDIT = re.compile(rb'\[(\d{1,9}), (\d{1,9}), (\d{1,9}), (\[(?:\[\d+, "[^"\n]*"\](?:, )?)*+\])\]\n')
_END_OF_TEXT = 10**9
_NOT_TEXT = re.compile("[\0\ufffd]+")


@dataclass(frozen=True)
class Origin:
    """A document's file, as it was when last read or written."""

    path: Path | None = None  # None for an untitled document
    format: TextFormat = TextFormat()  # noqa: RUF009 (it is frozen)
    digest: str | None = None  # None where there was no such file


@dataclass(frozen=True)
class Change:
    """An edit: ``lines`` replaced the text between two of Qt's positions."""

    start: int
    end: int
    lines: Lines


@dataclass(frozen=True)
class Recovered:
    """What a recovery file gives back."""

    origin: Origin
    changes: list[Change]
    damaged: bool


class RecoveryFile:
    """One document's recovery file. Only the holder of its lock may read, write or remove it."""

    def __init__(self, name: str | None = None) -> None:
        self.path = _folder() / f"{name or secrets.token_hex(16)}.recovery"
        self._lock: BaseFileLock | None = None

    def claim(self) -> bool:
        """Take the lock, unless an open document has it. The system frees it when we are killed."""
        if self._lock is None:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = file_lock(self.path.with_suffix(".lock"), mode=OWNER_ONLY, thread_local=False)
            with suppress(TimeoutError):
                lock.acquire(blocking=False)
                self._lock = lock
        return self._lock is not None

    def release(self) -> None:
        """Give up the lock, and leave the text for a later start."""
        if self._lock is not None:
            self._lock.release()
            self._lock = None

    def remove(self) -> None:
        """Delete the file, if it is ours, and give up the lock."""
        if self._lock is not None:
            self.path.unlink(missing_ok=True)
            remove_leftovers(self.path)
            self.release()
            with suppress(OSError):  # on Windows, another copy may be trying the lock just now
                self.path.with_suffix(".lock").unlink()

    def write(self, origin: Origin, changes: Sequence[Change]) -> None:
        """Start the file afresh."""
        if not self.claim():
            raise OSError("The recovery file is in use")
        header = {
            "format": FORMAT,
            "path": origin.path and str(origin.path),
            "digest": origin.digest,
            "text": asdict(origin.format),
        }
        with replacing(self.path, private=True) as temporary, temporary.open("wb") as file:
            file.write(_json_line(header))
            _write_changes(file, changes)

    def append(self, changes: Sequence[Change]) -> None:
        """Add edits to the file, and see them onto the disk."""
        with self.path.open("r+b") as file:
            file.seek(0, os.SEEK_END)
            _write_changes(file, changes)
            file.flush()
            os.fsync(file.fileno())

    def origin(self) -> Origin | None:
        """Where the text came from. A damaged header counts as an untitled document.

        None if the file cannot be read, or is from a newer release.
        """
        with suppress(OSError), self.path.open("rb") as file:
            try:
                return _origin(file.readline())
            except ValueError:
                return Origin()
        return None

    def read(self) -> Recovered:
        """The text, as the edits that make it."""
        data = self.path.read_bytes()
        header = data[: data.find(b"\n") + 1]
        try:
            origin, start = _origin(header) or Origin(), len(header)
        except ValueError:  # a damaged header is passed over like any other damage
            origin, start = Origin(), 0
        changes, damaged = _read_changes(data, start)
        return Recovered(origin, changes, damaged or not start)


def abandoned() -> Iterator[RecoveryFile]:
    """The recovery files of no open document, oldest first. Each is claimed for its turn only."""
    for file in _files():
        if file.claim():
            try:
                if file.path.exists():
                    yield file
                else:
                    file.remove()  # a lock, and perhaps part of a first write
            finally:
                file.release()


def _files() -> list[RecoveryFile]:
    written = {}
    for path in (*_folder().glob("*.lock"), *_folder().glob("*.recovery")):
        with suppress(FileNotFoundError):
            written[path.stem] = path.stat().st_mtime
    return [RecoveryFile(name) for name in sorted(written, key=written.__getitem__)]


def _folder() -> Path:
    return data_folder() / "recovery"


def _origin(line: bytes) -> Origin | None:
    """None for a newer release's file. Raises ``ValueError`` for a damaged header."""
    try:
        header = json.loads(line)
        if header["format"] > FORMAT:
            return None
        format_ = TextFormat(**header["text"])
        codecs.lookup(format_.encoding)
        return Origin(Path(header["path"]) if header["path"] else None, format_, header["digest"])
    except (LookupError, TypeError) as error:
        raise ValueError from error


def _read_changes(data: bytes, at: int) -> tuple[list[Change], bool]:
    """The edits from an offset on, and whether any was damaged.

    After damage the positions cannot be trusted, so later edits insert but never delete.
    """
    changes: list[Change] = []
    damaged = False
    while at < len(data):
        edit = _EDIT.match(data, at)
        if edit and (whole := _whole_change(edit)):
            changes.append(replace(whole, end=whole.start) if damaged else whole)
            at = edit.end() + int(edit[3]) + 1
            continue
        start = edit.end() if edit else at
        following = _EDIT.search(data, start)
        if changes and not following and _is_cut_short(data, at, edit):
            break
        is_header = at == 0 and data.startswith(b"{") and following
        at = following.start() if following else len(data)
        damaged = True
        text = _NOT_TEXT.sub(" ", data[start:at].decode(errors="replace")).removesuffix("\n")
        if text.strip() and not is_header:
            position = int(edit[1]) if edit else _END_OF_TEXT
            changes.append(Change(position, position, Lines(text)))
    return changes, damaged or not changes


def _is_cut_short(data: bytes, at: int, edit: re.Match[bytes] | None) -> bool:
    """True if the file ends inside the edit that begins at ``at``, as it may after a crash."""
    if edit is None:
        return b"\n" not in data[at:]
    return edit.end() + int(edit[3]) >= len(data)


def _whole_change(edit: re.Match[bytes]) -> Change | None:
    """The change that an edit's line of JSON introduces, or None if its text is damaged."""
    start, end, size = map(int, edit.groups()[:3])
    body = edit.string[edit.end() : edit.end() + size + 1]
    with suppress(ValueError):
        text, odd_ends = body[:-1].decode(errors="surrogatepass"), json.loads(edit[4])
        if len(body) > size and body.endswith(b"\n") and start <= end and "\0\0" not in text:
            return Change(start, end, Lines(text, [tuple(odd) for odd in odd_ends]))
    return None


def _write_changes(file: BinaryIO, changes: Sequence[Change]) -> None:
    for change in changes:
        data = change.lines.text.encode(errors="surrogatepass")
        file.write(_json_line([change.start, change.end, len(data), change.lines.odd_ends]))
        file.write(data)
        file.write(b"\n")


def _json_line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"
