import io
import zipfile
import zlib

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from foretype.base.errors import ForetypeError
from foretype_builder.corpus.errors import MAX_MARKUP_BYTES
from foretype_builder.corpus.formats import extract_text


def package(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def test_docx_gives_paragraphs_tables_and_insertions_but_no_deletions():
    document = docx.Document()
    document.add_heading("Café notes")
    document.add_paragraph("The ferry ").add_run("leaves\tsoon.").bold = True
    document.add_table(1, 1).cell(0, 0).text = "In a cell"
    edited = document.add_paragraph("We are ")._p
    edited.append(parse_xml(f"<w:moveFrom {nsdecls('w')}><w:r><w:t>sad</w:t></w:r></w:moveFrom>"))
    edited.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>glad</w:t></w:r></w:ins>"))
    text = extract_text(saved(document), ".DOCX")
    assert text == "Café notes\nThe ferry leaves\tsoon.\nIn a cell\nWe are glad\n"


def test_docx_gives_footnotes_and_a_text_box_once():
    def part(body):
        return f"<w:part {nsdecls('w')} xmlns:mc='urn:mc'>{body}</w:part>"

    def links(kind, target):
        return f"<Relationships><Relationship Type='x/{kind}' Target='{target}'/></Relationships>"

    box = "<w:p><w:r><w:t>Boxed</w:t></w:r></w:p>"
    data = package(
        {
            "_rels/.rels": links("officeDocument", "/word/document2.xml"),
            "word/_rels/document2.xml.rels": links("footnotes", "footnotes.xml"),
            "word/document2.xml": part(
                f"<w:p><w:r><w:t>Body</w:t><mc:Choice>{box}</mc:Choice>"
                f"<mc:Fallback>{box}</mc:Fallback><w:instrText>PAGE</w:instrText></w:r></w:p>"
            ),
            "word/footnotes.xml": part("<w:p/><w:p><w:r><w:t> A note.</w:t></w:r></w:p>"),
        }
    )
    assert extract_text(data, ".docx") == "Body\nBoxed\nA note.\n"


ODT = """<d xmlns:o="urn:office" xmlns:t="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><o:body>
<t:tracked-changes><t:p>Deleted</t:p></t:tracked-changes><t:h>Café notes</t:h>
<t:p>The <t:span>ferry</t:span><t:note><t:note-citation>1</t:note-citation><t:note-body>
<t:p>The blue one.</t:p></t:note-body></t:note><t:tab/>leaves<o:annotation><t:p>Check</t:p>
</o:annotation><t:s/>soon.</t:p></o:body></d>"""


def test_odt_gives_notes_their_own_line_and_leaves_out_comments():
    expected = "Café notes\nThe ferry\tleaves soon.\nThe blue one.\n"
    assert extract_text(package({"content.xml": ODT}), ".odt") == expected
    assert extract_text(ODT.encode(), ".fodt") == expected


BOOK = {
    "META-INF/container.xml": '<c><rootfile full-path="OPS/book.opf"/></c>',
    "OPS/book.opf": """<package xmlns="urn:opf">
        <item id="n" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
        <item id="b" href="a.xhtml" media-type="application/xhtml+xml"/>
        <item id="a" href="text/ch%201.xhtml" media-type="application/xhtml+xml"/>
        <itemref idref="n"/><itemref idref="a"/><itemref idref="b"/></package>""",
    "OPS/nav.xhtml": "<p>Contents</p>",
    "OPS/text/ch 1.xhtml": "<html><head><title/></head><body><p>Cells<sup><a>1</a></sup> divide"
    '<span epub:type="pagebreak">12</span>.</p></body></html>',
    "OPS/a.xhtml": "<p>The café’s end.</p>",
}


def test_epub_gives_its_chapters_in_reading_order():
    assert extract_text(package(BOOK), ".epub") == "Cells divide.\nThe café’s end.\n"


def test_a_locked_epub_is_refused():
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="OPS/a.xhtml"/></e>'}
    with pytest.raises(ForetypeError, match="DRM"):
        extract_text(package(BOOK | lock), ".epub")


def pdf(*pages):
    """A PDF with these lines on each page. PDFium does without its table of offsets."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    parts = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for lines in pages:
        drawing = "BT /F 10 Tf 14 TL 50 750 Td " + " ".join(f"({x})'" for x in lines) + " ET"
        parts += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(parts) + 2} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{part}\nendobj\n" for number, part in enumerate(parts, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def test_pdf_gives_paragraphs_without_running_heads_or_broken_words():
    first = ["Cell Biology", "Membranes", "Every living cell is wrapped in a thin and well-"]
    first += [
        "known layer, which keeps the water of the cyto-",
        "plasm apart from all that is outside of the",
        "1",
    ]
    second = ["Cell Biology", "cell itself.", "Proteins cross it.", "2"]
    assert extract_text(pdf(first, second), ".pdf").splitlines() == [
        "Membranes",
        "Every living cell is wrapped in a thin and well-known layer, which keeps the water of the "
        "cytoplasm apart from all that is outside of the cell itself.",
        "Proteins cross it.",
    ]


def test_a_page_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(ForetypeError, match="limit of 20 MB"):
        extract_text(b"%PDF-1.4 1 0 obj<<>>stream\n" + zlib.compress(bytes(21_000_000)), ".pdf")


def test_a_deeply_nested_page_is_refused_or_read_whole_but_not_cut_short():
    try:
        text = extract_text(b"<div>a" * 5000, ".html")
    except ForetypeError as refusal:
        assert "nested too deeply" in str(refusal)
    else:  # an older libxml2, as on Windows, has no limit
        assert text.count("a") == 5000


def test_a_scan_is_refused():
    with pytest.raises(ForetypeError, match="OCR"):
        extract_text(pdf([], []), ".pdf")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"\pard\ql The caf\'e9 won\rquote t open.\par", ["The café won’t open."]),
        (r"\ansicpg1251 \'c4\'e0\par \u1053?\u1077?\u1090?", ["Да", "Нет"]),
        (r"I am {\deleted sad}{\v hidden}glad \u-10179?\u-8704?", ["I am glad 😀"]),
        (r'See {\field{\*\fldinst{HYPERLINK "http://x.org"}}{\fldrslt{\ul this}}}.', ["See this."]),
        (r"\trowd\cellx100 One\cell Two\cell\row C:\\v", ["One", "Two", "C:\\v"]),
        ("{\\pict " + "ab01" * 500 + "}After", ["After"]),
    ],
    ids=range(6),
)
def test_rtf_gives_its_prose_whatever_the_file_is_called(read, body, expected):
    assert read("letter.doc", r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}" + body + "}") == expected


@pytest.mark.parametrize(
    ("declared", "saved_as", "text"),
    [
        ("windows-1250", "cp1250", "Świeży chleb"),
        ("ISO-8859-2", "iso8859-2", "Świeży chleb"),
        ("iso-8859-5", "iso8859-5", "Привет"),
        ("iso-8859-1", "cp1252", "It’s a café"),
        ("iso-8859-1", "utf-8", "It’s a café"),
        ("no-such", "utf-8", "It’s a café"),
    ],
)
def test_a_page_is_read_by_its_charset(read, declared, saved_as, text):
    page = f'<html><meta http-equiv="Content-Type" content="text/html; charset={declared}">{text}'
    assert read("a.html", page.encode(saved_as)) == read("a.txt", page.encode(saved_as)) == [text]


def test_a_named_encoding_overrides_a_pages_own(read):
    page = '<meta charset="windows-1250">Привет'.encode("koi8-r")
    assert read("a.html", page, encoding="koi8-r") == ["Привет"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_html_gives_the_prose(encoding):
    page = (
        '<?xml version="1.0" encoding="utf-8"?><html><head><title>No</title></head><body>'
        "<nav>Home</nav><p>The café <b>op</b>ens\r\n at nine &amp; shuts<!-- no --> late.</p>"
        "<script>no()</script><ul><li>Tea<li>Coffee</ul>One<br>two</body></html>"
    )
    text = extract_text(page.encode(encoding), ".html")
    assert text == "The café opens at nine & shuts late.\nTea\nCoffee\nOne\ntwo\n"


def test_markdown_loses_its_markup_code_and_front_matter():
    source = (
        "---\ntitle: No\n---\n# Notes\n\nSee *the* [old\nmap](http://x.org).\n\n```\nno()\n```\n"
    )
    assert extract_text(source.encode(), ".md") == "Notes\nSee the old map.\n"


@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_empty_markup_has_no_text(suffix):
    assert extract_text(b"", suffix) == ""


@pytest.mark.parametrize("suffix", [".docx", ".odt", ".epub", ".pdf", ".rtf"])
@pytest.mark.parametrize("data", [b"", b"plain text", package({"content.xml": "<a>"})], ids=len)
def test_a_damaged_document_is_refused(data, suffix):
    with pytest.raises(ForetypeError, match="damaged"):
        extract_text(data, suffix)


def test_a_package_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(ForetypeError, match="limit of 50 MB"):
        extract_text(package({"content.xml": bytes(MAX_MARKUP_BYTES + 1)}), ".odt")


@pytest.mark.parametrize(("suffix", "mark"), [(".html", b"<p>"), (".md", b"*a*")])
def test_markup_too_dense_to_parse_is_refused(suffix, mark):
    with pytest.raises(ForetypeError, match="pieces of markup"):
        extract_text(mark * 2_000_001, suffix)
