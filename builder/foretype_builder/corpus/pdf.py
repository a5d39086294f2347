"""The text of a PDF, by way of PDFium, put back into paragraphs."""

import re
import unicodedata
from collections import Counter
from contextlib import closing

from foretype_builder.corpus import wrapping
from foretype_builder.corpus.errors import MAX_MARKUP_BYTES, RefusedError, check_size

MAX_PAGES = 20_000
MARGIN_LINES = 2  # at the top and at the foot of a page: where running heads and numbers are
LEAST_LETTER_SHARE = 0.3  # below it, the fonts do not say which letters they draw

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BROKEN_WORD = re.compile("[\x02\ufffe](?:\r\n)?")  # PDFium's marks for a hyphen that ends a line
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?\d+(?: ?(?:of|/) ?\d+)?\W*")


def pdf_paragraphs(data: bytes) -> list[str]:
    """The paragraphs, without page numbers and running heads, and with broken words mended."""
    pages = [_lines(text) for text in _page_texts(data)]
    in_margins = Counter(form for page in pages for form in set(map(_form, _margins(page))))
    least = 2 if len(pages) < 5 else 3
    bodies = []
    for page in pages:
        furniture = {
            line
            for line in _margins(page)
            if _PAGE_NUMBER.fullmatch(line)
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
    import pypdfium2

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


def _lines(text: str) -> list[str]:
    text = _LIGATURE.sub(lambda letters: unicodedata.normalize("NFKC", letters[0]), text)
    return list(filter(None, map(str.strip, _BROKEN_WORD.sub("-\n", text).splitlines())))


def _margins(page: list[str]) -> list[str]:
    return page[:MARGIN_LINES] + page[-MARGIN_LINES:]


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
