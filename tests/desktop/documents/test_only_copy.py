"""No file is replaced, and no only copy of a text is given up, without a question."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from foretype_desktop.documents import saving
from foretype_desktop.documents.opening import open_file
from foretype_desktop.page import keys


@pytest.fixture
def letter(window, tmp_path):
    path = tmp_path / "letters" / "letter.txt"
    path.parent.mkdir()
    path.write_bytes(b"Dear Jo,\r\nall is well.\n")
    open_file(window, path)
    return path


def text_of(window):
    return window.document.lines().text


def reload(window):
    window.activated.emit()
    window.notices.showing[0].buttons["Reload"].click()


@pytest.mark.parametrize(("item", "ending"), [("Save As…", ".txt"), ("Export as PDF…", ".pdf")])
def test_an_added_ending_replaces_no_file_unasked(window, choose, answer, tmp_path, item, ending):
    old = tmp_path / f"letter{ending}"
    old.write_bytes(b"old")
    window.page.editor.insertPlainText("new")
    answer(tmp_path / "letter", "Cancel", tmp_path / "To Dr. Jones")
    choose(item)
    assert old.read_bytes() == b"old"
    assert (tmp_path / f"To Dr. Jones{ending}").exists()
    answer(tmp_path / "letter", "Replace")
    choose(item)
    assert old.read_bytes() != b"old"


def test_no_dialog_adds_an_ending_after_its_own_check(window, choose, monkeypatch):
    suffixes = []
    monkeypatch.setattr(QFileDialog, "exec", lambda self: suffixes.append(self.defaultSuffix()))
    choose("Save As…")
    assert suffixes == [""]


def test_a_pdf_does_not_replace_an_open_document(choose, answer, letter):
    answer(letter, "Yes")
    choose("Export as PDF…")
    assert letter.with_name(f"{letter.name}.pdf").exists()
    assert letter.read_bytes().startswith(b"Dear Jo")


def test_a_folder_that_cannot_be_reached_stops_no_question(window, answer, letter, monkeypatch):
    def stat(path, real=Path.stat, **options):
        if letter.parent in path.parents:
            raise OSError(errno.EHOSTDOWN, "Host is down")
        return real(path, **options)

    window.new_document().page.editor.insertPlainText("a note")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "stat", stat)
        answer("Cancel")
        assert not window.close()
    assert "letter.txt" in answer.seen[0]
    assert "a note" in answer.seen[0]


def test_an_exception_keeps_the_window_open(qtbot, window, monkeypatch):
    window.page.editor.insertPlainText("a note")
    with monkeypatch.context() as patch, qtbot.captureExceptions() as caught:
        patch.setattr(saving, "ask", lambda *_: 1 / 0)
        window.close()
    assert caught
    assert window.isVisible()


def test_a_fault_at_a_key_is_reported_and_does_not_crash(qtbot, window, monkeypatch):
    with monkeypatch.context() as patch, qtbot.captureExceptions() as caught:
        patch.setattr(keys, "key_of", lambda _event: [][0])
        qtbot.keyClicks(window.page.editor, "1")
    assert caught[0][0] is IndexError


@pytest.mark.parametrize("theirs", [b"", b"theirs", "\ufeffthéirs\r".encode("utf_16_le")])
def test_a_reload_is_one_undo_step(window, choose, letter, theirs):
    mine = letter.read_bytes()
    letter.write_bytes(theirs)
    reload(window)
    assert not window.document.unsaved
    for item, data in [("Undo", mine), ("Redo", theirs), ("Undo", mine)]:
        choose(item)
        assert window.document.unsaved or item == "Redo"
        choose("Save")
        assert letter.read_bytes() == data


def test_undoing_a_reload_brings_unsaved_text_back(qtbot, window, choose, answer, letter):
    qtbot.keyClicks(window.page.editor, "12")
    letter.write_bytes(b"theirs")
    answer("Reopen")
    reload(window)
    qtbot.keyClicks(window.page.editor, "3")
    choose("Undo")
    assert text_of(window) == "theirs"
    choose("Undo")
    assert text_of(window).startswith("12Dear Jo")


@pytest.mark.parametrize("theirs", [b"", b"theirs"])
def test_closing_asks_when_the_file_no_longer_has_the_text(window, answer, letter, theirs):
    letter.write_bytes(theirs)
    answer("Cancel")
    assert not window.close()
    assert "only copy" in answer.seen[0]


def test_closing_asks_after_reloading_an_emptied_file(window, answer, letter):
    letter.write_bytes(b"")
    reload(window)
    answer("Cancel")
    assert not window.close()
    assert "emptied" in answer.seen[0]


def test_closing_asks_nothing_when_no_text_would_be_lost(window, letter):
    letter.write_bytes(b"theirs")
    reload(window)
    letter.touch()
    assert window.close()


def test_a_save_keeps_hard_links(window, choose, letter):
    other = letter.with_name("other name.txt")
    os.link(letter, other)
    window.page.editor.select(0, 9)
    choose("Cut")
    choose("Save")
    assert other.read_bytes() == letter.read_bytes() == b"all is well.\n"
    assert set(letter.parent.iterdir()) == {letter, other}


def test_a_failed_save_leaves_a_linked_file_whole(window, choose, answer, letter, monkeypatch):
    def fsync(descriptor, real=os.fsync):
        if letter.read_bytes().startswith(b"1"):
            raise OSError(errno.ENOSPC, "No space left on device")
        real(descriptor)

    old = letter.read_bytes()
    os.link(letter, letter.with_name("other name.txt"))
    window.page.editor.insertPlainText("1")
    monkeypatch.setattr(os, "fsync", fsync)
    answer("Cancel")
    choose("Save")
    assert letter.read_bytes() == old


# Opens a file of 900,000 lines, which takes about 500 MB, with 200 MB to spare.
SHORT_OF_MEMORY = """
import os, resource, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from foretype_desktop.documents import opening
from foretype_desktop.launch import start
application = QApplication([])
window = start([], Path(sys.argv[1]))
opening.show_error = lambda _window, text: print(text, flush=True)
used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 200_000_000, resource.RLIM_INFINITY))
opening.open_file(window, Path(sys.argv[2]))
os._exit(0)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="limits memory as Linux does")
def test_too_little_memory_gives_a_message(tiny_model, tmp_path):
    path = tmp_path / "large.txt"
    path.write_text("a line of words\n" * 900_000)
    command = [sys.executable, "-c", SHORT_OF_MEMORY, str(tiny_model), str(path)]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "not enough memory" in result.stdout


def test_a_home_that_cannot_be_made_gives_a_notice(qtbot, make_window, monkeypatch, tmp_path):
    def mkdir(*_arguments, **_options):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setenv("FORETYPE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(Path, "mkdir", mkdir)
    window = make_window()
    qtbot.keyClicks(window.page.editor, "12")
    window.secure_text()
    qtbot.waitUntil(lambda: any("Read-only" in n.label.text() for n in window.notices.showing))
    window.document.give_up()
    assert window.close()
