"""The prose of web pages, without code, scripts, menus or comments; and stray HTML in text."""

import codecs
import html
import re
from contextlib import suppress
from html.entities import html5
from itertools import islice
from typing import Any

from lxml import etree

from foretype.text.decoding import detect_encoding, is_guess
from foretype_builder.corpus.errors import RefusedError, check_marks

MAX_TAGS = 2_000_000

_NOT_PROSE = ("head", "script", "style", "template", "noscript", "nav", "pre", "svg", "math", "rt")
_BLOCKS = frozenset(
    (
        *("p", "div", "br", "hr", "li", "dt", "dd", "td", "th", "caption", "blockquote", "address"),
        *("h1", "h2", "h3", "h4", "h5", "h6", "article", "section", "aside", "header", "footer"),
        *("main", "figcaption", "summary", "option", "ul", "ol", "table", "button", "label"),
    )
)
_STRAY_TAG = re.compile(
    r"</?((?i:br|p|div|hr|li|ul|ol|h[1-6]|blockquote|a|b|i|u|em|strong|span|font|img|sup|sub))"
    r"(?:\s+[\w-]+=[^<>\n]{0,999})?\s?/?>"
)
_ENTITY = re.compile(r"&(?:amp;)*(\w{2,10};|#\d{1,7};|#[xX][\da-fA-F]{1,6};)")  # even "&amp;lt;"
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


def declared_charset(page: bytes) -> str | None:
    """The charset that a web page says it is in."""
    declared = _DECLARATION.search(page, 0, 1 << 16)
    return declared[1].decode() if declared else None


def choose_encoding(data: bytes, charset: str | None) -> tuple[str | None, bool]:
    """The codec for ``data``, and whether it is a guess. The codec is None if it is not text.

    ``charset`` is what a page or a mail declares. It holds unless the data is plainly Unicode.
    """
    detected = detect_encoding(data)
    if charset and is_guess(data):
        with suppress(LookupError, ValueError):
            "".encode(charset)  # which only a text encoding can do
            name = codecs.lookup(charset).name
            if codec := _MEANT.get(name, name):
                return codec, False
    return detected, is_guess(data)


def html_paragraphs(markup: str, left_out: str | None = None) -> list[str]:
    """The paragraphs of a page, less the elements that the XPath ``left_out`` finds."""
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


def without_html(text: str) -> str:
    """Plain text without the tags and entities that were copied with it from a web page."""
    text = _ENTITY.sub(_character, text)
    return _STRAY_TAG.sub(lambda tag: "\n" if tag[1].lower() in _BLOCKS else "", text)


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(f"&{name}") if name.startswith("#") else html5.get(name, entity[0])


def _is_note_mark(element: Any) -> bool:
    """Whether it is a footnote's number, which would stick to its word, or the link back."""
    is_mark = element.tag == "sup" or "#" in element.get("href", "")
    pieces = islice(element.itertext(), 9)
    return is_mark and all(map(_NOTE_NUMBER.fullmatch, pieces))
