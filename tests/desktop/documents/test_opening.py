import os

import docx
import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from foretype.app.usage import Usage
from foretype_desktop.documents import limits
from foretype_desktop.documents.opening import open_file


@pytest.fixture
def letter(tmp_path):
    path = tmp_path / "Tom & <b>Jo [*].txt" if os.name == "posix" else tmp_path / "Tom & Jo.txt"
    path.write_bytes("Dear Zoë,\n".encode())
    return path


def text_of(window):
    return window.document.lines().text


def test_a_file_takes_the_place_of_the_empty_page(window, choose, answer, letter):
    answer(letter)
    choose("Open…")
    assert text_of(window) == "Dear Zoë,\n"
    assert window.tabs.count() == 1
    assert window.windowHandle().title() == f"{letter.name} - Foretype"
    assert window.tabs.tabText(0) == letter.name.replace("&", "&&")
    assert not window.document.unsaved
    assert not window.document.text.isUndoAvailable()
    assert Usage.load().recent == (str(letter),)


def test_typed_text_keeps_its_tab_and_a_file_opens_once(qtbot, window, letter):
    qtbot.keyClicks(window.page.editor, "note")
    open_file(window, letter)
    window.tabs.step(1)
    assert text_of(window) == "note"
    open_file(window, letter.parent / ".." / letter.parent.name / letter.name)
    assert window.tabs.count() == 2
    assert text_of(window) == "Dear Zoë,\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), "not a text file"),
        (b"SQLite format 3\x00", "not a text file"),
        (b"short\n" + b"x" * (limits.MAX_LINE + 1) + b"\nshort", "line of more than 100,000"),
        (b"\n" * limits.MAX_LINES, "more than 1,000,000 lines"),
    ],
    ids=["image", "database", "long line", "many lines"],
)
def test_what_is_not_a_document_is_refused(window, answer, letter, data, message):
    letter.write_bytes(data)
    answer("OK")
    open_file(window, letter)
    assert message in answer.seen[0]
    assert window.document.blank
    assert Usage.load().recent == ()


def test_a_huge_file_a_missing_one_and_a_folder_are_refused(window, answer, letter):
    os.truncate(letter, limits.MAX_BYTES + 1)
    answer("OK", "OK", "OK")
    for path in (letter, letter.with_name("gone.txt"), letter.parent):
        open_file(window, path)
    assert "larger than 50 MB" in answer.seen[0]
    assert "“gone.txt” could not be opened" in answer.seen[1]
    assert "folder" in answer.seen[2]


def test_lines_at_the_limit_are_accepted():
    limits.check_text("\r\n".join(["x" * limits.MAX_LINE] * 3))
    with pytest.raises(limits.ForetypeError):
        limits.check_text("\r\n".join(["x" * limits.MAX_LINE] * 3) + "x")


def test_the_code_page_of_another_language_is_told(window, letter):
    letter.write_bytes("Ђорђе и Ќерка".encode("cp1251"))
    open_file(window, letter)
    assert text_of(window) == "Ђорђе и Ќерка"


def test_reopening_with_another_encoding(window, answer, letter):
    letter.write_bytes("Dear Zoë,\r\n".encode())
    open_file(window, letter)
    assert window.status.encoding.text() == "UTF-8 · CRLF"
    answer("Dear ZoÃ«,   —   Windows-1252")
    window.status.encoding.click()
    assert text_of(window) == "Dear ZoÃ«,\n"
    assert window.status.encoding.text() == "Windows-1252 · CRLF"


def test_utf_16_without_a_mark_opens_once_named(window, choose, answer, letter):
    letter.write_bytes("Dear Zoë".encode("utf_16_be"))
    answer(letter, "UTF-16 BE")
    choose("Open with Encoding…")
    assert text_of(window) == "Dear Zoë"


def test_a_word_file_is_copied_and_never_written(qtbot, window, choose, answer, tmp_path):
    path = tmp_path / "Essay.docx"
    essay = docx.Document()
    essay.add_paragraph("First thought.")
    essay.add_paragraph("Second thought.")
    essay.save(path)
    original = path.read_bytes()
    open_file(window, path)
    assert text_of(window).splitlines() == ["First thought.", "Second thought."]
    assert window.document.origin.path is None
    qtbot.keyClicks(window.page.editor, "1")
    answer(path, "Yes", "OK")
    choose("Save")
    assert "plain text" in answer.seen[-1]
    assert path.read_bytes() == original


def test_a_dropped_file_opens(qtbot, window, letter):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(letter)])
    where = (QPoint(200, 200), Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data)
    buttons = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window.page.editor.viewport(), QDragEnterEvent(*where, *buttons))
    QApplication.sendEvent(window.page.editor.viewport(), QDropEvent(*where, *buttons))
    qtbot.waitUntil(lambda: text_of(window) == "Dear Zoë,\n")


def test_a_recent_file_opens_from_its_menu(window, choose, letter):
    open_file(window, letter)
    choose("Close")
    (menu,) = [item.menu() for item in window.menus["file"].actions() if "Recent" in item.text()]
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert window.document.origin.path == letter
