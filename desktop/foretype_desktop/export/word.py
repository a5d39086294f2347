"""Writes a text as a Word document."""

from datetime import UTC, datetime
from io import BytesIO

import docx
from docx.document import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt
from PySide6.QtGui import QPageSize

from foretype_desktop.export.markup import DEEPEST, Paragraph, paragraphs
from foretype_desktop.export.style import HEADING_SIZES, LIST_INDENT, Report, Style

_USUAL_FONT = "Arial"  # the system's own font may be missing where the file is opened
_MARGIN = Mm(25)
_REPORT_EVERY = 500  # lines


def word_file(text: str, title: str, style: Style, report: Report) -> bytes:
    """The bytes of a ``.docx`` file."""
    document = docx.Document()
    _describe(document, title)
    _set_page(document, style)
    _set_styles(document, style)
    lists, lines = _Lists(document, style), text.count("\n") + 1
    end = document.add_paragraph()  # adding before a paragraph takes no search for the end
    for number, paragraph in enumerate(paragraphs(text)):
        written = end.insert_paragraph_before()
        if paragraph.heading:
            written._p.style = f"Heading{paragraph.heading}"
        elif paragraph.item:
            written._p.style = "ListBullet" if paragraph.item.number is None else "ListNumber"
            numbering = written._p.get_or_add_pPr().get_or_add_numPr()  # type: ignore[attr-defined]
            numbering.get_or_add_ilvl().val = paragraph.depth
            numbering.get_or_add_numId().val = lists.id_for(paragraph)
        for run in paragraph.runs:
            piece = written.add_run(run.text)
            if run.bold:
                piece.bold = True
            if run.italic:
                piece.italic = True
        if number % _REPORT_EVERY == 0:
            report(number / lines)
    document.element.body.remove(end._p)
    data = BytesIO()
    document.save(data)
    return data.getvalue()


def _describe(document: Document, title: str) -> None:
    """Replace what the library's template says of itself, and drop its picture of a first page."""
    properties = document.core_properties
    properties.title = "".join(filter(str.isprintable, title))
    properties.author = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    parts = document.part.package.rels
    for key in [key for key, part in parts.items() if part.reltype.endswith("/thumbnail")]:
        del parts[key]


def _set_page(document: Document, style: Style) -> None:
    page, paper = document.sections[0], style.paper.size(QPageSize.Unit.Millimeter)
    page.page_width, page.page_height = Mm(paper.width()), Mm(paper.height())
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN


def _set_styles(document: Document, style: Style) -> None:
    """One font, in black. Paragraphs get no space between them, as the text has its empty lines."""
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = style.font or _USUAL_FONT, Pt(style.size)
    normal.paragraph_format.line_spacing = style.line_spacing / 100
    normal.paragraph_format.space_after = Pt(0)
    for language in document.styles.element.xpath("w:docDefaults//w:lang"):
        language.set(qn("w:val"), style.language)
    for level, share in enumerate(HEADING_SIZES, 1):
        heading = document.styles[f"Heading {level}"]
        heading.element.remove(heading.element.rPr)  # the template's own font and colour
        heading.font.size, heading.font.bold = Pt(round(share * style.size)), True
        heading.paragraph_format.space_before = Pt(0)


class _Lists:
    """Word numbers items itself. A new list starts wherever its number would not be as typed."""

    def __init__(self, document: Document, style: Style) -> None:
        self._numbering = document.part.numbering_part.element
        self._indent = Pt(LIST_INDENT * style.size).twips
        self._last_id = max(map(int, self._numbering.xpath("*/@w:abstractNumId | */@w:numId")))
        self._definitions: dict[str, int] = {}  # by the bullet, or the sign behind the number
        self._open: dict[int, tuple[str, int]] = {}  # by depth: the next marker, and its list

    def id_for(self, paragraph: Paragraph) -> int:
        """The list that an item belongs to. Items must be given in their order."""
        item, depth = paragraph.item, paragraph.depth
        assert item is not None
        expected, list_id = self._open.get(depth, ("", 0))
        if item.marker != expected:
            list_id = self._start_list(paragraph.marker[-1], depth, item.number or 0)
        self._open = {outer: each for outer, each in self._open.items() if outer < depth}
        self._open[depth] = item.next_marker, list_id
        return list_id

    def _start_list(self, sign: str, depth: int, first: int) -> int:
        if sign not in self._definitions:
            self._definitions[sign] = self._define(sign)
        self._last_id += 1
        self._numbering.append(
            parse_xml(
                f'<w:num {nsdecls("w")} w:numId="{self._last_id}">'
                f'<w:abstractNumId w:val="{self._definitions[sign]}"/>'
                f'<w:lvlOverride w:ilvl="{depth}"><w:startOverride w:val="{first}"/>'
                "</w:lvlOverride></w:num>"
            )
        )
        return self._last_id

    def _define(self, sign: str) -> int:
        levels = []
        for depth in range(DEEPEST + 1):
            kind, label = ("decimal", f"%{depth + 1}{sign}") if sign in ".)" else ("bullet", sign)
            levels.append(
                f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
                f'<w:lvlText w:val="{label}"/><w:lvlJc w:val="left"/><w:pPr>'
                f'<w:ind w:left="{(depth + 1) * self._indent}" w:hanging="{self._indent}"/>'
                "</w:pPr></w:lvl>"
            )
        self._last_id += 1
        head = f'<w:abstractNum {nsdecls("w")} w:abstractNumId="{self._last_id}">'
        definition = parse_xml(f"{head}{''.join(levels)}</w:abstractNum>")
        self._numbering.num_lst[0].addprevious(definition)  # definitions come before all lists
        return self._last_id
