"""Documents: the formats that are read whole, and give their prose a paragraph a line.

The readers of PDF and Markdown are slow to import, so each is imported when it is first needed.
"""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from foretype.text.decoding import detect_encoding
from foretype_builder.corpus import markup, packages, unread
from foretype_builder.corpus.errors import MAX_BYTES, MAX_MARKUP_BYTES, RefusedError, check_size
from foretype_builder.corpus.rtf import rtf_paragraphs


class Document(StrEnum):
    """The formats, by the names that people are shown."""

    WORD = "a Word document"
    OPEN_DOCUMENT = "an OpenDocument text"
    EPUB = "an EPUB book"
    PDF = "a PDF"
    RTF = "RTF"
    HTML = "HTML"
    MARKDOWN = "Markdown"


class Prose(NamedTuple):
    """A document's text, and its encoding if the format leaves that open."""

    text: str
    encoding: str | None = None
    is_encoding_guessed: bool = False


SUFFIXES = {
    **dict.fromkeys((".docx", ".docm", ".dotx"), Document.WORD),
    **dict.fromkeys((".odt", ".ott", ".fodt"), Document.OPEN_DOCUMENT),
    ".epub": Document.EPUB,
    ".pdf": Document.PDF,
    ".rtf": Document.RTF,
    **dict.fromkeys((".html", ".htm", ".xhtml"), Document.HTML),
    **dict.fromkeys((".md", ".markdown", ".rmd", ".qmd", ".mdx"), Document.MARKDOWN),
}

_ZIP = b"PK\x03\x04"
_SIGNATURES = {
    Document.PDF: rb"\s*%PDF-",
    Document.RTF: rb"(?:\xef\xbb\xbf)?\s*\{\\rtf",
    Document.EPUB: rb"(?s)PK\x03\x04.{26}mimetype.{0,40}application/epub",
    Document.OPEN_DOCUMENT: rb"(?s)PK\x03\x04.{26}mimetype.{0,99}opendocument\.text",
    Document.WORD: rb"(?s)PK\x03\x04.{0,9999}word/(?:_rels/)?document",
}
_PAGE = re.compile(
    r"(?is)\s*(?:<\?xml.{0,99}?>\s*)?(?:<!--.{0,999}?-->\s*)?"
    r"<(?:!doctype html|html|head|body|p|div|h[1-6]|article)(?:\s[^<>]*)?>"
)


def document_format(head: bytes, suffix: str) -> Document | None:
    """What kind of document a file is: by its first bytes or, failing that, by its name."""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head):
            return kind
    return SUFFIXES.get(suffix)


def is_page(sample: str) -> bool:
    """Whether text is a web page, whatever its file is called."""
    return bool(_PAGE.match(sample))


def extract_text(data: bytes, suffix: str) -> str:
    """The prose of a file whose name ends in ``suffix``, one of ``SUFFIXES``."""
    kind = document_format(data, suffix.lower())
    assert kind, suffix
    return read_document(data, kind).text


def read_document(data: bytes, kind: Document, encoding: str | None = None) -> Prose:
    """A document's prose. ``encoding`` overrides the one that is declared or detected."""
    check_size(len(data), MAX_BYTES)
    try:
        if kind in (Document.HTML, Document.MARKDOWN):
            return _marked_up(data, kind, encoding)
        return Prose(
            _as_lines(_rtf(data, encoding) if kind == Document.RTF else _packed(data, kind))
        )
    except packages.DAMAGE:
        raise RefusedError(
            f"It is damaged, protected by a password, or not {kind}.",
            "Open it in its own program, and save it again without a password.",
        ) from None


def _packed(data: bytes, kind: Document) -> Iterable[str]:
    if kind == Document.PDF:
        from foretype_builder.corpus.pdf import pdf_paragraphs

        return pdf_paragraphs(data)
    if kind == Document.OPEN_DOCUMENT and not data.startswith(_ZIP):
        check_size(len(data), MAX_MARKUP_BYTES)
        return packages.odt_paragraphs(packages.parse_xml(data))
    package = packages.Package(data)
    if kind == Document.OPEN_DOCUMENT:
        return packages.odt_paragraphs(package.tree("content.xml"))
    if kind == Document.WORD:
        return packages.docx_paragraphs(package)
    return packages.epub_paragraphs(package)


def _rtf(data: bytes, encoding: str | None) -> list[str]:
    """RTF names its own code pages, and may hold pictures as bytes."""
    source = data.decode(encoding or detect_encoding(data) or "latin-1", "replace")
    if "{\\rtf" not in source[:99]:
        raise ValueError("not RTF")
    return rtf_paragraphs(source.lstrip("\ufeff"))


def _marked_up(data: bytes, kind: Document, encoding: str | None) -> Prose:
    check_size(len(data), MAX_MARKUP_BYTES)
    is_guessed = False
    if encoding is None:
        charset = markup.declared_charset(data) if kind == Document.HTML else None
        encoding, is_guessed = markup.choose_encoding(data, charset)
    if encoding is None:
        raise unread.refuse_binary(data, "")
    source = data.decode(encoding, "replace").removeprefix("\ufeff")
    if kind == Document.MARKDOWN:
        from foretype_builder.corpus.markdown import markdown_paragraphs

        paragraphs = markdown_paragraphs(source)
    else:
        unread.check_prose(source, "", is_page=True)
        paragraphs = markup.html_paragraphs(source)
    return Prose(_as_lines(paragraphs), encoding, is_guessed)


def _as_lines(paragraphs: Iterable[str]) -> str:
    return "".join(f"{paragraph}\n" for paragraph in paragraphs)
