"""Reading and writing a text file so that every byte outside an edit stays as it was."""

import codecs
import hashlib
import os
import re
import stat
from dataclasses import dataclass
from pathlib import Path

from foretype.base.errors import ForetypeError
from foretype.text.decoding import detect_encoding
from foretype_desktop.documents.limits import check_size, check_text
from foretype_desktop.documents.line_ends import Lines, split

# The encodings that the user can name, by Python's codec.
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16_le": "UTF-16 LE",
    "utf_16_be": "UTF-16 BE",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "latin_1": "ISO 8859-1",
    "iso8859_2": "ISO 8859-2",
    "iso8859_15": "ISO 8859-15",
    "koi8_r": "KOI8-R",
    "mac_roman": "Mac Roman",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "cp1257": "Windows-1257",
    "cp874": "Windows-874 (Thai)",
    "cp932": "Shift-JIS (Japanese)",
    "euc_jis_2004": "EUC-JP (Japanese)",
    "gb18030": "GB18030 (Simplified Chinese)",
    "big5hkscs": "Big5 (Traditional Chinese)",
    "cp949": "EUC-KR (Korean)",
}
_BOM = "\ufeff"
_LINE_ENDS = {"\n": "LF", "\r\n": "CRLF", "\r": "CR"}

# Each stray byte is shown as one of the last private-use characters, which fonts draw as a box.
# Python's own way is a lone surrogate, but Qt drops those.
_MARKS = {0xDC80 + byte: 0x10FF00 + byte for byte in range(128)}
_BYTES = {mark: surrogate for surrogate, mark in _MARKS.items()}
_MARK = re.compile("[\U0010ff00-\U0010ff7f]")


class UnknownEncodingError(ForetypeError):
    """The bytes may well be text, but the user has to say in which encoding."""


@dataclass(frozen=True)
class TextFormat:
    """How a document's text becomes bytes."""

    encoding: str = "utf_8"
    bom: bool = False
    newline: str = os.linesep
    stray_bytes: bool = False  # the text has marks for bytes that are not UTF-8

    def encode(self, lines: Lines) -> bytes:
        """The file's bytes. Raises ``UnicodeEncodeError`` rather than lose a character."""
        text = lines.joined(self.newline)
        if self.bom:
            text = _BOM + text
        if self.stray_bytes:
            return text.translate(_BYTES).encode(errors="surrogateescape")
        return text.encode(self.encoding)

    @property
    def is_unicode(self) -> bool:
        """Whether the encoding can hold every character."""
        return self.encoding.startswith("utf")

    @property
    def encoding_name(self) -> str:
        """The encoding as people know it."""
        return ENCODINGS.get(self.encoding, self.encoding)

    def __str__(self) -> str:
        name = self.encoding_name
        if self.bom:
            name += " with BOM"
        if self.stray_bytes:
            name += " with stray bytes"
        return f"{name} · {_LINE_ENDS.get(self.newline)}"


def read_bytes(path: Path) -> bytes:
    """The contents of an ordinary file that is small enough to be a document."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise ForetypeError("It is a folder or a device, not a file.")
    check_size(status.st_size)
    return path.read_bytes()


def encoding_of(data: bytes) -> str | None:
    """The detected codec, as one that leaves a byte order mark in the text for saving to keep."""
    encoding = detect_encoding(data)
    if encoding in ("utf_16", "utf_32"):
        return encoding + ("_le" if data.startswith(codecs.BOM_LE) else "_be")
    return encoding and encoding.removesuffix("_sig")


def decode(data: bytes, encoding: str | None = None) -> tuple[Lines, TextFormat]:
    """A file's text, and the format that turns it back into the same bytes."""
    codec = encoding or encoding_of(data)
    if codec is None and b"\0" in data:
        raise ForetypeError(
            "It holds NUL bytes, so it is not a text file. If it is one after all, name its "
            "encoding in File > Encoding > Open with Encoding."
        )
    decoded = _decoded(data, codec) if codec else None
    if decoded is None and encoding:
        raise ForetypeError(f"It is not {TextFormat(encoding).encoding_name} text.")
    if decoded is None or codec is None:
        raise UnknownEncodingError("Its encoding could not be told.")
    text, stray_bytes = decoded
    check_text(text)
    lines, newline = split(text.removeprefix(_BOM), os.linesep)
    return lines, TextFormat(codec, text.startswith(_BOM), newline, stray_bytes)


def _decoded(data: bytes, codec: str) -> tuple[str, bool] | None:
    """The text, and whether it has stray bytes. None if the codec cannot read it."""
    try:
        return data.decode(codec), False
    except UnicodeError:
        if codec != "utf_8":
            return None
    text = data.decode(errors="surrogateescape")
    # A mark that the file itself holds is kept as its four bytes.
    text = _MARK.sub(lambda mark: mark[0].encode().decode("ascii", "surrogateescape"), text)
    return text.translate(_MARKS), True


def digest(data: bytes) -> str:
    """A fingerprint of a file's contents, to tell later whether they changed."""
    return hashlib.sha256(data).hexdigest()
