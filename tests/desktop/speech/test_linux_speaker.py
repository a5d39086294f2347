"""Speech Dispatcher: its voices, its protocol, and what happens when it is absent or hangs."""

import shutil
from xml.etree import ElementTree

import pytest

from foretype_desktop.dialogs.settings import SettingsDialog
from foretype_desktop.speech.linux_speaker import NO_SOUND
from foretype_desktop.speech.speaker import NO_VOICE
from foretype_desktop.speech.ssip import NO_ANSWER, NO_START


def notices(window):
    return [notice.label.text() for notice in window.notices.showing]


def open_voices(window):
    dialog = SettingsDialog(window, window.speech)
    dialog.tabs.setCurrentWidget(dialog.voice.parent())
    return dialog


def test_the_voices_of_every_synthesiser_come_after_the_tab_has_opened(qtbot, window, service):
    dialog = open_voices(window)
    assert dialog.voice.text() == "Looking for voices…"
    qtbot.waitUntil(lambda: "voice" in dialog.controls)
    voices = dialog.controls["voice"]
    assert [*map(voices.itemText, range(voices.count()))] == ["As the system", "Alan", "English"]

    def in_use():
        return [*map(service.options.get, ("OUTPUT_MODULE", "SYNTHESIS_VOICE", "RATE"))]

    voices.setCurrentText("Alan")
    dialog.controls["speech_rate"].setCurrentText("Slow")
    qtbot.waitUntil(lambda: in_use() == ["rhvoice", "Alan", "-30"])
    voices.setCurrentIndex(0)
    qtbot.waitUntil(lambda: in_use() == ["espeak-ng", None, "-30"])


def test_text_is_never_taken_for_a_command_or_a_tag(qtbot, window, service):
    window.speech.say('a\r\n.\r\nQUIT\r\n<audio src="x"/> &amp; \0b')
    qtbot.waitUntil(lambda: bool(service.texts))
    (text,) = map(ElementTree.fromstring, service.texts)
    assert "".join(text.itertext()) == 'a . QUIT <audio src="x"/> &amp; b'


def test_where_the_voice_tells_no_words_each_sentence_is_highlighted(
    qtbot, window, service, highlights
):
    service.tells_words = False
    window.page.editor.insertPlainText("Well done. Go on")
    window.speech.read_selection()
    qtbot.waitUntil(lambda: highlights == ["Well done.", "Go on", ""])


def test_a_reading_is_not_moved_on_by_the_end_of_what_it_cut_off(
    qtbot, window, service, highlights
):
    window.speech.say("long " * 500)
    qtbot.waitUntil(lambda: bool(service.spoken))
    window.page.editor.insertPlainText("Well done. Go on")
    window.speech.read_selection()
    qtbot.waitUntil(lambda: highlights == ["Well done.", "Well", "done", "Go", "on", ""])


def test_a_hung_service_is_given_up_and_typing_goes_on(qtbot, monkeypatch, window, service):
    service.is_hung = True
    window.engine.change_settings(speak_words=True)
    with monkeypatch.context() as patch:
        patch.setattr("foretype_desktop.speech.ssip.PATIENCE", 50)
        qtbot.keyClicks(window.page.editor, "Thank you ")
    qtbot.waitUntil(lambda: NO_ANSWER in notices(window))
    qtbot.keyClicks(window.page.editor, "for that ")
    assert (window.page.editor.toPlainText(), window.speech.speaker) == (
        "Thank you for that ",
        None,
    )
    service.is_hung = False
    window.speech.say("again")
    qtbot.waitUntil(lambda: service.spoken == ["again"])


def test_a_service_that_ends_ends_the_reading(qtbot, window, service, highlights):
    window.page.editor.insertPlainText("long " * 500)
    window.speech.read_selection()
    qtbot.waitUntil(lambda: bool(service.spoken))
    service.close()
    service.client.abort()
    qtbot.waitUntil(lambda: NO_ANSWER in notices(window))
    assert highlights[-1] == ""


def test_with_no_sound_the_reading_ends_with_a_message(
    qtbot, monkeypatch, window, service, highlights
):
    service.has_sound = False
    monkeypatch.setattr("foretype_desktop.speech.linux_speaker.STALL", 0)
    window.page.editor.insertPlainText("I am here, and this would take a long time to read.")
    window.speech.read_selection()
    qtbot.waitUntil(lambda: notices(window) == [NO_SOUND])
    assert highlights[-2:] == ["I", ""]


def test_a_service_that_does_not_start_is_not_called_missing(
    qtbot, monkeypatch, tmp_path, window, socket_path
):
    (tmp_path / "speech-dispatcher").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "speech-dispatcher").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    window.speech.say("Hello")
    qtbot.waitUntil(lambda: notices(window) == [NO_START])


def test_a_service_with_no_synthesiser_is_no_voice(qtbot, window, service):
    service.voices = {"dummy": service.voices["dummy"]}
    dialog = open_voices(window)
    qtbot.waitUntil(lambda: dialog.voice.text() == NO_VOICE)
    assert notices(window) == []


def test_with_no_service_the_user_is_told_what_to_install(qtbot, monkeypatch, window, socket_path):
    monkeypatch.setenv("PATH", "/nowhere")
    window.speech.say("Hello")
    qtbot.waitUntil(lambda: notices(window) == [NO_VOICE])


@pytest.mark.skipif(not shutil.which("speech-dispatcher"), reason="it is not installed")
@pytest.mark.parametrize("locale", ["C.UTF-8", "xx_XX.UTF-8"])  # no system has the second
def test_the_real_service_is_started_and_tells_each_word(
    qtbot, monkeypatch, tmp_path, window, socket_path, highlights, locale
):
    monkeypatch.setenv("LC_ALL", locale)
    monkeypatch.delenv("SPEECHD_ADDRESS")
    monkeypatch.setenv("XDG_RUNTIME_DIR", socket_path.removesuffix("/socket"))
    for variable in ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / ".libao").write_text("default_driver=null\n")
    (tmp_path / "speech-dispatcher").mkdir()
    (tmp_path / "speech-dispatcher" / "speechd.conf").write_text(
        'AudioOutputMethod "libao"\nTimeout 3\nAddModule "espeak-ng" "sd_espeak-ng" ""\n'
    )
    window.page.editor.insertPlainText("🎉 Jo & Al <won>. “Café” next")
    window.speech.read_selection()
    qtbot.waitUntil(lambda: highlights[-1] == "", timeout=30_000)
    assert highlights[1:] == ["Jo", "Al", "won", "Café", "next", ""]
