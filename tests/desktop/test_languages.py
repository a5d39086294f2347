import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QAbstractButton

from foretype_desktop.dialogs.words import WordsDialog
from foretype_desktop.speech.speaker import Speaker

pytestmark = pytest.mark.usefixtures("shipped_languages")

LETTER = "Thank you for the lovely present.\nGracias por la carta y por las fotos."


def items(window):
    window.language_menu.menu.aboutToShow.emit()
    return {action.text(): action for action in window.language_menu.menu.actions()}


@pytest.fixture
def bilingual(window):
    items(window)["Spanish"].trigger()
    window.engine.models.finish_loading()
    window.page.editor.setPlainText(LETTER)
    return window


def test_the_status_bar_names_the_language_of_the_cursors_paragraph(qtbot, bilingual):
    button, editor = bilingual.language_menu.button, bilingual.page.editor
    ticks = [text for text, action in items(bilingual).items() if action.isChecked()]
    assert ticks == ["English", "Spanish", "Each Paragraph in Its Own Language"]
    editor.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.waitUntil(lambda: button.text() == "Spanish")
    items(bilingual)["This Document Is All in English"].trigger()
    assert button.text() == "English"


def test_a_language_that_is_off_is_offered_once(qtbot, window):
    def offers():
        window.language_note.update()
        buttons = window.notices.findChildren(QAbstractButton)
        return [button for button in buttons if button.text() == "Turn On Spanish"]

    window.engine.change_settings(chips_explained=True)
    window.page.editor.setPlainText(LETTER)
    assert not offers()
    window.page.editor.moveCursor(QTextCursor.MoveOperation.End)
    offers()
    (button,) = offers()
    assert window.settings.languages_offered == ("es",)
    button.click()
    qtbot.waitUntil(lambda: window.language_menu.button.text() == "Spanish", timeout=60_000)
    qtbot.waitUntil(window.language_note.label.isHidden)


def test_a_word_is_added_in_the_language_of_its_paragraph(bilingual):
    bilingual.page.add_word.emit("nutriaza", len(LETTER) - 3)
    dialog = WordsDialog(bilingual)
    assert dialog.table.entries == []
    dialog.language.setCurrentText("Spanish")
    assert [entry.word for entry in dialog.table.entries] == ["nutriaza"]
    assert dialog.windowTitle() == "My Words and Rules (Spanish)"


def test_each_paragraph_is_read_in_its_own_language(qtbot, bilingual, monkeypatch):
    heard = []

    class Recorder(Speaker):
        def start(self):
            self._become_ready()

        def voices(self, language):
            return []

        def choose(self, language, voice, rate):
            self.language = language

        def _speak(self, text):
            heard.append((self.language, text))
            self.finished.emit()

        def _cancel(self):
            pass

    monkeypatch.setattr("foretype_desktop.speech.SystemSpeaker", Recorder)
    bilingual.page.editor.selectAll()
    bilingual.speech.read_selection()
    qtbot.waitUntil(lambda: len(heard) == 2)
    languages = QLocale.Language.English, QLocale.Language.Spanish
    assert heard == list(zip(languages, LETTER.split("\n"), strict=True))
