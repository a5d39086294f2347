import docx
import pytest
from PySide6.QtCore import Qt, QTimer

from foretype.profile import Entry, Status
from foretype.profile.learning import CountBatch
from foretype_desktop.dialogs.chooser import TextChooser
from foretype_desktop.dialogs.entry import EntryDialog
from foretype_desktop.dialogs.report import Report
from foretype_desktop.dialogs.words import WordsDialog
from foretype_desktop.jobs.job import Job


@pytest.fixture
def words(window, choose, shown):
    window.engine.models.predictor.learn("The otter swam. The heron flew.")
    window.engine.models.predictor.profile.put([Entry(Status.FORGOTTEN, "moist")])
    choose("My Words and Rules…")
    return shown(WordsDialog)


def test_words_are_searched_and_deleted(qtbot, words, listed, home):
    qtbot.keyClicks(words.search, "OTT")
    assert [entry.word for entry in words.table.shown] == ["otter"]
    words.view.selectRow(0)
    words.buttons["&Delete"].click()
    assert "otter" not in listed()
    assert b"otter" not in (home / "profile.sqlite").read_bytes()
    words.search.clear()
    words.kind.setCurrentText("Never suggested")
    assert [entry.word for entry in words.table.shown] == ["moist"]


def test_deleting_many_asks_first(words, answer, listed):
    words.view.selectAll()
    answer("Cancel", "Delete")
    words.buttons["&Delete"].click()
    assert len(listed()) == 6
    words.buttons["&Delete"].click()
    assert listed() == {}


@pytest.mark.parametrize("name", ["addr", "addr1"])
def test_a_new_rule_expands_and_can_be_taken_back(qtbot, window, words, write, name):
    def fill_in():
        dialog = words.findChild(EntryDialog)
        qtbot.keyClicks(dialog.word, name)
        qtbot.keyClicks(dialog.replacement, "3 Mill Lane\rTolby")
        dialog.accept()

    QTimer.singleShot(0, fill_in)
    qtbot.mouseClick(words.buttons["&New…"], Qt.MouseButton.LeftButton)
    words.accept()
    write(f"To {name} ")
    assert window.page.editor.toPlainText() == "To 3 Mill Lane\nTolby "
    write("\b")
    assert window.page.editor.toPlainText() == f"To {name}"


def test_a_rules_text_is_set_aside_while_something_else_is_chosen(qtbot, words):
    dialog = EntryDialog(words, Entry(Status.ADDED, "addr"))
    qtbot.keyClicks(dialog.replacement, "3 Mill\rLane")
    dialog.choice.setCurrentText("Never suggest it")
    assert (dialog.entry, dialog.replacement.toPlainText()) == (Entry(Status.FORGOTTEN, "addr"), "")
    dialog.choice.setCurrentText("Replace it with other text")
    assert dialog.entry == Entry(Status.RULE, "addr", 0, "3 Mill\nLane")


def test_several_words_with_no_replacement_are_a_phrase_even_among_the_rules(words):
    dialog = EntryDialog(words, Entry(Status.RULE, "Our office is open."))
    assert dialog.entry == Entry(Status.PHRASE, "Our office is open.")


def test_it_opens_on_the_words_that_no_dictionary_has(qtbot, window, choose, shown, monkeypatch):
    with monkeypatch.context() as patch:  # as an older release learned them
        patch.setattr(CountBatch, "may_learn", lambda *_, **__: True)
        window.engine.models.predictor.learn("The otter ate enuf. We met Zorblax. That is enuf.")
    choose("My Words and Rules…")
    words = shown(WordsDialog)
    rows = [[words.table.index(row, column).data() for column in range(2)] for row in range(3)]
    assert rows == [["enuf", "Misspelt? Not offered"], ["Zorblax", "Learned"], [None, None]]
    qtbot.keyClicks(words.search, "ott")
    assert [entry.word for entry in words.table.shown] == ["otter"]


def test_an_export_can_be_imported(window, words, answer, shown, listed, tmp_path):
    before = listed()
    answer(tmp_path / "words.csv", tmp_path / "words.csv")
    words.buttons["E&xport…"].click()
    assert words.count.text().endswith(str(tmp_path / "words.csv"))
    window.engine.models.predictor.profile.erase()
    words.buttons["&Import…"].click()
    assert shown(Report).summary.text() == "Imported 6 words."
    assert listed() == before
    assert len(words.table.shown) == 6


@pytest.fixture
def learn_folder(choose, shown, tmp_path):
    folder = tmp_path / "texts"
    (folder / "older").mkdir(parents=True)
    (folder / "a.txt").write_bytes("The otter swam past the café.".encode("utf-16"))
    (folder / "older" / "b.md").write_text("A *heron* flew.")
    (folder / "photo.png").write_bytes(b"\x89PNG")
    (folder / "broken.odt").write_text("Not an archive")
    document = docx.Document()
    document.add_paragraph("One badger dug.")
    document.save(folder / "c.docx")

    def learn():
        choose("Learn from My Writing…")
        chooser = shown(TextChooser)
        chooser.add([folder])
        chooser.go.click()

    return learn


def test_a_folder_is_learned_and_what_was_skipped_is_named(learn_folder, shown, listed):
    learn_folder()
    report = shown(Report)
    assert report.summary.text() == "Learned from 12 words in 3 files. Skipped: 2"
    assert all(name in report.skipped.toPlainText() for name in ("photo.png", "broken.odt"))
    assert {"café", "heron", "badger"} <= set(listed())


def test_cancelling_learns_nothing(qtbot, window, learn_folder, shown, listed):
    learn_folder()
    shown(Job).reject()
    qtbot.waitUntil(lambda: not window.findChildren(Job), timeout=60_000)
    assert listed() == {}
    assert not window.findChildren(Report)
