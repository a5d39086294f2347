"""The prose of web pages and Markdown: no code, scripts, menus or comments."""

import codecs
import re
from contextlib import suppress
from itertools import islice
from typing import Any

from foretype.text.decoding import detect_encoding
from foretype_builder.corpus.errors import RefusedError, check_marks

MAX_TAGS = 2_000_000
MAX_MARKDOWN_MARKS = 500_000  # line breaks and marks, each of which costs up to 3 KB

_NOT_PROSE = ("head", "script", "style", "template", "noscript", "nav", "pre", "svg", "math", "rt")
_BLOCKS = frozenset(
    (
        *("p", "div", "br", "hr", "li", "dt", "dd", "td", "th", "caption", "blockquote", "address"),
        *("h1", "h2", "h3", "h4", "h5", "h6", "article", "section", "aside", "header", "footer"),
        *("main", "figcaption", "summary", "option", "ul", "ol", "table", "button", "label"),
    )
)
_PARAGRAPH_MARK = "\u2029"
_NOTE_NUMBER = re.compile(r"[\d\s\[\],*†‡↩\ufe0e–-]*")
_PAGE_NUMBERS = "//*[@role = 'doc-pagebreak' or @*[name() = 'epub:type'] = 'pagebreak']"
# XHTML may close these at once. To an HTML parser, the rest of the page would be inside them.
_EMPTY_RAW_ELEMENT = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]{0,999}/>")
_DECLARATION = re.compile(
    rb"""(?i)<(?:meta\b[^<>]{0,200}?charset|\?xml\b[^<>]{0,50}?encoding)\s*=\s*["']?([\w.:-]+)"""
)
# As browsers do, take Latin-1 for Windows-1252, and disbelieve "UTF-16" that is written in ASCII.
_MEANT = {"iso8859-1": "cp1252", "ascii": None, "utf-16": None, "utf-8": None, "gb2312": "gb18030"}


def page_encoding(data: bytes) -> str | None:
    """A web page's encoding: the one it declares, unless it was since saved as Unicode."""
    declared = _DECLARATION.search(data, 0, 1 << 16)
    return labelled_encoding(data, declared and declared[1].decode())


def labelled_encoding(data: bytes, label: str | None) -> str | None:
    """The codec for ``data`` whose page or mail header says that it is in ``label``."""
    detected = detect_encoding(data)
    if label and not (detected or "").startswith("utf"):
        with suppress(LookupError, ValueError):
            "".encode(label)  # which only a text encoding can do
            name = codecs.lookup(label).name
            return _MEANT.get(name, name) or detected
    return detected


def html_paragraphs(markup: str, left_out: str | None = None) -> list[str]:
    """The paragraphs of a page, less the elements that the XPath ``left_out`` finds."""
    from lxml import etree

    check_marks(markup.count("<"), MAX_TAGS)
    # As bytes, because lxml refuses a string that declares an encoding, as XHTML does.
    parser: Any = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page: Any = etree.fromstring(
        _EMPTY_RAW_ELEMENT.sub("", markup).encode(errors="replace"), parser
    )
    if any("depth" in entry.message for entry in parser.error_log):  # the rest was dropped
        raise RefusedError("Its tags are nested too deeply.", "Save it as plain text.")
    if page is None:
        return []
    unwanted = list(filter(_is_note_mark, page.iter("sup", "a")))
    for path in filter(None, (left_out, "pagebreak" in markup and _PAGE_NUMBERS)):
        unwanted += page.xpath(path)
    for element in unwanted:
        element.tag = _NOT_PROSE[0]
    etree.strip_elements(page, *_NOT_PROSE, with_tail=False)
    pieces = []
    for event, element in etree.iterwalk(page, events=("start", "end")):
        if element.tag in _BLOCKS:
            pieces.append(_PARAGRAPH_MARK)
        pieces.append((element.text if event == "start" else element.tail) or "")
    blocks = (" ".join(block.split()) for block in "".join(pieces).split(_PARAGRAPH_MARK))
    return [block for block in blocks if block]


def markdown_paragraphs(markdown: str) -> list[str]:
    """The paragraphs of a Markdown file, less its front matter."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin

    check_marks(sum(map(markdown.count, "\n\r*_[<>|`~&\\")), MAX_MARKDOWN_MARKS)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    page = parser.use(front_matter_plugin).use(footnote_plugin).render(markdown)
    return html_paragraphs(page)


def _is_note_mark(element: Any) -> bool:
    """Whether it is a footnote's number, which would stick to its word, or the link back."""
    is_mark = element.tag == "sup" or "#" in element.get("href", "")
    pieces = islice(element.itertext(), 9)
    return is_mark and all(map(_NOTE_NUMBER.fullmatch, pieces))
