import io
import zipfile

import docx
import odfdo
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from foretype.errors import ForetypeError
from foretype_builder.corpus import formats
from foretype_builder.corpus.formats import extract_text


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


def test_odt_gives_notes_their_own_line_and_leaves_out_comments():
    document = odfdo.Document("text")
    document.body.clear()
    paragraph = odfdo.Paragraph("The ferry\tleaves soon.")
    document.body.extend([odfdo.Header(1, "Café notes"), paragraph, odfdo.List(["One item"])])
    paragraph.insert_note(after="ferry", note_id="n", citation="1", body="The blue one.")
    paragraph.insert_annotation(after="leaves", body="Check this", creator="Ann")
    text = extract_text(saved(document), ".odt")
    assert text == "Café notes\nThe ferry\tleaves soon.\nThe blue one.\nOne item\n"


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


def package(**parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(f"{name}.xml", content)
    return stream.getvalue()


@pytest.mark.parametrize("suffix", [".docx", ".odt"])
@pytest.mark.parametrize("data", [b"", b"plain text", package(content="<a>")], ids=len)
def test_a_damaged_package_is_refused(data, suffix):
    with pytest.raises(ForetypeError, match="damaged"):
        extract_text(data, suffix)


def test_a_package_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(ForetypeError, match="limit of 50 MB"):
        extract_text(package(content=bytes(formats.MAX_MARKUP_BYTES + 1)), ".odt")
