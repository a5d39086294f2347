"""Which of a document's text is learned, and when."""

from PySide6.QtGui import QGuiApplication

from foretype.base.paths import profile_path
from foretype.profile import Status


def test_only_text_that_was_typed_and_kept_is_learned_once(
    window, write, choose, answer, listed, tmp_path
):
    QGuiApplication.clipboard().setText("Pasted walrus. ")
    choose("Paste")
    write("The badger\b\b\b\b\b\botter swam.")
    assert listed() == {}
    answer(tmp_path / "note.txt")
    choose("Save As…")
    choose("Save")
    choose("Copy Everything")
    assert listed() == dict.fromkeys(["the", "otter", "swam"], (Status.LEARNED, 1))


def test_a_copied_selection_is_learned_and_clearing_unlearns_nothing(window, write, choose, listed):
    write("The otter swam")
    choose("Select All")
    choose("Copy")
    choose("Cut")
    write("A heron flew")
    choose("Copy Everything")
    assert window.page.editor.toPlainText() == ""
    assert {"otter", "heron"} <= set(listed())


def test_cutting_text_does_not_teach_it(window, write, choose, listed):
    write("The otter swam")
    choose("Select All")
    choose("Cut")
    write("A heron flew")
    choose("Copy Everything")
    assert set(listed()) == {"a", "heron", "flew"}


def test_what_was_typed_in_private_is_not_learned_later(window, write, choose, listed):
    choose("Private Mode")
    write("The otter swam. ")
    choose("Copy Everything")
    write("The badger dug. ")
    choose("Private Mode")
    write("A heron flew.")
    choose("Copy Everything")
    assert set(listed()) == {"a", "heron", "flew"}


def test_never_suggest_and_add_last_even_in_private(window, make_window, write, choose):
    choose("Private Mode")
    write("Thank you very ")
    window.page.never_suggest.emit("much")
    window.page.add_word.emit("Zorblax", 0)
    assert "much" not in [chip.text for chip in window.page.session.candidates.chips]
    window.engine.models.predictor.profile.flush()
    profile = make_window().engine.models.predictor.profile
    assert profile.is_forgotten("much")
    assert profile.is_added("zorblax")


def test_a_damaged_profile_is_reported(make_window):
    profile_path().write_text("Not a database. " * 50)
    [notice] = make_window().notices.showing
    assert "damaged" in notice.label.text()
