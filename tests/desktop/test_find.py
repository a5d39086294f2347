import pytest
from PySide6.QtCore import Qt

from foretype_desktop.documents import search
from foretype_desktop.documents.opening import open_file
from foretype_desktop.documents.search import Search

TEXT = "🎉 Cat, cat and a catalogue.\r\nNo cat\nhere: a.c\r\n"


@pytest.fixture
def path(window, tmp_path):
    path = tmp_path / "cats.txt"
    path.write_bytes(TEXT.encode())
    open_file(window, path)
    return path


@pytest.fixture
def bar(qtbot, window, path, choose):
    choose("Replace…")
    assert window.find_bar.query.hasFocus()
    qtbot.keyClicks(window.find_bar.query, "cat")
    qtbot.keyClick(window.find_bar.query, Qt.Key.Key_Return)
    return window.find_bar


def selected(window):
    return window.page.editor.textCursor().selectionStart()


def test_enter_visits_each_match_and_wraps(qtbot, window, bar):
    visited = [selected(window)]
    for _ in range(4):
        qtbot.keyClick(bar.query, Qt.Key.Key_Return)
        visited.append(selected(window))
    qtbot.keyClick(bar.query, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert [*visited, selected(window)] == [3, 8, 18, 32, 3, 32]
    assert bar.result.text() == "4 matches"


def test_options_narrow_the_search(bar):
    bar.whole_words.click()
    assert bar.result.text() == "3 matches"
    bar.match_case.click()
    assert bar.result.text() == "2 matches"


@pytest.mark.parametrize(("query", "result"), [("a.c", "1 match"), (".*", "No matches"), ("", "")])
def test_the_query_is_plain_text(bar, query, result):
    bar.query.setText(query)
    bar.match_case.click()
    assert bar.result.text() == result


def test_matches_are_marked_until_esc(qtbot, window, bar):
    editor = window.page.editor
    qtbot.waitUntil(lambda: len(editor.extraSelections()) == 4)
    marks = editor.extraSelections()
    assert [mark.cursor.selectedText() for mark in marks] == ["Cat", "cat", "cat", "cat"]
    qtbot.keyClick(bar.query, Qt.Key.Key_Escape)
    assert editor.extraSelections() == []
    assert editor.hasFocus()


def test_replace_changes_one_and_moves_past_it(qtbot, window, bar):
    qtbot.keyClick(bar.query, Qt.Key.Key_Tab)
    qtbot.keyClicks(window.focusWidget(), "bobcat")
    qtbot.keyClick(bar.replacement, Qt.Key.Key_Return)
    qtbot.keyClick(bar.replacement, Qt.Key.Key_Return)
    assert window.document.lines().text.startswith("🎉 bobcat, bobcat and a catalogue.")


def test_replace_all_keeps_line_ends_and_is_one_step(window, choose, bar, path):
    bar.replacement.setText(r"cat \1")
    bar.match_case.click()
    bar.replace_all()
    choose("Save")
    assert path.read_bytes() == TEXT.replace("cat", r"cat \1").encode()
    assert bar.result.text() == "3 replaced"
    choose("Undo")
    choose("Save")
    assert path.read_bytes() == TEXT.encode()


def test_tab_reaches_every_control_of_the_bar(qtbot, window, bar):
    reached = []
    for _ in range(8):
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        reached.append(window.focusWidget().text().replace("&", ""))
    buttons = ["Replace", "Replace All", "Previous", "Next"]
    assert reached == ["", *buttons, "Match case", "Whole words", "×"]


def test_esc_in_the_text_closes_the_bar_too(qtbot, window, bar):
    window.page.setFocus()
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Escape)
    assert bar.isHidden()


def test_a_straight_apostrophe_finds_a_curly_one(window):
    window.page.editor.insertPlainText("I don’t\xa0know")
    assert list(Search(window.document.text, "DON'T know", False, True).forwards()) == [(2, 12)]


def test_stretches_miss_nothing_and_repeat_nothing(window, monkeypatch):
    monkeypatch.setattr(search, "STRETCH", 5)
    window.page.editor.insertPlainText("ab🎉ab\n\nab\nxxxxxxxxab\nab")
    found = Search(window.document.text, "ab", True, False)
    starts = [0, 4, 8, 19, 22]
    assert [start for start, _ in found.forwards()] == starts
    assert [start for start, _ in found.backwards(found.end)] == starts[::-1]
    assert [start for start, _ in found.forwards(1, 9)] == [4, 8]


def test_a_replacement_that_would_outgrow_the_limit_is_refused(window, bar):
    window.page.editor.insertPlainText("cat\n" * 2000)
    before = window.document.lines()
    bar.replacement.setText("x" * 30_000)
    bar.replace_all()
    assert "larger than 50 MB" in window.statusBar().currentMessage()
    assert window.document.lines() == before
