"""The prose inside word-processor files, web pages and Markdown, a paragraph a line.

Only what a reader would call the text is kept: no code, markup, comments or tracked deletions.
Each library is imported when its format is first met, so that plain text pays for none of them.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from foretype.errors import ForetypeError
from foretype.text.decoding import detect_encoding

if TYPE_CHECKING:
    import odfdo

SUFFIXES = (".docx", ".odt", ".html", ".htm", ".md")

MEGABYTE = 1_000_000
MAX_BYTES = 300 * MEGABYTE  # packed or unpacked, pictures included
MAX_MARKUP_BYTES = 50 * MEGABYTE  # a parsed tree takes ten to twenty times as much memory

_HTML_NOT_PROSE = ("head", "script", "style", "template", "noscript", "nav", "pre", "svg", "math")
_HTML_BLOCKS = (
    *("p", "div", "br", "hr", "li", "dt", "dd", "td", "th", "caption", "blockquote", "address"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "article", "section", "aside", "header", "footer"),
    *("main", "figcaption", "summary", "option", "ul", "ol", "table"),
)
_PARAGRAPH_MARK = "\u2029"

# A text box is stored twice, the second time as a fallback for old versions of Word.
_DOCX_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
_DOCX_NOT_OWN_TEXT = ("}del", "}moveFrom", "}p")

_ODT_PARAGRAPHS = (
    "descendant::*[self::text:p or self::text:h]"
    "[not(ancestor::text:tracked-changes or ancestor::office:annotation)]"
)
_ODT_WHITE_SPACE = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}


def extract_text(data: bytes, suffix: str, code_page: str = "cp1252") -> str:
    """The text of a file whose name ends in ``suffix``, one of ``SUFFIXES``."""
    suffix = suffix.lower()
    if suffix in (".docx", ".odt"):
        paragraphs = _package_paragraphs(data, suffix)
    else:
        markup = _decoded(data, code_page)
        paragraphs = _html_paragraphs(_markdown_as_html(markup) if suffix == ".md" else markup)
    return "".join(f"{paragraph}\n" for paragraph in paragraphs)


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    """Refuse a file that is too large. Callers ask before they read one into memory."""
    if size > limit:
        raise ForetypeError(f"It is larger than the limit of {limit // MEGABYTE} MB. Split it.")


def _package_paragraphs(data: bytes, suffix: str) -> list[str]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            parts = package.infolist()
        check_size(sum(part.file_size for part in parts))
        check_size(
            sum(part.file_size for part in parts if part.filename.endswith(".xml")),
            MAX_MARKUP_BYTES,
        )
        return list(_docx_paragraphs(data) if suffix == ".docx" else _odt_paragraphs(data))
    # lxml raises a SyntaxError, and zipfile a RuntimeError for an encrypted member.
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, OSError),
        *(AttributeError, LookupError, RuntimeError, SyntaxError, ValueError),
    ):
        raise ForetypeError(
            f"It is damaged, protected by a password, or not a {suffix} file."
        ) from None


def _docx_paragraphs(data: bytes) -> Iterator[str]:
    import docx
    from docx.oxml.ns import qn

    # Paragraph.text would miss tracked insertions, form fields and tables, so the runs are read.
    for paragraph in docx.Document(io.BytesIO(data)).element.body.xpath(_DOCX_PARAGRAPHS):
        yield "".join(
            run.text
            for run in paragraph.iter(qn("w:r"))
            if paragraph
            is next(
                outer for outer in run.iterancestors() if outer.tag.endswith(_DOCX_NOT_OWN_TEXT)
            )
        )


def _odt_paragraphs(data: bytes) -> Iterator[str]:
    import odfdo

    return map(_odt_text, odfdo.Document(io.BytesIO(data)).body.get_elements(_ODT_PARAGRAPHS))


def _odt_text(element: "odfdo.Element") -> str:
    """An element's own text. The notes and frames inside it hold paragraphs of their own."""
    pieces = [element.text]
    for child in element.children:
        if child.tag in _ODT_WHITE_SPACE:
            pieces.append(_ODT_WHITE_SPACE[child.tag])
        elif child.tag.startswith("text:") and child.tag != "text:note":
            pieces.append(_odt_text(child))
        pieces.append(child.tail or "")
    return "".join(pieces)


def _decoded(data: bytes, code_page: str) -> str:
    check_size(len(data), MAX_MARKUP_BYTES)
    encoding = detect_encoding(data)
    if encoding is None:
        raise ForetypeError(f"It is not text in UTF-8, UTF-16 or {code_page}. Save it as UTF-8.")
    return data.decode(encoding, errors="replace").removeprefix("\ufeff")


def _markdown_as_html(markdown: str) -> str:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin)
    return str(parser.render(markdown))


def _html_paragraphs(markup: str) -> list[str]:
    from lxml import etree

    # As bytes, because lxml refuses a string that declares an encoding, as XHTML does.
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = etree.fromstring(markup.encode(), parser)
    if page is None:
        return []
    etree.strip_elements(page, *_HTML_NOT_PROSE, with_tail=False)
    pieces = []
    for event, element in etree.iterwalk(page, events=("start", "end")):
        if element.tag in _HTML_BLOCKS:
            pieces.append(_PARAGRAPH_MARK)
        pieces.append((element.text if event == "start" else element.tail) or "")
    blocks = (" ".join(block.split()) for block in "".join(pieces).split(_PARAGRAPH_MARK))
    return [block for block in blocks if block]
