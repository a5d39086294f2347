"""Stage 1, reading: files, folders, archives and standard input become blocks of text."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any

from foretype.errors import ForetypeError
from foretype.text.decoding import detect_encoding
from foretype_builder.corpus import formats
from foretype_builder.recipe import STANDARD_INPUT

BLOCK_CHARACTERS = 1 << 22
HEAD_BYTES = 1 << 20  # how far to look for a line that shows the encoding

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, RuntimeError)
_CONTROLS = re.compile(r"[\0-\x08\x0e-\x19\x1c-\x1f]")
_LOCALE = re.compile(r"(?:^|(?<=/))[a-z]{2}[_-][A-Z]{2}(?=[/.])")


class NotTextError(ForetypeError):
    """A file that holds no readable text. In a folder it is skipped, and named in the summary."""


@dataclass
class File:
    """One file to read, on disk or in a zip archive; and how reading it went."""

    path: Path
    member: str | None = None
    size: int = 0  # as stored; 0 where unknown
    position: int = 0  # how much of ``size`` has been read
    bytes_read: int = 0  # after decompression
    encoding: str | None = None

    @property
    def name(self) -> str:
        """The file's name, without its folder."""
        if self.path == STANDARD_INPUT:
            return "standard input"
        return PurePath(self.member or self.path).name.encode(errors="replace").decode()

    @property
    def is_document(self) -> bool:
        """Whether its prose is taken out of markup."""
        return any(
            suffix in formats.SUFFIXES for suffix in PurePath(self.name.lower()).suffixes[-2:]
        )

    def blocks(self, code_page: str, encoding: str | None = None) -> Iterator[str]:
        """The text, in blocks of whole lines that end in "\\n". Stray bytes become U+FFFD."""
        try:
            with ExitStack() as stack:
                stored = self._open(stack)
                name = PurePath(self.name.lower())
                stream = stored
                if name.suffix in _DECOMPRESSORS:
                    stream = stack.enter_context(_DECOMPRESSORS[name.suffix](stored))
                    name = name.with_suffix("")
                for block in _whole_lines(self._text(stream, name.suffix, code_page, encoding)):
                    self.position = stored.tell() if self.size else 0
                    yield block
        except _READ_ERRORS as error:
            reason = getattr(error, "strerror", None) or error
            raise ForetypeError(f"Cannot read {self.name}: {reason}.") from None
        except UnicodeError:
            raise NotTextError(f"{self.name} is not {self.encoding} text.") from None

    def _open(self, stack: ExitStack) -> IO[bytes]:
        if self.path == STANDARD_INPUT:
            return sys.stdin.buffer
        if self.member:
            archive = stack.enter_context(zipfile.ZipFile(self.path))
            return stack.enter_context(archive.open(self.member))
        return stack.enter_context(self.path.open("rb"))

    def _text(
        self, stream: IO[bytes], suffix: str, code_page: str, encoding: str | None
    ) -> IO[str]:
        head = stream.read(HEAD_BYTES)
        if suffix in formats.SUFFIXES:
            data = head + stream.read(formats.MAX_BYTES)
            self.bytes_read = len(data)
            try:
                formats.check_size(len(data))
                return io.StringIO(formats.extract_text(data, suffix, code_page), newline=None)
            except ForetypeError as error:
                raise NotTextError(f"{self.name}: {error}") from None
        self.encoding = encoding or detect_encoding(head)
        start = head[:4096].decode(self.encoding or "latin-1", "replace")
        if len(_CONTROLS.findall(start)) > max(8, len(start) // 20):
            raise NotTextError(
                f"{self.name} is binary, not text. If it is UTF-16 with no byte-order mark, "
                "give --encoding utf-16-le."
            )
        if self.encoding is None:
            raise NotTextError(
                f"{self.name} is binary, or not in UTF-8, UTF-16 or {code_page}. "
                "If it is text, name its encoding with --encoding."
            )
        whole = io.BufferedReader(_Rejoined(self, head, stream), HEAD_BYTES)
        return io.TextIOWrapper(whole, self.encoding, errors="replace")


def files_of(path: Path, members: str | None = None) -> list[File]:
    """The files that ``path`` stands for, in a fixed order. Hidden ones are left out."""
    if path == STANDARD_INPUT:
        return [File(path)]
    try:
        if path.is_dir():
            found = (p for p in sorted(path.rglob("*")) if not _is_hidden(p.relative_to(path)))
            return [file for p in found if p.is_file() for file in _unzipped(p, members)]
        return _unzipped(path, members)
    except OSError as error:
        raise ForetypeError(f"Cannot read {path}: {error.strerror}.") from None


def _unzipped(path: Path, pattern: str | None) -> list[File]:
    size = path.stat().st_size
    if path.suffix.lower() != ".zip":
        return [File(path, size=size)]
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
    except zipfile.BadZipFile:
        raise ForetypeError(f"{path.name} is damaged, or is not a zip archive.") from None
    sizes = {e.filename: e.file_size for e in entries if not e.is_dir()}
    names = sorted(name for name in sizes if not _is_hidden(PurePosixPath(name)))
    locales = [match for name in names if (match := _LOCALE.search(name))]
    patterns = {m.string[: m.end() + 1] + "*" for m in locales}
    choices = ", ".join(sorted(patterns) or names[:8])
    if pattern is None and len({match[0][:2] for match in locales}) > 1:
        raise ForetypeError(
            f"{path.name} holds several languages. Choose with --members: {choices}"
        )
    chosen = [name for name in names if fnmatchcase(name, pattern or "*")]
    if pattern and not chosen:
        raise ForetypeError(f"Nothing in {path.name} matches {pattern}. It holds: {choices}")
    return [File(path, name, sizes[name]) for name in chosen]


def _is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "__MACOSX", "~$")) for part in path.parts)


def _whole_lines(text: IO[str]) -> Iterator[str]:
    """A line that is longer than a whole block is broken, at a space where it has one."""
    rest = ""
    while block := rest + text.read(BLOCK_CHARACTERS):
        end = text.readline(BLOCK_CHARACTERS)
        rest = ""
        if len(end) == BLOCK_CHARACTERS and " " in end:
            end, _, rest = end.rpartition(" ")
        block = (block + end).replace("\ufeff", "")
        yield block if block.endswith("\n") else block + "\n"


class _Rejoined(io.RawIOBase):
    """A stream that cannot seek, with the head that was read from it put back."""

    def __init__(self, file: File, head: bytes, rest: IO[bytes]) -> None:
        self._file, self._head, self._rest = file, io.BytesIO(head), rest
        file.bytes_read = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        self._file.bytes_read += len(data)
        return len(data)
