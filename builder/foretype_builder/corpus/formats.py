"""Documents: the formats that are read whole, and give their prose a paragraph a line.

Each library is imported when its format is first met, so that plain text pays for none of them.
"""

import re
from collections.abc import Iterable
from enum import StrEnum

from foretype.text.decoding import detect_encoding
from foretype_builder.corpus import markup, packages, unread
from foretype_builder.corpus.errors import MAX_BYTES, MAX_MARKUP_BYTES, RefusedError, check_size
from foretype_builder.corpus.pdf import pdf_paragraphs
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


SUFFIXES = {
    **dict.fromkeys((".docx", ".docm", ".dotx"), Document.WORD),
    **dict.fromkeys((".odt", ".ott", ".fodt"), Document.OPEN_DOCUMENT),
    ".epub": Document.EPUB,
    ".pdf": Document.PDF,
    ".rtf": Document.RTF,
    **dict.fromkeys((".html", ".htm", ".xhtml"), Document.HTML),
    **dict.fromkeys((".md", ".markdown"), Document.MARKDOWN),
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
    return read_document(data, kind)[0]


def read_document(
    data: bytes, kind: Document, encoding: str | None = None
) -> tuple[str, str | None]:
    """A document's prose, and the encoding that it was read in, if its format leaves that open."""
    check_size(len(data), MAX_BYTES)
    paragraphs: Iterable[str]
    try:
        if kind in (Document.HTML, Document.MARKDOWN, Document.RTF):
            paragraphs, encoding = _marked_up(data, kind, encoding)
        else:
            paragraphs, encoding = _packed(data, kind), None
        return "".join(f"{paragraph}\n" for paragraph in paragraphs), encoding
    except packages.DAMAGE:
        raise RefusedError(
            f"It is damaged, protected by a password, or not {kind}.",
            "Open it in its own program, and save it again without a password.",
        ) from None


def _packed(data: bytes, kind: Document) -> Iterable[str]:
    if kind == Document.PDF:
        return pdf_paragraphs(data)
    if kind == Document.OPEN_DOCUMENT and not data.startswith(_ZIP):
        check_size(len(data), MAX_MARKUP_BYTES)
        return packages.odt_paragraphs(packages.parse_xml(data))
    package = packages.Package(data)
    if kind == Document.OPEN_DOCUMENT:
        return packages.odt_paragraphs(package.tree("content.xml"))
    return (packages.docx_paragraphs if kind == Document.WORD else packages.epub_paragraphs)(
        package
    )


def _marked_up(data: bytes, kind: Document, encoding: str | None) -> tuple[list[str], str | None]:
    if kind == Document.RTF:  # it names its own code pages, and may hold pictures as bytes
        source = data.decode(encoding or detect_encoding(data) or "latin-1", "replace")
        if "{\\rtf" not in source[:99]:
            raise ValueError(kind)
        return rtf_paragraphs(source.lstrip("\ufeff")), None
    check_size(len(data), MAX_MARKUP_BYTES)
    encoding = encoding or (markup.page_encoding if kind == Document.HTML else detect_encoding)(
        data
    )
    if encoding is None:
        raise unread.refuse_binary(data, "")
    source = data.decode(encoding, "replace").removeprefix("\ufeff")
    if kind == Document.MARKDOWN:
        return markup.markdown_paragraphs(source), encoding
    unread.check_prose(source, "", is_page=True)
    return markup.html_paragraphs(source), encoding
