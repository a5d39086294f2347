import sys

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from foretype.session import Edit
from foretype_desktop.documents.limits import MAX_LINE
from tests.foretype.session.typist import BrokenPredictor


def test_shift_enter_is_an_ordinary_line_break(person):
    typist = person("one")
    typist.press("Shift+Return")
    assert typist.editor.document().blockCount() == 2


def test_undo_stops_at_the_saved_text(person):
    typist = person().play("wal")
    typist.editor.document().setModified(False)
    assert typist.play("king<Undo>").text == "wal"
    assert not typist.editor.document().isModified()


def test_copy_and_cut_give_plain_text_and_only_copy_reports_it(person):
    typist = person().play("one\u00a0two\nthree")
    typist.select(0, 7)
    typist.press("Ctrl+C")
    assert QApplication.clipboard().text() == "one\u00a0two"
    assert not QApplication.clipboard().mimeData().hasHtml()
    typist.editor.selectAll()
    typist.press("Ctrl+X")
    assert QApplication.clipboard().text() == "one\u00a0two\nthree"
    kept = [text[slice(*typed[0])] for text, typed in typist.kept]
    assert (kept, typist.text) == (["one\u00a0two"], "")


def test_a_paste_that_makes_too_long_a_line_is_refused(person):
    typist = person("ten chars.")
    said = typist.record(typist.page.message)
    typist.paste("x" * (MAX_LINE - 5))
    assert typist.text == "ten chars."
    assert said[0].startswith("Not changed")


def test_dropped_files_are_left_to_the_window(person, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "a.txt")])
    assert not person().editor.canInsertFromMimeData(data)


def test_composing_changes_nothing_until_it_is_committed(person):
    typist = person().play("so wierd ")
    typist.preedit("ni")
    assert typist.text == "so weird "
    assert typist.session.marks
    typist.compose("你好")
    assert typist.typed_text() == "so weird 你好"


def test_a_committed_line_break_leaves_no_unfinished_text_behind(person):
    typist = person("one").play("<compose:\n>")
    assert typist.editor.document().firstBlock().layout().preeditAreaText() == ""


def test_an_input_method_can_replace_what_it_wrote(person):
    typist = person("cafe")
    event = QInputMethodEvent()
    event.setCommitString("é", -1, 1)
    QApplication.sendEvent(typist.editor, event)
    assert typist.marked == "café"


def test_many_replacements_are_one_step(person):
    typist = person("a cat, a cat")
    typist.page.session.replace([Edit(2, 5, "🐎"), Edit(9, 12, "")])
    assert typist.text == "a 🐎, a "
    assert typist.play("<Undo>").text == "a cat, a cat"


def test_keys_saved_are_reported_and_taken_back(person):
    typist = person()
    saved = typist.saved
    typist.play("see you tom[tomorrow]<Undo>")
    assert saved == [5, -5]


def test_words_and_sentences_are_given_to_be_read_aloud_once(person):
    typist = person()
    words = typist.record(typist.page.word_finished)
    sentences = typist.record(typist.page.sentence_finished)
    typist.play('Hi. "So wierd," tomorr[tomorrow] isn\'t tomorr[tomorrow]!  Go\n')
    assert words == ["Hi", "So", "weird", "tomorrow", "isn't", "tomorrow", "Go"]
    assert sentences == ["Hi.", '"So weird," tomorrow isn\'t tomorrow!', "Go"]


def test_corrections_and_chips_are_announced(qtbot, person):
    typist = person("so ")
    said = typist.record(typist.page.narrator.announced)
    typist.play("wierd")
    qtbot.waitUntil(lambda: bool(said))
    assert said[0].startswith(f"Space corrects to weird. 1, {typist.chips[0]}")
    typist.play(" ")
    assert said[1:] == ["Corrected wierd to weird"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Orca needs it")
def test_an_announcement_is_the_texts_description_for_a_moment(person):
    typist, descriptions = person(), []
    typist.editor.setAccessibleDescription = descriptions.append
    typist.play("wierd ")
    assert descriptions[-2:] == ["Corrected wierd to weird", ""]


def test_a_failing_predictor_is_reported_and_typing_goes_on(person, tiny_model):
    typist = person()
    failures = typist.failures
    with BrokenPredictor(model=tiny_model) as broken:
        typist.session.configure(broken, typist.session.settings)
        for character in "becuase it ":
            typist.type(character)
        typist.rest()
    assert typist.text == "becuase it "
    assert 0 < len(failures) < 5  # once for each place in the code
