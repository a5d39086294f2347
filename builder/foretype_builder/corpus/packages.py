"""The prose of documents that are zip archives of XML: Word, OpenDocument and EPUB.

Footnotes, tables and text boxes count. Comments, tracked deletions, headers and footers do not.
"""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from lxml import etree

from foretype_builder.corpus import markup
from foretype_builder.corpus.errors import (
    MAX_BYTES,
    MAX_MARKUP_BYTES,
    RefusedError,
    check_marks,
    check_size,
)

# lxml raises a SyntaxError, and zipfile a RuntimeError for an encrypted member.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError),
    *(LookupError, RuntimeError, SyntaxError, ValueError),
)

# A text box is stored twice, the second time as a fallback for old versions of Word.
_WORD_LEFT_OUT = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}pPr", "{*}rt", "{*}oMath")
_WORD_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_WORD_NOTES = ("footnotes", "endnotes")

_ODT_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_ODT_LEFT_OUT = ("{*}tracked-changes", "{*}annotation", "{*}index-body", "{*}ruby-text")
_ODT_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}


class Package:
    """A zip archive whose parts are read within one allowance, so that it cannot be a bomb."""

    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.names = frozenset(self._archive.namelist())
        self._unpacked = 0
        check_size(sum(part.file_size for part in self._archive.infolist()), MAX_BYTES)

    def read(self, name: str) -> bytes:
        size = self._archive.getinfo(name).file_size
        self._unpacked += size
        check_size(self._unpacked, MAX_MARKUP_BYTES, "Its text")
        with self._archive.open(name) as part:
            return part.read(size)  # no more, even if the size that it states is false

    def tree(self, name: str) -> Any:
        return parse_xml(self.read(name))


def parse_xml(data: bytes) -> Any:
    """The root element. Entities are not expanded, and nothing is fetched."""
    check_marks(data.count(b"<"), markup.MAX_TAGS)
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)


def docx_paragraphs(package: Package) -> Iterator[str]:
    """The body, then the footnotes and the endnotes."""
    (main,) = _related(package, "", ("officeDocument",))
    for name in (main, *_related(package, main, _WORD_NOTES)):
        root = _without(package.tree(name), _WORD_LEFT_OUT)
        # The inner paragraphs come first, and are emptied, so that a text box counts once.
        texts = []
        for paragraph in reversed(list(root.iter("{*}p"))):
            texts.append("".join(map(_word_text, paragraph.iter("{*}*"))))
            paragraph.clear()
        yield from texts[::-1] if name == main else filter(None, map(str.strip, texts[::-1]))


def odt_paragraphs(root: Any) -> Iterator[str]:
    """The paragraphs under the root of content.xml, or of a flat OpenDocument file."""
    for body in _without(root, _ODT_LEFT_OUT).iterchildren("{*}body"):
        yield from map(_odt_text, body.iter(f"{_ODT_TEXT}p", f"{_ODT_TEXT}h"))


def epub_paragraphs(package: Package) -> Iterator[str]:
    """The chapters, in reading order."""
    index = package.tree("META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
    book = package.tree(index)
    items = {item.get("id"): item for item in book.iter("{*}item")}
    spine = (items[entry.get("idref")] for entry in book.iter("{*}itemref"))
    chapters = [
        _resolved(index, unquote(item.attrib["href"]))
        for item in spine
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    ]
    if "META-INF/encryption.xml" in package.names:  # which may cover only the fonts
        locked = package.tree("META-INF/encryption.xml").iter("{*}CipherReference")
        if {unquote(each.get("URI", "")) for each in locked} & {*chapters}:
            raise RefusedError("It is an EPUB book locked by DRM.", "Use a copy without DRM.")
    for name in dict.fromkeys(chapters):
        data = package.read(name)
        encoding, _ = markup.choose_encoding(data, markup.declared_charset(data))
        page = data.decode(encoding or "utf-8", "replace")
        yield from markup.html_paragraphs(page.removeprefix("\ufeff"))


def _related(package: Package, part: str, kinds: tuple[str, ...]) -> list[str]:
    """The parts of these kinds that an Office Open XML part refers to."""
    folder, name = posixpath.split(part)
    index = posixpath.join(folder, "_rels", f"{name}.rels")
    links = package.tree(index) if index in package.names else ()
    targets = {link.get("Type", "").rpartition("/")[2]: link.get("Target") for link in links}
    return [_resolved(part, targets[kind]) for kind in kinds if kind in targets]


def _resolved(part: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), link)).lstrip("/")


def _without(root: Any, tags: tuple[str, ...]) -> Any:
    etree.strip_elements(root, *tags, with_tail=False)
    return root


def _word_text(element: Any) -> str:
    name = element.tag.rpartition("}")[2]
    return element.text or "" if name == "t" else _WORD_CHARACTERS.get(name, "")


def _odt_text(element: Any) -> str:
    """An element's own text. The notes and frames inside it hold paragraphs of their own."""
    pieces = [(element.text or "").replace("\n", " ")]
    for child in element:
        name = str(child.tag).removeprefix(_ODT_TEXT)
        if name in _ODT_CHARACTERS:
            pieces.append(_ODT_CHARACTERS[name])
        elif name != child.tag and name != "note":
            pieces.append(_odt_text(child))
        pieces.append((child.tail or "").replace("\n", " "))
    return "".join(pieces)
