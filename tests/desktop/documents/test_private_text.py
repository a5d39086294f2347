"""What private mode and faulty settings do to recovery files and to file dialogs."""

import pytest
from PySide6.QtWidgets import QFileDialog

from foretype.base.paths import data_folder
from foretype.base.settings import Settings
from foretype_desktop.documents.opening import open_file
from foretype_desktop.documents.recovery_prompt import offer_recovery
from foretype_desktop.widgets.path_dialog import Mode, ask_for_paths


def recovery_text(window):
    window.secure_text()
    return b"".join(path.read_bytes() for path in data_folder().glob("recovery/*.recovery"))


def write_settings(window, text):
    Settings.path().write_text(text)
    window.engine.refresh_settings()


@pytest.fixture
def dialogs(monkeypatch):
    """For each file dialog, whether it was Qt's own, and the name that it offered."""
    seen = []

    def cancel(dialog):
        is_own = dialog.testOption(QFileDialog.Option.DontUseNativeDialog)
        seen.append((is_own, "".join(dialog.selectedFiles()).rpartition("/")[2]))

    monkeypatch.setattr(QFileDialog, "exec", cancel)
    return seen


def test_recovery_resumes_only_once_private_text_is_saved(window, choose, answer, tmp_path):
    window.page.editor.insertPlainText("shopping")
    choose("New")
    choose("Private Mode")
    window.page.editor.insertPlainText("diary")
    assert not window.status.no_recovery.isVisible()
    choose("Private Mode")
    window.page.editor.insertPlainText(" again")
    assert b"diary" not in recovery_text(window)
    assert b"shopping" in recovery_text(window)
    assert window.status.no_recovery.isVisible()
    window.tabs.step(1)
    assert not window.status.no_recovery.isVisible()
    window.tabs.step(1)
    answer(tmp_path / "saved.txt")
    choose("Save")
    assert not window.status.no_recovery.isVisible()
    window.page.editor.insertPlainText(" later")
    assert b"later" in recovery_text(window)


def test_only_reading_in_private_mode_stops_no_recovery(qtbot, window, choose, tmp_path):
    (tmp_path / "notes.txt").write_text("teh notes")
    choose("Private Mode")
    open_file(window, tmp_path / "notes.txt")
    choose("Bigger Text")
    choose("Private Mode")
    qtbot.keyClicks(window.page.editor, "1")
    assert b"1teh notes" in recovery_text(window)


def test_private_text_names_no_file_and_meets_no_system_dialog(window, choose, dialogs):
    window.page.editor.insertPlainText("My test results")
    choose("Save As…")
    choose("Private Mode")
    window.page.editor.insertPlainText(" are bad")
    for item in ("Save As…", "Export as PDF…", "Open…", "Private Mode", "Save As…"):
        choose(item)
    assert [is_own for is_own, _ in dialogs] == [False, True, True, True, False]
    assert dialogs[0][1] == "My test results.txt"
    assert dialogs[1][1] == dialogs[4][1] == "Untitled.txt"


@pytest.mark.parametrize("typo", ['{"font_size": 14,}', "", "[]"])
def test_a_typo_in_the_settings_stops_no_recovery(window, typo):
    window.page.editor.insertPlainText("before")
    assert b"before" in recovery_text(window)
    write_settings(window, typo)
    assert "cannot be read" in window.notices.showing[0].label.text()
    window.page.editor.insertPlainText(" after")
    assert b"before after" in recovery_text(window)
    assert not window.status.private.isVisible()
    assert not window.engine.user.may_store()


def test_a_typo_in_the_settings_does_not_end_private_mode(window, choose):
    choose("Private Mode")
    write_settings(window, '{"private": true,}')
    window.page.editor.insertPlainText("diary")
    assert recovery_text(window) == b""


def test_a_start_with_unreadable_settings_deletes_no_recovery_file(window, make_window):
    window.page.editor.insertPlainText("before the crash")
    window.secure_text()
    window.document.journal.file.release()
    Settings.path().write_text("{,}")
    later = make_window()
    offer_recovery(later).buttons["Restore"].click()
    later.page.editor.insertPlainText("diary")
    assert b"before the crash" in recovery_text(later)
    assert b"diary" not in recovery_text(later)


def test_a_wrong_value_is_named_in_a_notice(window):
    write_settings(window, '{"format": 2, "font_size": "large"}')
    assert "font_size" in window.notices.showing[0].label.text()


def test_a_wrong_value_does_not_end_private_mode(window, choose):
    choose("Private Mode")
    write_settings(window, '{"format": 2, "private": "true"}')
    assert window.status.private.isVisible()


def test_qt_keeps_no_note_of_the_folders_that_were_visited(qtbot, window, answer, tmp_path):
    (folder := tmp_path / "Thistlewaite").mkdir()
    answer(folder / "note.txt")
    assert ask_for_paths(window, "Save", Mode.AnyFile, folder=folder) == [folder / "note.txt"]
    qtbot.waitUntil(lambda: window.findChild(QFileDialog) is None)
    later = QFileDialog(window)
    assert str(folder) not in [*later.history(), later.directory().path()]
