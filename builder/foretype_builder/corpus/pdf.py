"""The text of a PDF, by way of PDFium, put back into paragraphs."""

import re
import unicodedata
import zlib
from collections import Counter
from contextlib import closing, suppress

import pypdfium2

from foretype_builder.corpus import wrapping
from foretype_builder.corpus.errors import MAX_MARKUP_BYTES, MEGABYTE, RefusedError, check_size

MAX_PAGES = 20_000
MAX_DRAWING_BYTES = 20 * MEGABYTE  # of one page, unpacked; PDFium needs 30 times as much memory
MARGIN_LINES = 2  # at the top and at the foot of a page: where running heads and numbers are
LEAST_LETTER_SHARE = 0.3  # below it, the fonts do not say which letters they draw

_PACKED_STREAM = re.compile(rb"stream\r?\n(?=[\x08\x18\x28\x38\x48\x58\x68\x78])")
_NOT_DRAWING = re.compile(rb"/(?:Image|Length1|CIDFontType0C|OpenType|EmbeddedFile)\b")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BROKEN_WORD = re.compile("[\x02\ufffe](?:\r\n)?")  # PDFium's marks for a hyphen that ends a line
_NOTE_NUMBER = re.compile(r"(?<=[a-z]{4})\d\d? (?=[,.;:])")  # PDFium puts a space after raised type
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?\d+(?: ?(?:of|/) ?\d+)?\W*")


def pdf_paragraphs(data: bytes) -> list[str]:
    """The paragraphs, without page numbers and running heads, and with broken words mended."""
    pages = [_lines(text) for text in _page_texts(data)]
    in_margins = Counter(form for page in pages for form in set(map(_form, _margins(page))))
    least = 2 if len(pages) < 5 else 3
    offsets = Counter(
        n - index for index, page in enumerate(pages) for n in _numbers(_margins(page))
    )
    offset = next((offset for offset, count in offsets.most_common(1) if count >= 3), None)
    bodies = []
    for index, page in enumerate(pages):
        furniture = {
            line
            for line in _margins(page)
            if _PAGE_NUMBER.fullmatch(line)
            or (offset is not None and index + offset in _numbers([line]) and "." not in line[-6:])
            or (in_margins[_form(line)] >= least and _stands_apart(line, page))
        }
        bodies.append([line for line in page if line not in furniture])
    text = wrapping.unwrap_pages(bodies)
    if sum(map(str.isalpha, text[:100_000])) <= LEAST_LETTER_SHARE * len(text[:100_000]):
        raise RefusedError(
            "It is a PDF with no text that can be copied, such as a scan.",
            "Run it through text recognition (OCR) first.",
        )
    return text.splitlines()


def _page_texts(data: bytes) -> list[str]:
    _check_drawings(data)
    texts, size = [], 0
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise RefusedError(f"It has more than {MAX_PAGES:,} pages.", "Split it.")
            for page in document:
                with closing(page):
                    texts.append(page.get_textpage().get_text_range())
                check_size(size := size + len(texts[-1]), MAX_MARKUP_BYTES, "Its text")
    except pypdfium2.PdfiumError:
        raise RefusedError(
            "It is a PDF that is damaged or needs a password.",
            "Open it, and print it to a new PDF.",
        ) from None
    return texts


def _check_drawings(data: bytes) -> None:
    """Refuse a page that unpacks to a huge size, since PDFium sets no limit of its own."""
    for stream in _PACKED_STREAM.finditer(data):
        start = stream.end()
        dictionary = data[max(0, start - 2000) : start].rpartition(b" obj")[2]
        if _NOT_DRAWING.search(dictionary):
            continue
        inflater, size = zlib.decompressobj(), 0
        with suppress(zlib.error):
            while not inflater.eof and (piece := data[start : (start := start + 4096)]):
                size += len(inflater.decompress(piece))
                check_size(size, MAX_DRAWING_BYTES, "One of its pages")


def _lines(text: str) -> list[str]:
    text = _LIGATURE.sub(
        lambda letters: unicodedata.normalize("NFKC", letters[0]), _NOTE_NUMBER.sub("", text)
    )
    return list(filter(None, map(str.strip, _BROKEN_WORD.sub("-\n", text).splitlines())))


def _margins(page: list[str]) -> list[str]:
    return page[:MARGIN_LINES] + page[-MARGIN_LINES:]


def _numbers(lines: list[str]) -> set[int]:
    """The numbers that start or end short lines, where a running head has the page's."""
    ends = (
        word for line in lines if len(line) < 70 for word in (line.split()[0], line.split()[-1])
    )
    return {int(word) for word in ends if word.isdecimal() and len(word) < 6}


def _form(line: str) -> str:
    """A running head is the same on every page, but for the page's number."""
    return re.sub(r"\d+", "", line).strip()


def _stands_apart(line: str, page: list[str]) -> bool:
    """Whether a line is no part of a sentence, which may recur by chance."""
    is_numbered = line[0].isdigit() or line[-1].isdigit()
    is_short = len(line) < wrapping.FULL_IN_PRINT * max(map(len, page))
    return is_numbered or (
        is_short and not line[0].islower() and not line.endswith((".", "?", "!"))
    )
