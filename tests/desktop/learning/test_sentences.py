"""Sentences are stored only once the user has agreed, and go when that is taken back."""

import pytest
from PySide6.QtWidgets import QCheckBox

from foretype.base.paths import data_folder
from foretype.profile import Status
from foretype_desktop.dialogs.chooser import TextChooser
from foretype_desktop.dialogs.entry import EntryDialog
from foretype_desktop.dialogs.report import Report
from foretype_desktop.dialogs.words import WordsDialog

SENTENCE = "The otter swam under the old bridge."
BUTTON = "Remember My Sentences"


@pytest.fixture
def keep(window, write):
    def keep(text=SENTENCE):
        write(f"{text} ")
        window.page.session.learn()

    return keep


@pytest.fixture
def is_on_disk(window):
    def is_on_disk():
        window.engine.user.flush()
        files = data_folder().glob("profile.sqlite*")
        return any(SENTENCE.encode() in file.read_bytes() for file in files)

    return is_on_disk


def offers(window):
    return [notice for notice in window.notices.showing if BUTTON in notice.buttons]


def test_the_notice_stores_what_it_was_about(window, keep, is_on_disk):
    keep("Hello.")
    assert offers(window) == []
    keep()
    window.page.session.learn()  # a second save is no second use
    assert not is_on_disk()
    [notice] = offers(window)
    notice.buttons[BUTTON].click()
    assert is_on_disk()
    assert [entry.uses for entry in window.engine.user.entries() if entry.word == SENTENCE] == [1]


def test_a_dismissed_notice_does_not_come_again(window, keep, is_on_disk):
    keep()
    offers(window)[0].dismiss()
    keep()
    assert offers(window) == []
    assert window.settings.sentences_offered
    assert not is_on_disk()


@pytest.mark.parametrize("is_on", [False, True])
def test_private_mode_neither_asks_nor_stores(window, keep, is_on_disk, is_on):
    window.engine.change_settings(private=True, sentences=is_on)
    keep()
    window.engine.change_settings(private=False, sentences=True)
    assert offers(window) == []
    assert not is_on_disk()


def test_turning_it_off_deletes_them(window, keep, is_on_disk):
    window.engine.change_settings(sentences=True)
    keep()
    assert is_on_disk()
    window.engine.change_settings(sentences=False)
    assert not is_on_disk()


def test_my_words_finds_and_deletes_a_sentence(window, keep, is_on_disk, choose, shown):
    window.engine.change_settings(sentences=True)
    keep()
    choose("My Words and Rules…")
    dialog = shown(WordsDialog)
    dialog.search.setText("under the old")
    assert [entry.word for entry in dialog.table.shown] == [SENTENCE]
    dialog.view.selectRow(0)
    dialog.buttons["&Delete"].click()
    assert not is_on_disk()


@pytest.mark.parametrize("search", ["we're", "we’re"])
def test_my_words_finds_a_curly_apostrophe(window, choose, shown, search):
    window.engine.change_settings(sentences=True)
    window.page.session.offers.predictor.learn("I know that we’re late.")
    choose("My Words and Rules…")
    dialog = shown(WordsDialog)
    dialog.search.setText(f"that {search}")
    assert [entry.word for entry in dialog.table.shown] == ["I know that we’re late."]


@pytest.mark.parametrize("way", ["delete", "turn off", "erase"])
def test_a_deleted_sentence_leaves_the_grey_text_at_once(window, keep, write, way):
    window.engine.change_settings(sentences=True)
    keep(f"{SENTENCE} {SENTENCE}")
    write("The otter ")
    assert window.page.session.candidates.continuation
    user = window.engine.user
    if way == "delete":
        user.delete_words([entry for entry in user.entries() if entry.word == SENTENCE], "en")
    elif way == "turn off":
        window.engine.change_settings(sentences=False)
    else:
        window.engine.erase()
    assert window.page.session.candidates.continuation == ""


def test_a_phrase_is_added_in_my_words(window, choose, shown, write, monkeypatch):
    def fill_in(dialog):
        dialog.word.setText("Rivers and Canals Office")
        return True

    monkeypatch.setattr(EntryDialog, "exec", fill_in)
    choose("My Words and Rules…")
    dialog = shown(WordsDialog)
    dialog.buttons["&New…"].click()
    assert [entry.status for entry in dialog.table.shown] == [Status.PHRASE]
    assert dialog.view.horizontalScrollBar().maximum() == 0
    dialog.search.setText("otter")
    assert dialog.kind.currentText() == "All kinds"
    dialog.accept()
    write("Ask the Rivers and ")
    assert window.page.session.candidates.continuation == "Canals Office"


@pytest.mark.parametrize("agrees", [False, True])
def test_learn_from_my_writing_asks(window, choose, shown, is_on_disk, tmp_path, agrees):
    (letter := tmp_path / "letter.txt").write_text(SENTENCE)
    choose("Learn from My Writing…")
    chooser = shown(TextChooser)
    chooser.add([letter])
    chooser.findChild(QCheckBox).setChecked(agrees)
    chooser.go.click()
    shown(Report)
    assert is_on_disk() == agrees
