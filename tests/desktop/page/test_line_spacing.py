"""Lines are set apart, and the pointer still finds its letter between them."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

TEXT = "one two three four five " * 12 + "\nlast line"


def box(editor, position):
    cursor = editor.textCursor()
    cursor.setPosition(position)
    return editor.cursorRect(cursor)


def pitches(editor):
    tops = sorted({box(editor, position).top() for position in range(len(TEXT))})
    assert len(tops) > 3
    return [lower - upper for upper, lower in pairwise(tops)]


def test_spacing_holds_within_and_between_paragraphs_and_is_no_edit(person):
    typist = person(TEXT, line_spacing=100)
    single = pitches(typist.editor)[0]
    for percent in (200, 150, 100):
        typist.change(line_spacing=percent)
        assert all(abs(pitch - single * percent / 100) <= 2 for pitch in pitches(typist.editor))
    assert not typist.can_undo


def test_typing_keeps_the_spacing(person):
    typist = person("‸" + TEXT, line_spacing=200)
    before = pitches(typist.editor)[0]
    typist.play("and ")
    assert all(abs(pitch - before) <= 1 for pitch in pitches(typist.editor))


@pytest.mark.parametrize("position", [10, 100, len(TEXT) - 4])
@pytest.mark.parametrize("side", ["above", "below"])
def test_a_click_between_lines_goes_to_the_nearer_one(person, position, side):
    editor = person("‸" + TEXT, line_spacing=200).editor
    letter = box(editor, position)
    point = QPoint(letter.left(), letter.top() - 3 if side == "above" else letter.bottom() + 4)
    assert editor.cursorForPosition(point).position() == position
    QTest.mouseClick(editor.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert editor.textCursor().position() == position


@pytest.mark.parametrize("height", range(450, 500, 10))
def test_the_cursor_stays_in_view_while_it_moves_through_a_long_text(person, height):
    typist = person("‸" + TEXT * 20, line_spacing=200)
    typist.page.resize(700, height)
    for key in ["Down"] * 30 + ["PgDown"] * 3 + ["Ctrl+End", "Return", "PgUp", "Up"]:
        typist.press(key)
        typist.look()
        assert typist.editor.viewport().rect().contains(typist.editor.cursorRect()), key


def test_text_dropped_between_lines_lands_in_the_nearer_one(person):
    typist = person("‸" + TEXT, line_spacing=200)
    data = QMimeData()
    data.setText("HERE")
    point = QPointF(box(typist.editor, 10).bottomLeft() + QPoint(0, 4))
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    drop = QDropEvent(point, Qt.DropAction.CopyAction, data, *held)
    typist.editor.dropEvent(drop)
    assert drop.isAccepted()
    assert typist.text.index("HERE") == 10


@pytest.mark.parametrize("change", [{"font_size": 30}, {"line_spacing": 300}])
def test_larger_text_keeps_the_cursor_in_sight_only_if_it_was(window, change):
    editor = window.page.editor
    editor.insertPlainText("line\n" * 100)
    editor.ensureCursorVisible()
    window.engine.change_settings(**change)
    assert editor.viewport().rect().contains(editor.cursorRect())
    editor.verticalScrollBar().setValue(0)
    window.engine.change_settings(font_size=20)
    assert editor.verticalScrollBar().value() == 0
