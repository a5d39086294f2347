"""Reading aloud, through the silent engine that Qt ships for tests."""

import pytest
from PySide6.QtCore import Qt

from foretype_desktop.speech import NO_VOICE

pytest.importorskip("PySide6.QtTextToSpeech", exc_type=ImportError)


@pytest.fixture
def spoken(window):
    window.speech.engine_name = "mock"
    assert window.speech.has_voice()
    words = []
    window.speech.engine.sayingWord.connect(lambda word, *_: words.append(word))
    window.speech.engine.setRate(1)
    return words


def test_nothing_is_loaded_or_said_unasked(qtbot, window):
    qtbot.keyClicks(window.page.editor, "Thanks for that. ")
    assert window.speech.engine is None


@pytest.mark.parametrize(
    ("setting", "typed", "expected"),
    [("speak_words", "Thanks ", ["Thanks"]), ("speak_sentences", "Thank you. ", ["Thank", "you"])],
)
def test_finished_text_is_read(qtbot, window, spoken, setting, typed, expected):
    window.engine.change_settings(**{setting: True})
    qtbot.keyClicks(window.page.editor, typed)
    qtbot.waitUntil(lambda: spoken == expected)


def test_a_chip_is_read_before_it_is_taken(qtbot, window, spoken):
    window.engine.change_settings(speak_chips=True)
    qtbot.keyClick(window.page.editor, Qt.Key.Key_F6)
    qtbot.waitUntil(lambda: spoken[:1] == [window.focusWidget().word])
    assert window.document.blank


def test_the_selection_is_read_or_else_the_paragraph(qtbot, window, choose, spoken):
    window.page.editor.insertPlainText("first\nsecond part")
    choose("Read Aloud or Stop")
    qtbot.waitUntil(lambda: spoken == ["second", "part"])
    window.speech.engine.stop()
    window.page.editor.selectAll()
    choose("Read Aloud or Stop")
    qtbot.waitUntil(lambda: spoken[2:3] == ["first"])


def test_with_no_voice_the_user_is_told_what_to_install(window, choose):
    window.speech.engine_name = "absent"
    choose("Read Aloud or Stop")
    assert window.notices.showing[0].label.text() == NO_VOICE
