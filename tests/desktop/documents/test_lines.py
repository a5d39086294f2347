"""Line ends through a real text widget, checked against a plain list of characters."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit

from foretype_desktop.documents.line_ends import Lines, split
from foretype_desktop.documents.lines import put, take

PIECES = ["a", "b", "\xa0", "\u2028", "\ufeff", "\ufffe", "\n", "\n", "\r\n", "\u2029", "\ufdd0"]


@pytest.fixture
def editor(qtbot):
    editor = QPlainTextEdit()
    qtbot.addWidget(editor)
    return editor


def load(editor, text):
    lines, newline = split(text, "\n")
    put(editor.document(), 0, 0, lines)
    editor.document().clearUndoRedoStacks()
    return lambda: take(editor.document(), 0, editor.document().characterCount() - 1).joined(
        newline
    )


@pytest.mark.parametrize("seed", range(40))
def test_deleting_and_undoing_touch_no_other_line_end(editor, seed):
    chance = random.Random(seed)
    start = chance.choices(PIECES, k=30)
    pieces = start[:]
    text = load(editor, "".join(pieces))
    for _ in range(8):
        first = chance.randrange(len(pieces))
        last = min(first + chance.randrange(4), len(pieces))
        new = chance.choice(["", "x"])
        put(editor.document(), first, last, Lines(new))
        pieces[first:last] = new
        assert text() == "".join(pieces)
    while editor.document().isUndoAvailable():
        editor.undo()
    assert text() == "".join(start)


@pytest.mark.parametrize(
    ("position", "key", "expected"),
    [
        (2, Qt.Key.Key_Backspace, "a\nb\nc\nd"),
        (3, Qt.Key.Key_Backspace, "a\r\nb\nc\nd"),
        (2, Qt.Key.Key_Return, "a\r\n\n\nb\nc\nd"),
        (4, Qt.Key.Key_Return, "a\r\n\nb\n\nc\nd"),
    ],
)
def test_keys_beside_an_odd_line_end(qtbot, editor, position, key, expected):
    text = load(editor, "a\r\n\nb\nc\nd")
    cursor = editor.textCursor()
    cursor.setPosition(position)
    editor.setTextCursor(cursor)
    qtbot.keyClick(editor, key)
    assert text() == expected
