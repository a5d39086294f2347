"""Where the bytes come from: files, folders, archives and standard input."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any

from foretype.base.errors import ForetypeError
from foretype_builder.corpus.errors import MAX_RECORD, RefusedError, check_size
from foretype_builder.recipe import STANDARD_INPUT

BLOCK_CHARACTERS = 1 << 22
HEAD_BYTES = 1 << 20  # how much of a file is looked at to tell its format and encoding
DOS_END_OF_FILE = "\x1a"

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
# zipfile raises a RuntimeError for a member that needs a password.
_READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, RuntimeError)
_LOCALE = re.compile(r"(?:^|(?<=/))[a-z]{2}[_-][A-Z]{2}(?=[/.])")


class Archive:
    """A zip archive, kept open from its first member to its last: its index is slow to read."""

    def __init__(self, path: Path, last: str) -> None:
        self._path, self._last = path, last
        self._zip: zipfile.ZipFile | None = None

    def open(self, member: str) -> IO[bytes]:
        archive = self._zip = self._zip or zipfile.ZipFile(self._path)
        try:
            return archive.open(member)
        finally:
            if member == self._last:  # whose stream stays open by itself
                archive.close()
                self._zip = None


@dataclass
class File:
    """One file to read, on disk or in a zip archive; and how far reading it has come."""

    path: Path
    member: str | None = None
    size: int = 0  # as stored; 0 where unknown
    archive: Archive | None = None  # which has the member
    position: int = 0  # how much of ``size`` has been read
    bytes_read: int = 0  # after decompression
    is_utf_8: bool = True  # as far as it has been read

    @property
    def name(self) -> str:
        """The file's name, without its folder."""
        if self.path == STANDARD_INPUT:
            return "standard input"
        return PurePath(self.member or self.path).name.encode(errors="replace").decode()

    @property
    def suffix(self) -> str:
        """The name's ending in lower case, less that of any compression: ".csv" for a.CSV.gz."""
        name = PurePath(self.name.lower())
        return PurePath(name.stem).suffix if name.suffix in _DECOMPRESSORS else name.suffix

    @contextmanager
    def open(self) -> Iterator[tuple[bytes, IO[bytes]]]:
        """The first ``HEAD_BYTES`` of the content, decompressed, and a stream of all of it."""
        try:
            with ExitStack() as stack:
                stream = stored = self._open_stored(stack)
                if decompress := _DECOMPRESSORS.get(PurePath(self.name.lower()).suffix):
                    stream = stack.enter_context(decompress(stored))
                head = stream.read(HEAD_BYTES)
                yield head, io.BufferedReader(_Rejoined(self, head, stream, stored), HEAD_BYTES)
        except _READ_ERRORS as error:
            reason = getattr(error, "strerror", None) or error
            raise RefusedError(f"{reason}.", name=f"Cannot read {self.name}") from None

    def _open_stored(self, stack: ExitStack) -> IO[bytes]:
        if self.path == STANDARD_INPUT:
            return sys.stdin.buffer
        if self.archive and self.member:
            return stack.enter_context(self.archive.open(self.member))
        return stack.enter_context(self.path.open("rb"))


def files_of(path: Path, members: str | None = None) -> list[File]:
    """The files that ``path`` stands for, in a fixed order. Hidden ones are left out."""
    if path == STANDARD_INPUT:
        return [File(path)]
    try:
        if path.is_dir():
            found = (p for p in sorted(path.rglob("*")) if not is_hidden(p.relative_to(path)))
            return [file for p in found if p.is_file() for file in _unzipped(p, members)]
        return _unzipped(path, members)
    except OSError as error:
        raise RefusedError(f"{error.strerror}.", name=f"Cannot read {path}") from None


def _unzipped(path: Path, pattern: str | None) -> list[File]:
    size = path.stat().st_size
    if path.suffix.lower() != ".zip":
        return [File(path, size=size)]
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
    except zipfile.BadZipFile:
        return [File(path, size=size)]  # to be refused when it is read, or skipped in a folder
    sizes = {e.filename: e.file_size for e in entries if not e.is_dir()}
    names = sorted(name for name in sizes if not is_hidden(PurePosixPath(name)))
    locales = [match for name in names if (match := _LOCALE.search(name))]
    patterns = {m.string[: m.end() + 1] + "*" for m in locales}
    choices = ", ".join(sorted(patterns) or names[:8])
    if pattern is None and len({match[0][:2] for match in locales}) > 1:
        raise RefusedError(
            "It holds several languages.",
            "Unpack it, and choose the folder of one.",
            f"Choose with --members: {choices}",
            path.name,
        )
    chosen = [name for name in names if fnmatchcase(name, pattern or "*")]
    if pattern and not chosen:
        raise ForetypeError(f"Nothing in {path.name} matches {pattern}. It holds: {choices}")
    shared = Archive(path, chosen[-1] if chosen else "")
    return [File(path, name, sizes[name], shared) for name in chosen]


def is_hidden(path: PurePath) -> bool:
    """Whether it is hidden, an archiver's litter or a word processor's lock file."""
    return any(part.startswith((".", "__MACOSX", "~$")) for part in path.parts)


def whole_lines(text: IO[str]) -> Iterator[str]:
    """Blocks of lines that end in "\\n". A line longer than a block is broken, at a space."""
    rest = ""
    while block := rest + text.read(BLOCK_CHARACTERS):
        end = text.readline(BLOCK_CHARACTERS)
        rest = ""
        if len(end) == BLOCK_CHARACTERS and " " in end:
            end, _, rest = end.rpartition(" ")
        block = (block + end).replace("\ufeff", "").replace(DOS_END_OF_FILE, " ")
        yield block if block.endswith("\n") else block + "\n"


def bounded_lines(text: IO[str]) -> Iterator[str]:
    """The lines of a format that cannot be broken just anywhere, so a huge one is refused."""
    while line := text.readline(MAX_RECORD + 1):
        check_size(len(line), MAX_RECORD, "One of its lines")
        yield line.removeprefix("\ufeff").replace(DOS_END_OF_FILE, "")


class _Rejoined(io.RawIOBase):
    """A stream that cannot seek, with the head that was read from it put back."""

    def __init__(self, file: File, head: bytes, rest: IO[bytes], stored: IO[bytes]) -> None:
        self._file, self._head, self._rest, self._stored = file, io.BytesIO(head), rest, stored
        self._decoder = codecs.getincrementaldecoder("utf_8")()
        file.bytes_read = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        self._file.bytes_read += len(data)
        self._file.position = self._stored.tell() if self._file.size else 0
        if self._file.is_utf_8:
            try:
                self._decoder.decode(data, final=not data)
            except UnicodeDecodeError:
                self._file.is_utf_8 = False
        return len(data)
