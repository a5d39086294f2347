"""Writes the same paragraphs in each format that the builder reads."""

import csv
import io
import json
import textwrap
import zipfile
from collections import Counter
from collections.abc import Callable, Sequence
from html import escape
from itertools import pairwise

Paragraphs = Sequence[str]

_PAGE_LINES = 50
_CHAPTER_PARAGRAPHS = 200


def _each(template: str, quote: Callable[[str], str] = str) -> Callable[[Paragraphs], str]:
    return lambda paragraphs: "".join(template.format(quote(each)) for each in paragraphs)


def _wrapped(paragraph: str) -> str:
    return textwrap.fill(paragraph, 72, break_on_hyphens=False)


def _table(paragraphs: Paragraphs) -> str:
    table = io.StringIO()
    csv.writer(table).writerows([("id", "text"), *enumerate(paragraphs)])
    return table.getvalue()


def _count_list(paragraphs: Paragraphs) -> str:
    counts = Counter(pairwise(word for each in paragraphs for word in each.split()))
    rows = (f"{' '.join(words)}\t{count}\n" for words, count in counts.most_common())
    return "ngram\tcount\n" + "".join(row.replace('"', "'") for row in rows)


def _rtf(paragraphs: Paragraphs) -> str:
    def quote(text: str) -> str:
        return "".join(c if c.isascii() and c not in "\\{}" else rf"\u{ord(c)}?" for c in text)

    return r"{\rtf1\ansi " + _each("{}\\par\n", quote)(paragraphs) + "}"


def _docx(paragraphs: Paragraphs) -> bytes:
    body = _each("<w:p><w:r><w:t>{}</w:t></w:r></w:p>", escape)(paragraphs)
    link = "<Relationship Type='x/officeDocument' Target='word/document.xml'/>"
    document = f"<w:document xmlns:w='urn:w'>{body}</w:document>"
    return _zip({"_rels/.rels": f"<r>{link}</r>", "word/document.xml": document})


def _odt(paragraphs: Paragraphs) -> bytes:
    body = _each("<p>{}</p>", escape)(paragraphs)
    namespace = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"
    return _zip({"content.xml": f"<d xmlns='{namespace}'><body>{body}</body></d>"})


def _epub(paragraphs: Paragraphs) -> bytes:
    chapters = {
        f"{start}.xhtml": _each("<p>{}</p>", escape)(paragraphs[start:][:_CHAPTER_PARAGRAPHS])
        for start in range(0, len(paragraphs), _CHAPTER_PARAGRAPHS)
    }
    item = "<item id='{0}' href='{0}' media-type='text/html'/><itemref idref='{0}'/>"
    index = {
        "META-INF/container.xml": "<c><rootfile full-path='book.opf'/></c>",
        "book.opf": f"<package>{_each(item)(list(chapters))}</package>",
    }
    return _zip(index | chapters)


def _pdf(paragraphs: Paragraphs) -> bytes:
    """PDFium does without the table of offsets."""
    quotes = str.maketrans({mark: f"\\{mark}" for mark in "\\()"})
    lines = "\n".join(map(_wrapped, paragraphs)).translate(quotes).split("\n")
    pages = [lines[start : start + _PAGE_LINES] for start in range(0, len(lines), _PAGE_LINES)]
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    parts = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        drawing = "BT /F 10 Tf 14 TL 50 750 Td " + _each("({})' ")(page) + "ET"
        parts += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(parts) + 2} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>",
            f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{part}\nendobj\n" for number, part in enumerate(parts, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("cp1252", "replace")


def _zip(parts: dict[str, str]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


_MAIL = (
    "From sam@example.org Mon Jan  5 09:00:00 2026\nFrom: sam@example.org\nSubject: News\n"
    "Content-Type: text/plain; charset=utf-8\n\n{}\n\n"
)

# A format's name, the ending of its files, and what writes one.
FORMATS: list[tuple[str, str, Callable[[Paragraphs], str | bytes]]] = [
    ("Plain text", ".txt", _each("{}\n")),
    ("Wrapped text", ".txt", _each("{}\n\n", _wrapped)),
    ("CSV", ".csv", _table),
    ("JSON Lines", ".jsonl", _each('{{"text": {}}}\n', json.dumps)),
    ("Count list", ".tsv", _count_list),
    ("Mailbox", ".mbox", _each(_MAIL, _wrapped)),
    ("WhatsApp", ".txt", _each("05/01/2026, 09:00 - Sam: {}\n")),
    ("Subtitles", ".srt", _each("1\n00:00:01,000 --> 00:00:02,000\n{}\n\n", _wrapped)),
    ("HTML", ".html", _each("<p>{}</p>\n", escape)),
    ("Markdown", ".md", _each("{}\n\n")),
    ("RTF", ".rtf", _rtf),
    ("Word", ".docx", _docx),
    ("OpenDocument", ".odt", _odt),
    ("EPUB", ".epub", _epub),
    ("PDF", ".pdf", _pdf),
]
