"""Reading aloud, as on Linux and as elsewhere: there through Qt's silent engine for tests."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtNetwork import QLocalSocket

from foretype_desktop.dialogs.settings import SettingsDialog
from foretype_desktop.qt_voice.channel import Channel
from foretype_desktop.speech.qt_speaker import STOPPED
from foretype_desktop.speech.speaker import NO_VOICE

SLOW = 60_000  # ms for a process to start


@pytest.fixture(params=["linux", "qt"])
def spoken(request, qtbot, window):
    """The words that have been spoken."""
    window.engine.change_settings(speech_rate=10)
    if request.param == "linux":
        return request.getfixturevalue("service").spoken
    request.getfixturevalue("use_qt")("mock")
    with qtbot.waitSignal(window.speech.voices_found, timeout=SLOW):
        window.speech.find_voices()
    speaker, texts, words = window.speech.speaker, [], []
    enqueue = speaker.enqueue
    speaker.enqueue = lambda text: (texts.append(text), enqueue(text))
    speaker.word_reached.connect(lambda start, size: words.append(texts[-1][start : start + size]))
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


def test_qt_speaks_in_the_chosen_voice_and_at_the_chosen_speed(qapp):
    voice = pytest.importorskip("foretype_desktop.qt_voice.voice", exc_type=ImportError)
    socket = QLocalSocket()
    channel, english = Channel(socket), QLocale.Language.English.value
    engine = voice.Voice(channel, "mock").engine
    channel.received.emit(["choose", english, "", 0.0])
    usual = engine.voice().name()
    other = next(each.name() for each in engine.availableVoices() if each.name() != usual)
    channel.received.emit(["choose", english, other, -0.3])
    assert (engine.voice().name(), engine.rate()) == (other, pytest.approx(-0.3))
    channel.received.emit(["choose", english, "Unknown", 0.0])
    assert engine.voice().name() == usual


def test_qts_voices_are_listed_in_the_dialog(qtbot, window, use_qt):
    use_qt("mock")
    dialog = SettingsDialog(window, window.speech)
    dialog.tabs.setCurrentWidget(dialog.voice.parent())
    qtbot.waitUntil(lambda: "voice" in dialog.controls, timeout=SLOW)
    assert dialog.controls["voice"].count() > 2


def test_with_no_voice_the_user_is_told_what_to_install(qtbot, window, use_qt):
    use_qt("absent")
    window.speech.say("Hello")
    qtbot.waitUntil(lambda: bool(window.notices.showing), timeout=SLOW)
    assert window.notices.showing[0].label.text() == NO_VOICE


def test_a_crash_of_the_voice_ends_only_the_reading(qtbot, window, use_qt, highlights):
    use_qt("mock")
    window.page.editor.insertPlainText("long " * 500)
    for _ in range(2):  # the second reading starts a new process
        window.speech.read_selection()
        qtbot.waitUntil(lambda: highlights[-1] == "long", timeout=SLOW)
        window.speech.speaker.process.kill()
        qtbot.waitUntil(lambda: window.speech.speaker is None)
        assert (highlights[-1], window.notices.showing[0].label.text()) == ("", STOPPED)
    assert window.document.lines().text == "long " * 500


def test_a_voice_that_does_not_answer_is_ended(qtbot, monkeypatch, window, use_qt):
    use_qt("mock")
    monkeypatch.setattr("foretype_desktop.speech.qt_speaker.PATIENCE", 0)
    window.speech.say("Hello")
    process = window.speech.speaker.process
    qtbot.waitUntil(lambda: not process.is_alive(), timeout=SLOW)
    assert window.notices.showing[0].label.text() == STOPPED


def test_the_voice_ends_with_the_window(qtbot, window, use_qt):
    use_qt("mock")
    window.speech.say("Hello")
    process = window.speech.speaker.process
    window.close()
    qtbot.waitUntil(lambda: not process.is_alive(), timeout=SLOW)


def test_the_editor_does_not_load_qts_speech():
    code = "import sys, foretype_desktop.window; sys.exit('PySide6.QtTextToSpeech' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
