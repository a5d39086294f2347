import pytest
from PySide6.QtCore import QPoint, QPointF, Qt

from foretype_desktop.documents.saving import close_document

CORPUS = "we grow red apples\n" * 6 + "we grow red plums\n" * 3 + "they sell green pears\n" * 2


@pytest.fixture(scope="module")
def model(build_model):
    return build_model(CORPUS, language="en")


@pytest.fixture
def inspector(window, model):
    window.engine.models.use_main(model)
    return window.inspector


@pytest.fixture
def panel(qtbot, window, inspector):
    qtbot.keyClick(window.page.editor, Qt.Key.Key_I, Qt.KeyboardModifier.ControlModifier)
    type_until(qtbot, window, inspector.panel, "we grow red ", "apples")
    return inspector.panel


def row(panel, number):
    return [panel.table.item(number, column).text() for column in range(panel.table.columnCount())]


def type_until(qtbot, window, panel, text, first):
    qtbot.keyClicks(window.page.editor, text)
    qtbot.waitUntil(lambda: panel.table.rowCount() > 0 and row(panel, 0)[0] == first)


def test_it_ranks_the_candidates_with_score_count_and_origin(panel):
    (_, first_score, *first), (word, second_score, *second) = row(panel, 0), row(panel, 1)
    assert (first[0], word, second[0]) == ("6", "plums", "3")
    assert first[1].startswith("fits the last")
    assert float(first_score.rstrip("%")) > float(second_score.rstrip("%"))


def test_a_correction_says_so(qtbot, window, panel):
    type_until(qtbot, window, panel, "lpums", "plums")
    assert row(panel, 0)[3] == "corrects a typo"


def test_it_follows_the_caret_and_the_document(qtbot, window, panel):
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Left, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: row(panel, 0)[0] == "red")
    other = window.new_document()
    type_until(qtbot, window, panel, "they sell green ", "pears")
    other.text.setModified(False)
    close_document(window, other)
    qtbot.waitUntil(lambda: row(panel, 0)[0] == "red")


def test_a_click_in_the_table_inserts_the_word(qtbot, window, panel):
    cell = panel.table.visualItemRect(panel.table.item(1, 0))
    qtbot.mouseClick(panel.table.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
    assert window.page.editor.toPlainText() == "we grow red plums "
    assert window.page.editor.hasFocus()


def test_the_keyboard_reaches_the_table_and_inserts_a_word(qtbot, window, panel, choose):
    choose("Go to Inspector")
    assert panel.table.hasFocus()
    qtbot.keyClick(panel.table, Qt.Key.Key_Escape)
    assert window.page.editor.hasFocus()
    choose("Go to Inspector")
    qtbot.keyClick(panel.table, Qt.Key.Key_Down)
    qtbot.keyClick(panel.table, Qt.Key.Key_Return)
    assert window.page.editor.toPlainText() == "we grow red plums "


def test_a_click_in_the_cloud_inserts_the_word(qtbot, window, panel):
    cloud = panel.cloud
    points = (QPoint(x, y) for x in range(0, cloud.width(), 5) for y in range(0, cloud.height(), 5))
    point = next(point for point in points if cloud.word_at(QPointF(point)) == 1)
    qtbot.mouseClick(cloud, Qt.MouseButton.LeftButton, pos=point)
    assert window.page.editor.toPlainText() == "we grow red plums "


def test_it_is_not_built_until_it_is_opened(qtbot, window, inspector):
    qtbot.keyClicks(window.page.editor, "we grow ")
    assert inspector.panel is None


def test_closed_it_stops_following_and_reopened_it_catches_up(qtbot, window, inspector, panel):
    panel.close()
    assert not inspector.action.isChecked()
    qtbot.keyClicks(window.page.editor, "plums they sell green ")
    qtbot.wait(100)
    assert row(panel, 0)[0] == "apples"
    inspector.action.trigger()
    assert row(panel, 0)[0] == "pears"
