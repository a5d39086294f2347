import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt

from foretype.app.usage import Usage
from foretype.base.settings import Settings
from foretype_desktop.documents.opening import open_file
from foretype_desktop.documents.saving import save
from foretype_desktop.failure import describe
from foretype_desktop.launch import report_fault, start


@pytest.fixture
def launch(qtbot, show_window, tiny_model):
    def launch(*files, model=tiny_model):
        window = show_window(start(files, model))
        qtbot.waitUntil(lambda: window.engine.models.predictor is not None, timeout=60_000)
        return window

    return launch


def notices(window):
    return " ".join(notice.label.text() for notice in window.notices.showing)


def test_the_chips_are_explained_until_one_is_taken(qtbot, launch):
    window = launch()
    assert all(key in notices(window) for key in ("Tab", "Space corrects", "Backspace undoes"))
    assert window.notices.showing[0].label.font().pointSize() >= 16
    assert window.page.editor.hasFocus()
    qtbot.keyClicks(window.page.editor, "th\t")
    assert "Tab" not in notices(launch())


def test_the_lessons_stay_large_in_a_new_tab(launch):
    window = launch()
    window.new_document()
    assert window.notices.showing[0].label.font().pointSize() >= 16


def test_the_compact_window_comes_back_with_the_files_behind_it(show_window, tiny_model, tmp_path):
    (tmp_path / "old.txt").write_text("old")
    Settings.update(compact=True)
    Usage.update(open_files=[str(tmp_path / "old.txt")])
    window = show_window(start([], tiny_model, reopen=True))
    assert (window.compact, window.document.blank, window.tabs.count()) == (True, True, 2)


def test_a_file_opened_in_private_mode_is_not_noted_later(show_window, tiny_model, tmp_path):
    window = show_window(start([], tiny_model, reopen=True))
    for name, private in (("plain.txt", False), ("private.txt", True)):
        (tmp_path / name).write_text("text")
        window.engine.change_settings(private=private)
        open_file(window, tmp_path / name)
    window.engine.change_settings(private=False)
    assert save(window, window.document)
    assert window.close()
    assert Usage.load().open_files == (str(tmp_path / "plain.txt"),)


def test_the_files_that_are_open_stay_erased_from_the_history(show_window, tiny_model, tmp_path):
    (tmp_path / "old.txt").write_text("old")
    Usage.update(open_files=[str(tmp_path / "old.txt")])
    window = show_window(start([], tiny_model, reopen=True))
    window.engine.user.history.erase()
    assert window.close()
    assert Usage.load().open_files == ()


def test_a_file_that_is_not_there_yet_is_made_on_saving(qtbot, launch, tmp_path):
    window = launch(tmp_path / "new.txt")
    qtbot.keyClicks(window.page.editor, "1")
    qtbot.keyClick(window.page.editor, "s", Qt.KeyboardModifier.ControlModifier)
    assert (tmp_path / "new.txt").read_text() == "1"


def test_the_recovery_offer_does_not_hold_up_another_file(qtbot, window, launch, tmp_path):
    qtbot.keyClicks(window.page.editor, "1")
    window.document.journal.forget_edits()
    window.document.journal.file.release()
    (tmp_path / "other.txt").write_text("other")
    later = launch(tmp_path / "other.txt")
    qtbot.waitUntil(lambda: "1 untitled document" in notices(later))
    assert later.focusWidget().toPlainText() == "other"


def test_a_lost_topic_is_named_and_passed_over(launch, tiny_model, tmp_path):
    Settings.update(topics=(str(tmp_path / "biology.sqlite"),))
    window = launch()
    assert "biology.sqlite" in notices(window)
    assert window.engine.models.predictor.model.path == tiny_model


def test_a_lost_model_is_named_and_english_takes_over(launch, english_model, tmp_path):
    Settings.update(model=str(tmp_path / "thesis.sqlite"))
    window = launch(model=None)
    assert "thesis.sqlite" in notices(window)
    assert window.engine.models.predictor.model.path.name == english_model.name


def test_a_fault_is_reported_without_its_message(window, capsys):
    error = KeyError("private words")
    report_fault(window, error)
    said = notices(window) + describe(error) + capsys.readouterr().err
    assert said.count("KeyError") == 3
    assert "private" not in said


def test_the_command_explains_itself():
    command = [sys.executable, "-m", "foretype_desktop.app", "--help"]
    assert "--model PATH" in subprocess.run(command, capture_output=True, text=True).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the message waits for a click")
def test_a_start_without_a_screen_says_why():
    environment = {**os.environ, "QT_QPA_PLATFORM": "absent", "PATH": ""}
    command = [sys.executable, "-m", "foretype_desktop.app"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert result.stderr.startswith("Foretype could not start.")
    assert "absent" in result.stderr
