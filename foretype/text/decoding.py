"""Tells the encoding of documents, corpora and word lists alike."""

import codecs
import re
import sys

SAMPLE_BYTES = 200_000

_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_TEN_LINES = re.compile(rb"(?:[\x00-\x7f]*+[\x80-\xff][^\r\n]*+){10}")


def detect_encoding(data: bytes) -> str | None:
    """Python's name for the codec that reads ``data``, or None if it is not text.

    The file is judged up to its tenth line that is not ASCII, so that a stray byte further on
    does not change the verdict.
    """
    if data.startswith(codecs.BOM_UTF8):  # chardet overrules the mark for one stray byte
        return "utf_8_sig"
    import chardet  # slow to import, and the editor often starts with no file

    first = _NOT_ASCII.search(data)
    skipped = max(0, first.start() - SAMPLE_BYTES // 2) if first else 0
    start = data[skipped : skipped + SAMPLE_BYTES]
    if lines := _TEN_LINES.match(start):
        start = start[: lines.end() + -lines.end() % 4]  # whole units of UTF-16 and UTF-32
    name = chardet.detect(
        start,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        max_bytes=max(1, len(start)),
    )["encoding"]
    if name == "Windows-1252" and not first:  # of ASCII's supersets, UTF-8 can hold any new text
        name = "utf-8"
    return name and codecs.lookup(name).name.replace("-", "_")


def detect_media_type(data: bytes) -> str:
    """What a file that is not text is, such as "image/png", to name it in a refusal."""
    import chardet

    return chardet.detect(data)["mime_type"] or ""


def release_tables() -> None:
    """Free the 20 MB of letter statistics that chardet keeps. It loads them again in 50 ms."""
    models = sys.modules.get("chardet.models")
    for function in vars(models).values() if models else ():
        if hasattr(function, "cache_clear"):
            function.cache_clear()
