"""Reading aloud, as on Linux and as elsewhere: there through Qt's silent engine for tests."""

import pytest
from PySide6.QtCore import Qt

from foretype_desktop.dialogs.settings import SettingsDialog
from foretype_desktop.speech.speaker import NO_VOICE


@pytest.fixture(params=["linux", "qt"])
def spoken(request, window):
    """The words that have been spoken."""
    window.engine.change_settings(speech_rate=10)
    if request.param == "linux":
        return request.getfixturevalue("service").spoken
    request.getfixturevalue("use_qt")("mock")
    window.speech.find_voices()
    words = []
    window.speech.speaker.engine.sayingWord.connect(lambda word, *_: words.append(word))
    return words


def test_nothing_is_loaded_or_said_unasked(qtbot, window):
    qtbot.keyClicks(window.page.editor, "Thanks for that. ")
    assert window.speech.speaker is None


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


def test_the_selection_is_read_or_else_the_paragraph(qtbot, window, choose, spoken, highlights):
    window.page.editor.insertPlainText("first\nsecond part")
    choose("Read Aloud or Stop")
    qtbot.waitUntil(lambda: highlights[-1] == "")
    assert spoken == ["second", "part"]
    window.page.editor.selectAll()
    choose("Read Aloud or Stop")
    qtbot.waitUntil(lambda: spoken[2:3] == ["first"])


def test_each_word_is_highlighted_as_it_is_read(qtbot, window, spoken, highlights):
    window.page.editor.insertPlainText("🎉 Well done. Go on\n\nand then rest")
    window.page.editor.selectAll()
    window.speech.read_selection()
    qtbot.waitUntil(lambda: highlights[-1] == "")
    words = [text for text in highlights if text.isalpha()]
    assert words == ["Well", "done", "Go", "on", "and", "then", "rest"]


def test_an_edit_ends_the_reading(qtbot, window, spoken, highlights):
    window.page.editor.insertPlainText("One two. " * 50)
    window.speech.read_selection()
    qtbot.waitUntil(lambda: bool(spoken))
    qtbot.keyClicks(window.page.editor, "x")
    qtbot.wait(50)
    before = len(spoken)
    qtbot.wait(200)
    assert (len(spoken), highlights[-1]) == (before, "")


def test_the_voice_and_the_speed_are_chosen_in_the_dialog(window, use_qt):
    use_qt("mock")
    dialog = SettingsDialog(window, window.speech)
    dialog.tabs.setCurrentWidget(dialog.voice.parent())
    engine, voices = window.speech.speaker.engine, dialog.controls["voice"]
    usual = engine.voice().name()
    other = next(name for name in map(voices.itemText, (1, 2)) if name != usual)
    voices.setCurrentText(other)
    dialog.controls["speech_rate"].setCurrentText("Slow")
    assert (engine.voice().name(), engine.rate()) == (other, pytest.approx(-0.3))
    voices.setCurrentIndex(0)
    assert engine.voice().name() == usual


def test_with_no_voice_the_user_is_told_what_to_install(qtbot, window, choose, use_qt):
    use_qt("absent")
    choose("Read Aloud or Stop")
    qtbot.waitUntil(lambda: bool(window.notices.showing))
    assert window.notices.showing[0].label.text() == NO_VOICE
