"""The session's tables and properties again, through real key events and Qt's undo stack."""

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from tests.desktop.page.person import Keyboard
from tests.foretype.session.generated import (
    SEEDS,
    START,
    actions,
    check_undoing_everything,
    random_settings,
)
from tests.foretype.session.rules import EDITS, KEPT, rows


@pytest.mark.parametrize(("start", "script", "expected", "settings"), rows(EDITS))
def test_edits(person, start, script, expected, settings):
    assert person(start, **settings).play(script).marked == expected


@pytest.mark.parametrize(("start", "script", "expected", "settings"), rows(KEPT))
def test_text_to_learn(person, start, script, expected, settings):
    typist = person(start, **settings).play(script)
    assert typist.typed_text() == expected
    assert typist.typed_text() == ""


@pytest.mark.parametrize("seed", SEEDS)
def test_generated_keys_give_what_a_bare_widget_gives(qtbot, person, seed):
    typist = person(START, autocorrect="off")
    bare = QPlainTextEdit()
    qtbot.addWidget(bare)
    for editor in (typist.editor, bare):
        editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)  # End goes by rows
    plain = Keyboard(bare, START)
    for action, arguments in actions(seed, typist, helped=False):
        getattr(typist, action)(*arguments)
        getattr(plain, action)(*arguments)
        assert typist.marked == plain.marked


@pytest.mark.parametrize("seed", SEEDS)
def test_generated_keys_can_all_be_undone(person, seed):
    check_undoing_everything(person(START, **random_settings(seed)), seed)
