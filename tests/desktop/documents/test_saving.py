import os
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor

from foretype_desktop.documents.opening import open_file

PROSE = "“Café” costs £5 – or so they say.{0}A no-break\xa0space, and a tab\t.{0}{0}The end"


@pytest.fixture
def letter(qtbot, window, tmp_path):
    """An open file that has been typed into: it reads "1old"."""
    path = tmp_path / "letters" / "letter.txt"
    path.parent.mkdir()
    path.write_bytes(b"old")
    open_file(window, path)
    qtbot.keyClicks(window.page.editor, "1")
    return path


@pytest.mark.parametrize(
    ("mark", "encoding", "text"),
    [
        ("", "utf_8", PROSE.format("\n")),
        ("", "utf_8", PROSE.format("\r") + "\r"),
        ("\ufeff", "utf_8", PROSE.format("\r\n") + "\r\n"),
        ("\ufeff", "utf_16_le", PROSE.format("\r\n") + "🎉"),
        ("\ufeff", "utf_16_be", PROSE.format("\n")),
        ("", "cp1252", PROSE.format("\r\n")),
        ("", "utf_8", "one\r\ntwo\nthree\rfour\r\r\n\n"),
        ("", "utf_8", "a\u2028b\u2029c\ufdd0d\ufdd1e\ufffcf\x0cg\x1ah\x85i\n\ufeffj e\u0301"),
        ("\ufeff", "utf_8", "\ufeffa second mark"),
        ("", "utf_8", ""),
    ],
)
def test_every_byte_outside_the_edit_stays(qtbot, window, tmp_path, mark, encoding, text):
    path = tmp_path / "file.txt"
    path.write_bytes((mark + text).encode(encoding))
    open_file(window, path)
    window.page.editor.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.keyClicks(window.page.editor, "2")
    window.page.editor.moveCursor(QTextCursor.MoveOperation.Start)
    qtbot.keyClicks(window.page.editor, "1")
    qtbot.keyClick(window.page.editor, "s", Qt.KeyboardModifier.ControlModifier)
    assert path.read_bytes() == f"{mark}1{text}2".encode(encoding)


def test_a_new_line_ends_as_the_others_do(qtbot, window, choose, tmp_path):
    path = tmp_path / "file.txt"
    path.write_bytes(b"a\r\nb")
    open_file(window, path)
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Return)
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    choose("Save")
    assert path.read_bytes() == b"\r\n\r\na\r\nb"


def test_a_character_that_does_not_fit_prompts_utf_8(window, choose, answer, tmp_path):
    path = tmp_path / "file.txt"
    original = PROSE.format("\r\n")
    path.write_bytes(original.encode("cp1252"))
    open_file(window, path)
    window.notices.showing[0].buttons["It Looks Right"].click()
    window.page.editor.insertPlainText("Ω")
    answer("Cancel")
    choose("Save")
    assert "Windows-1252 has no “Ω”" in answer.seen[0]
    assert path.read_bytes() == original.encode("cp1252")
    answer("Save as UTF-8")
    choose("Save")
    assert path.read_bytes() == f"Ω{original}".encode()
    assert window.status.encoding.text() == "UTF-8 · CRLF"


def test_an_untitled_document_asks_for_a_name(qtbot, window, choose, answer, tmp_path):
    qtbot.keyClicks(window.page.editor, "hello")
    assert window.isWindowModified()
    answer(tmp_path / "greeting")
    with qtbot.waitSignal(window.text_kept):
        choose("Save")
    assert (tmp_path / "greeting.txt").read_bytes() == b"hello"
    assert window.windowHandle().title() == "greeting.txt - Foretype"


def test_a_read_only_file_stays_whole(window, choose, answer, letter):
    letter.chmod(0o444)
    answer("Save As…", letter.with_name("copy.txt"))
    choose("Save")
    assert "read-only" in answer.seen[0]
    assert letter.read_bytes() == b"old"
    assert letter.with_name("copy.txt").read_bytes() == b"1old"


def test_a_vanished_folder_keeps_the_text(window, choose, answer, letter):
    shutil.rmtree(letter.parent)
    answer("Cancel")
    choose("Save")
    assert "folder is no longer there" in answer.seen[0]
    assert window.document.unsaved


def test_a_write_that_runs_out_of_room_leaves_the_old_file(window, choose, answer, letter):
    resource = pytest.importorskip("resource")
    window.page.editor.insertPlainText("many words " * 200)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    answer("Cancel")
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        choose("Save")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "could not be saved" in answer.seen[0]
    assert window.document.unsaved
    assert [path.read_bytes() for path in letter.parent.iterdir()] == [b"old"]


def test_a_change_on_disk_is_not_silently_overwritten(window, choose, answer, letter):
    times = letter.stat()
    letter.write_bytes(b"new")  # of the same size and, next, the same age
    os.utime(letter, ns=(times.st_atime_ns, times.st_mtime_ns))
    answer("Cancel")
    choose("Save")
    assert letter.read_bytes() == b"new"
    answer("Overwrite")
    choose("Save")
    assert letter.read_bytes() == b"1old"
    choose("Save")  # and asks no more


def test_coming_back_offers_to_reload(window, choose, answer, letter):
    choose("New")
    letter.write_bytes(b"theirs")
    window.tabs.step(1)
    answer("Reopen")
    window.notices.showing[0].buttons["Reload"].click()
    assert window.document.lines().text == "theirs"
    assert not window.document.unsaved


def test_the_only_copy_of_a_deleted_file_is_not_closed_unasked(window, choose, answer, letter):
    choose("Save")
    letter.unlink()
    answer("Save")
    choose("Close")
    assert letter.read_bytes() == b"1old"


@pytest.mark.parametrize(
    ("reply", "closed", "stored"),
    [("Cancel", False, b"old"), ("Discard", True, b"old"), ("Save", True, b"1old")],
)
def test_closing_asks_about_unsaved_work(window, choose, answer, letter, reply, closed, stored):
    choose("New")
    answer(reply)
    assert window.close() == closed
    assert letter.read_bytes() == stored


def test_closing_the_last_document_leaves_an_empty_one(window, choose, answer, letter):
    answer("Discard")
    choose("Close")
    assert [document.name for document in window.tabs.documents] == ["Untitled"]
    assert window.focusWidget() is window.page.editor


def test_a_save_clears_away_what_a_killed_one_left(choose, letter):
    letter.with_name(".letter.txt.0123abcd.tmp").write_text("half of a")
    choose("Save")
    assert list(letter.parent.iterdir()) == [letter]
