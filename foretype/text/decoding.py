"""Tells the encoding of documents, corpora and word lists alike.

Unicode can be recognised. Every other encoding is guessed by chardet, and any guess can be wrong,
so a caller must tell the user when ``is_guess`` is true.
"""

import codecs
from collections.abc import Mapping
from typing import Any

# The encodings in which people's files are found. Offering chardet rarer ones makes it worse.
_CANDIDATES = (
    *("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp1250", "iso8859-2", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255"),
    *("cp1256", "cp874", "cp932", "euc_jis_2004", "iso2022_jp_2", "gb18030"),
    *("big5hkscs", "cp949"),
)
# The mark of UTF-32 comes first, because it begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    "utf_32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf_16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf_8_sig": (codecs.BOM_UTF8,),
}
# Binary files, UTF-16 and ISO-2022 can be valid UTF-8 by chance. These bytes give them away.
_NOT_UTF_8 = (b"\0", b"\x1b$B")
_DOS_END_OF_FILE = b"\x1a"  # chardet takes it for a sign of a binary file


def detect_encoding(data: bytes) -> str | None:
    """Python's name for the codec that reads ``data``, or None if it is not text."""
    if marked := _marked_encoding(data):
        return marked
    if _is_mostly_utf_8(data):
        return "utf_8"
    text = data.replace(_DOS_END_OF_FILE, b" ")
    name = _ask_chardet(text, include_encodings=_CANDIDATES, max_bytes=len(text))["encoding"]
    return name and codecs.lookup(name).name.replace("-", "_")


def is_guess(data: bytes, is_whole: bool = True) -> bool:
    """True unless ``data`` has a byte order mark or is valid UTF-8.

    Pass ``is_whole=False`` for the start of a file, which may end in the middle of a character.
    """
    if _marked_encoding(data):
        return False
    try:
        codecs.getincrementaldecoder("utf_8")().decode(data, final=is_whole)
    except UnicodeDecodeError:
        return True
    return detect_encoding(data) != "utf_8"


def detect_media_type(data: bytes) -> str:
    """What a file that is not text is, such as "image/png", to name it in a refusal."""
    return _ask_chardet(data)["mime_type"] or ""


def _ask_chardet(data: bytes, **options: Any) -> Mapping[str, Any]:
    import chardet  # most files are UTF-8, so the editor's start does not wait for it

    return chardet.detect(data, **options)


def _marked_encoding(data: bytes) -> str | None:
    for codec, marks in _BYTE_ORDER_MARKS.items():
        if data.startswith(marks):
            return codec
    return None


def _is_mostly_utf_8(data: bytes) -> bool:
    """True if ``data`` has no more stray bytes than well-formed characters outside ASCII.

    chardet rules UTF-8 out for a single stray byte, and its guess then garbles every accent.
    """
    if any(sign in data for sign in _NOT_UTF_8):
        return False
    text = data.decode(errors="ignore")
    stray_bytes = len(data) - len(text.encode())
    well_formed = len(text) - len(text.encode("ascii", errors="ignore"))
    return stray_bytes <= well_formed
