"""Short pieces of a file's text, by which the user can tell whether an encoding is right."""

import codecs
import re

from foretype_desktop.documents.text_file import ENCODINGS

_COMPARED = 100_000  # bytes
_REACH = 30  # characters that are shown on each side of the one that matters
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")


def telling_line(text: str) -> str:
    """The text round the first character that depends on the encoding."""
    first = _NOT_ASCII.search(text)
    return _line_at(text, first.start() if first else 0)


def previews(data: bytes, present: str) -> dict[str, str]:
    """For each encoding that can read ``data``, a line that it reads differently from ``present``.

    The present encoding comes first. Those that give the same text come last, with no line.
    """
    sample = _sample(data)
    shown = sample.decode(present, errors="replace")
    different = {present: telling_line(shown)}
    same = {}
    for codec in ENCODINGS:
        text = _read(sample, codec)
        if text is None or codec == present:
            continue
        if shown.startswith(text):
            same[codec] = ""
        else:
            different[codec] = _line_at(text, _first_difference(shown, text))
    return different | same


def _first_difference(one: str, other: str) -> int:
    for position, (first, second) in enumerate(zip(one, other, strict=False)):
        if first != second:
            return position
    return min(len(one), len(other))


def _sample(data: bytes) -> bytes:
    """A part of the file that begins with its first line that is not ASCII."""
    first = _HIGH_BYTE.search(data)
    if first is None or b"\0" in data:  # UTF-16 cannot be cut at a line end's byte
        return data[:_COMPARED]
    start = max(data.rfind(end, 0, first.start()) for end in (b"\n", b"\r")) + 1
    return data[start : first.start() + _COMPARED]


def _read(sample: bytes, codec: str) -> str | None:
    """The text, or None if the codec cannot read it. UTF-8 may have stray bytes."""
    errors = "replace" if codec == "utf_8" else "strict"
    try:
        return codecs.getincrementaldecoder(codec)(errors).decode(sample)
    except UnicodeError:
        return None


def _line_at(text: str, position: int) -> str:
    before = re.split("[\r\n]", text[max(0, position - _REACH) : position])[-1]
    after = re.split("[\r\n]", text[position : position + _REACH])[0]
    line = " ".join((before + after).removeprefix("\ufeff").split())
    return "".join(each if each.isprintable() else "\ufffd" for each in line)
