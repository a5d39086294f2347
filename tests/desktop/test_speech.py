"""Reading aloud, through the silent engine that Qt ships for tests."""

import pytest
from PySide6.QtCore import Qt

from foretype_desktop.dialogs.settings import SettingsDialog
from foretype_desktop.speech import NO_VOICE

pytest.importorskip("PySide6.QtTextToSpeech", exc_type=ImportError)


@pytest.fixture
def spoken(window):
    window.speech.engine_name = "mock"
    assert window.speech.has_voice()
    words = []
    window.speech.engine.sayingWord.connect(lambda word, *_: words.append(word))
    window.engine.change_settings(speech_rate=10)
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
    qtbot.waitUntil(lambda: not highlighted(window))
    window.page.editor.selectAll()
    choose("Read Aloud or Stop")
    qtbot.waitUntil(lambda: spoken[2:3] == ["first"])


def highlighted(window):
    return [each.cursor.selectedText() for each in window.page.editor.extraSelections()]


@pytest.mark.parametrize("tells_words", [True, False])
def test_each_word_is_highlighted_as_it_is_read(qtbot, monkeypatch, window, spoken, tells_words):
    engine, seen = window.speech.engine, []
    if not tells_words:
        monkeypatch.setattr(engine, "engineCapabilities", lambda: engine.Capability.Speak)
        monkeypatch.setattr("foretype_desktop.reading.Reading._follow_word", lambda *_: None)
        monkeypatch.setattr("foretype_desktop.reading.TICK", 1)
        monkeypatch.setattr("foretype_desktop.reading.PACE", 1000)
    window.page.editor.insertPlainText("🎉 Well done. Go on\n\nand then rest")
    window.page.editor.selectAll()
    highlight = window.page.editor.highlight
    window.page.editor.highlight = lambda *given: (
        highlight(*given),
        seen.extend(highlighted(window)),
    )
    window.speech.read_selection()
    qtbot.waitUntil(lambda: spoken[-1:] == ["rest"] and not highlighted(window))
    words = ["Well", "done", "Go", "on", "and", "then", "rest"]
    seen = [word for word in dict.fromkeys(seen) if word.isalpha()]
    assert seen == (words if tells_words else [word for word in words if word in seen])
    assert {"done", "on", "rest"} <= set(seen)


def test_an_edit_ends_the_reading(qtbot, window, spoken):
    window.page.editor.insertPlainText("One two. " * 50)
    window.speech.read_selection()
    qtbot.waitUntil(lambda: bool(highlighted(window)))
    qtbot.keyClicks(window.page.editor, "x")
    qtbot.wait(50)
    assert not highlighted(window)
    assert window.speech.engine.state() == window.speech.engine.State.Ready


def test_the_voice_and_the_speed_are_chosen_in_the_dialog(window, spoken):
    engine, dialog = window.speech.engine, SettingsDialog(window, window.speech)
    usual = engine.voice().name()
    dialog.tabs.setCurrentWidget(dialog.controls["speak_words"].parent())
    other = next(name for name in window.speech.voices() if name != usual)
    dialog.controls["voice"].setCurrentText(other)
    dialog.controls["speech_rate"].setCurrentText("Slow")
    assert (engine.voice().name(), engine.rate()) == (other, pytest.approx(-0.3))
    dialog.controls["voice"].setCurrentIndex(0)
    assert engine.voice().name() == usual


def test_with_no_voice_the_user_is_told_what_to_install(window, choose):
    window.speech.engine_name = "absent"
    choose("Read Aloud or Stop")
    assert window.notices.showing[0].label.text() == NO_VOICE
