"""Word files and PDFs, made through the menus and read back."""

import docx
import pypdfium2
import pytest

from foretype_desktop import export

ESSAY = "# Rivers\n\nDear <name>,\n12 Mill Lane\n\nA **big** and *wide* 2 * 3\n- one\n3. three"


@pytest.fixture
def essay(window):
    window.page.editor.insertPlainText(ESSAY)
    return window.document


def read_pdf(path):
    """The first page's words, and the box of its last letter before the page number."""
    page = pypdfium2.PdfDocument(path.read_bytes())[0].get_textpage()
    text = page.get_text_range()
    return " ".join(text.split()), page.get_charbox(text.rindex("e"))


def test_word_gets_real_headings_lists_and_styles(essay, choose, answer, tmp_path):
    answer(tmp_path / "Essay v1.2")
    choose("Export as Word…")
    document = docx.Document(tmp_path / "Essay v1.2.docx")
    assert [(each.style.name, each.text) for each in document.paragraphs] == [
        ("Heading 1", "Rivers"),
        ("Normal", ""),
        ("Normal", "Dear <name>,"),
        ("Normal", "12 Mill Lane"),
        ("Normal", ""),
        ("Normal", "A big and wide 2 * 3"),
        ("List Bullet", "one"),
        ("List Number", "three"),
    ]
    runs = document.paragraphs[5].runs
    assert [run.text for run in runs if run.bold] == ["big"]
    assert [run.text for run in runs if run.italic] == ["wide"]
    assert document.core_properties.author == ""


def test_word_numbers_each_item_as_it_was_typed(window, choose, answer, tmp_path):
    window.page.editor.insertPlainText("3. a\n4. b\n\t1. c\n5. d\n\t2. e\n5. f\n\n1) g")
    answer(tmp_path / "list.docx")
    choose("Export as Word…")
    document = docx.Document(tmp_path / "list.docx")
    numbering, counts, numbers = document.part.numbering_part.element, {}, []
    for list_id in document.element.xpath("//w:numId/@w:val"):
        (first,) = numbering.xpath(f"w:num[@w:numId={list_id}]//w:startOverride/@w:val")
        counts[list_id] = counts.get(list_id, int(first) - 1) + 1
        numbers.append(counts[list_id])
    assert numbers == [3, 4, 1, 5, 2, 5, 1]


@pytest.mark.parametrize(("name", "start"), [("a.docx", b"PK"), ("a.PDF", b"%PDF")])
def test_save_as_exports_and_the_text_stays_unsaved(essay, choose, answer, tmp_path, name, start):
    answer(tmp_path / name)
    choose("Save As…")
    assert (tmp_path / name).read_bytes().startswith(start)
    assert essay.unsaved and essay.origin.path is None


def test_the_ending_that_windows_adds_is_dropped(essay, choose, answer, tmp_path):
    (tmp_path / "a.docx").write_bytes(b"old")
    answer(tmp_path / "a.docx.txt", "Replace")
    choose("Save As…")
    assert (tmp_path / "a.docx").read_bytes().startswith(b"PK")
    assert not (tmp_path / "a.docx.txt").exists()


def test_an_export_does_not_let_the_window_close(window, essay, answer, tmp_path):
    answer("Save", tmp_path / "a.docx")
    assert not window.close()
    assert essay.unsaved


@pytest.mark.parametrize(("reply", "is_kept"), [("Cancel", True), ("Replace", False)])
def test_it_asks_before_it_replaces_a_file(essay, choose, answer, tmp_path, reply, is_kept):
    (tmp_path / "v1.2.docx").write_text("old")
    answer(tmp_path / "v1.2", reply)
    choose("Export as Word…")
    assert ((tmp_path / "v1.2.docx").read_bytes() == b"old") == is_kept


def test_the_pdf_follows_the_print_settings_and_not_the_screen(window, essay, tmp_path):
    def exported(**settings):
        window.engine.change_settings(**settings)
        export.export(window, essay, tmp_path / "a.pdf")
        return read_pdf(tmp_path / "a.pdf")

    usual = exported()
    assert usual[0] == "Rivers Dear <name>, 12 Mill Lane A big and wide 2 * 3 • one 3. three 1"
    assert exported(font_size=40, line_spacing=200, letter_spacing=30) == usual
    doubled = exported(print_line_spacing=200)
    assert exported(print_size=18)[1][1] < doubled[1][1] < usual[1][1]  # lower on the page


def test_a_text_past_the_limit_is_refused(window, essay, answer, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MOST_LINES", 3)
    answer("OK")
    export.export(window, essay, tmp_path / "a.docx")
    assert "too long" in answer.seen[0]
    assert not (tmp_path / "a.docx").exists()
