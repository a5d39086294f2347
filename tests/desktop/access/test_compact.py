import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from foretype_desktop.documents.opening import open_file


def stays_on_top(window):
    return bool(window.windowFlags() & Qt.WindowType.WindowStaysOnTopHint)


def press(window, keys):
    QTest.keySequence(window.page.editor, QKeySequence(keys))


def test_it_is_small_and_on_top_and_the_window_comes_back_as_it_was(window):
    window.resize(700, 650)
    press(window, "Ctrl+Shift+M")
    assert stays_on_top(window)
    assert window.height() < 300
    assert window.page.bar.isVisible()
    assert not window.menuBar().isVisible()
    press(window, "Ctrl+Shift+M")
    assert (window.size().toTuple(), stays_on_top(window)) == ((700, 650), False)
    assert window.menuBar().isVisible()


@pytest.mark.parametrize("key", ["F12", "Ctrl+Return"])
def test_one_key_copies_clears_and_gets_out_of_the_way(window, choose, key):
    choose("Compact Window")
    window.page.editor.insertPlainText(f"Sent by {key}")
    press(window, key)
    assert QApplication.clipboard().text() == f"Sent by {key}"
    assert window.document.blank
    assert window.isMinimized()
    window.page.editor.undo()
    assert window.document.lines().text == f"Sent by {key}"


def test_in_the_full_window_that_key_does_nothing(window, choose):
    for _ in range(2):
        choose("Compact Window")
    window.page.editor.insertPlainText("Kept")
    press(window, "F12")
    assert (window.document.lines().text, window.isMinimized()) == ("Kept", False)


def test_it_has_a_document_of_its_own_and_keeps_it(window, choose):
    window.page.editor.insertPlainText("An essay")
    choose("Compact Window")
    window.page.editor.insertPlainText("A note")
    for _ in range(2):
        choose("Compact Window")
    press(window, "F12")
    assert [each.lines().text for each in window.tabs.documents] == ["An essay", ""]
    assert QApplication.clipboard().text() == "A note"


def test_it_never_shows_a_file(window, choose, tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(name)
    open_file(window, tmp_path / "a")
    choose("Compact Window")
    assert window.document.blank
    open_file(window, tmp_path / "b")
    assert (window.settings.compact, stays_on_top(window)) == (False, False)


def test_it_is_remembered_with_its_own_size(window, make_window, choose):
    window.resize(700, 650)
    choose("Compact Window")
    window.resize(600, 333)
    window.close()
    later = make_window()
    assert (later.size().toTuple(), stays_on_top(later)) == ((600, 333), True)
    later.engine.change_settings(compact=False)
    assert later.size().toTuple() == (700, 650)
