"""Reading and writing a text file so that every byte outside an edit stays as it was."""

import codecs
import hashlib
import os
import stat
from dataclasses import dataclass
from pathlib import Path

from foretype.errors import ForetypeError
from foretype_desktop.documents.lines import Lines, split
from foretype_desktop.page.limits import check_size, check_text

# The encodings that the user can name, by Python's codec.
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16_le": "UTF-16 LE",
    "utf_16_be": "UTF-16 BE",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "latin_1": "ISO 8859-1",
    "iso8859_15": "ISO 8859-15",
    "koi8_r": "KOI8-R",
    "mac_roman": "Mac Roman",
}
_BOM = "\ufeff"
_LINE_ENDS = {"\n": "LF", "\r\n": "CRLF", "\r": "CR"}


class UnknownEncodingError(ForetypeError):
    """The bytes may well be text, but the user has to say in which encoding."""


@dataclass(frozen=True)
class TextFormat:
    """How a document's text becomes bytes."""

    encoding: str = "utf_8"
    bom: bool = False
    newline: str = os.linesep

    def encode(self, lines: Lines) -> bytes:
        """The file's bytes. Raises ``UnicodeEncodeError`` rather than lose a character."""
        return (_BOM * self.bom + lines.joined(self.newline)).encode(self.encoding)

    @property
    def encoding_name(self) -> str:
        """The encoding as people know it."""
        return ENCODINGS.get(self.encoding, self.encoding)

    def __str__(self) -> str:
        return f"{self.encoding_name}{' with BOM' * self.bom} · {_LINE_ENDS[self.newline]}"


def read_bytes(path: Path) -> bytes:
    """The contents of an ordinary file that is small enough to be a document."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise ForetypeError("It is a folder or a device, not a file.")
    check_size(status.st_size)
    return path.read_bytes()


def decode(data: bytes, code_page: str, encoding: str | None = None) -> tuple[Lines, TextFormat]:
    """A file's text, and the format that turns it back into the same bytes."""
    from foretype.text.decoding import detect_encoding  # a start with no file need not import it

    named = encoding is not None
    encoding = encoding or detect_encoding(data)
    encoding = encoding and encoding.removesuffix("_sig")  # the byte order mark is kept below
    if encoding == "utf_16":  # this codec would write its own byte order, not the file's
        encoding = "utf_16_be" if data.startswith(codecs.BOM_UTF16_BE) else "utf_16_le"
    try:
        text = data.decode(encoding) if encoding else None
    except UnicodeDecodeError:
        text = None
    if text is None and named:
        raise ForetypeError(f"It is not {TextFormat(str(encoding)).encoding_name} text.")
    if b"\0" in data if text is None else "\0" in text:
        raise ForetypeError(
            "It holds NUL bytes, so it is not a text file. If it is UTF-16 without a byte order "
            "mark, name that in File > Open with Encoding."
        )
    if text is None or encoding is None:
        raise UnknownEncodingError("Its encoding could not be told.")
    check_text(text)
    lines, newline = split(text.removeprefix(_BOM), os.linesep)
    return lines, TextFormat(encoding, text.startswith(_BOM), newline)


def digest(data: bytes) -> str:
    """A fingerprint of a file's contents, to tell later whether they changed."""
    return hashlib.sha256(data).hexdigest()
