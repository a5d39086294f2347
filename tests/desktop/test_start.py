"""The page takes keys before the engine has loaded, and none is lost."""

import gc
import subprocess
import sys
import threading
import weakref

import pytest
from PySide6.QtCore import Qt, QTimer

from foretype.app import opener
from foretype.app.models import ModelState
from foretype.app.usage import Usage
from foretype.base.errors import ModelError
from foretype.base.paths import data_folder
from foretype.base.settings import Settings
from foretype_desktop.launch import start

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
SLOW = 60_000  # ms
LINE = "we saw a zorble by the sea "


@pytest.fixture
def gate(monkeypatch):
    """The model does not open until this is set."""
    gate, real = threading.Event(), opener.Opener.open_main

    def open_main(self, model):
        self._wait("Unpacking.", gate.wait)
        return real(self, model)

    monkeypatch.setattr(opener.Opener, "open_main", open_main)
    return gate


@pytest.fixture
def early(gate, show_window, tiny_model, qtbot):
    """Starts an editor whose engine is still loading."""

    def launch(*files, model=tiny_model):
        window = show_window(start(files, model, reopen=True))
        qtbot.waitUntil(lambda: "Unpacking" in window.status.currentMessage())
        return window

    yield launch
    gate.set()


@pytest.fixture
def finish(gate, qtbot):
    def finish(window):
        gate.set()
        qtbot.waitUntil(lambda: window.engine.models.state is ModelState.READY, timeout=SLOW)

    return finish


def text(window):
    return window.page.editor.toPlainText()


def chips(window):
    return [chip.word for chip in window.page.bar.chips]


def notices(window):
    return " ".join(notice.label.text() for notice in window.notices.showing)


def learned(engine):
    return {entry.word for entry in engine.models.predictor.profile.entries()}


def test_early_keys_show_and_the_chips_then_answer_them(qtbot, early, finish):
    window = early()
    qtbot.keyClicks(window.focusWidget(), "in thx\b")
    assert (text(window), chips(window)) == ("in th", ["", "", ""])
    finish(window)
    qtbot.waitUntil(lambda: "the" in chips(window))
    assert not window.status.currentMessage()
    qtbot.keyClicks(window.focusWidget(), "e\b\b\b")
    assert text(window) == "in "


def test_early_keys_can_be_undone_later(qtbot, early, finish):
    window = early()
    qtbot.keyClicks(window.focusWidget(), "one two")
    finish(window)
    steps = []
    for _ in range(2):
        qtbot.keyClick(window.focusWidget(), "z", CTRL)
        steps.append(text(window))
    assert steps == ["one ", ""]


def test_no_early_key_waits_for_the_engine(qtbot, early):
    window = early()
    keys = Qt.Key.Key_Escape, Qt.Key.Key_Right, Qt.Key.Key_F7, Qt.Key.Key_Escape
    qtbot.keyClicks(window.focusWidget(), "teh ")
    qtbot.keyClick(window.focusWidget(), "1", Qt.KeyboardModifier.AltModifier)
    for key in keys:
        qtbot.keyClick(window.focusWidget(), key)
    qtbot.keyClick(window.focusWidget(), "n", CTRL)
    qtbot.keyClicks(window.focusWidget(), "two")
    assert [page.editor.toPlainText() for page in window.pages] == ["teh ", "two"]
    assert not window.engine.models.predictor


def test_early_keys_go_to_the_named_file_and_are_saved_and_learned(qtbot, early, finish, tmp_path):
    old, named = tmp_path / "old.txt", tmp_path / "named.txt"
    old.write_text("old")
    named.write_text("end")
    Usage.update(open_files=[str(old)])
    window = early(named)
    qtbot.keyClicks(window.focusWidget(), LINE)
    qtbot.keyClick(window.focusWidget(), "s", CTRL)
    assert (named.read_text(), window.pages[0].editor.toPlainText()) == (LINE + "end", "old")
    finish(window)
    assert "zorble" in learned(window.engine)


def test_closing_at_once_asks_saves_and_learns(qtbot, early, gate, answer, make_window, tmp_path):
    window = early(tmp_path / "new.txt")
    qtbot.keyClicks(window.focusWidget(), LINE)
    answer("Save")
    QTimer.singleShot(100, gate.set)
    assert window.close()
    assert (tmp_path / "new.txt").read_text() == LINE
    assert "zorble" in learned(make_window().engine)


def test_a_window_that_is_closed_before_it_is_painted_loads_nothing(qtbot, tiny_model):
    window = start([], tiny_model)
    window.close()
    qtbot.wait(50)
    assert not window.engine.models.predictor
    window.deleteLater()


def test_early_keys_outlive_a_crash_and_a_restore_leaves_new_ones(qtbot, early):
    crashed = early()
    qtbot.keyClicks(crashed.focusWidget(), "before")
    qtbot.waitUntil(crashed.document.journal.file.path.exists)
    crashed.document.journal.wait()
    crashed.document.journal.file.release()
    window = early()
    qtbot.keyClicks(window.focusWidget(), "after")
    qtbot.waitUntil(lambda: "recovered" in notices(window))
    window.notices.showing[0].buttons["Restore"].click()
    assert [page.editor.toPlainText() for page in window.pages] == ["after", "before"]


@pytest.mark.parametrize("from_the_start", [True, False])
def test_private_mode_holds_from_the_first_key(qtbot, early, finish, from_the_start):
    Settings.update(private=from_the_start)
    window = early()
    if not from_the_start:
        qtbot.keyClick(window.focusWidget(), "p", CTRL | SHIFT)
    qtbot.keyClicks(window.focusWidget(), LINE)
    window.document.journal.forget_edits()
    window.copy_everything(clear=False)
    assert not list(data_folder().glob("recovery/*.recovery"))
    qtbot.keyClick(window.focusWidget(), "p", CTRL | SHIFT)
    finish(window)
    window.copy_everything(clear=False)
    assert not window.settings.private
    assert "zorble" not in learned(window.engine)


def test_a_bad_model_costs_no_key(qtbot, early, finish, english_model, tmp_path):
    (tmp_path / "bad.sqlite").write_text("no model")
    window = early(model=tmp_path / "bad.sqlite")
    qtbot.keyClicks(window.focusWidget(), "in th")
    finish(window)
    assert "bad.sqlite" in notices(window)
    assert (text(window), "the" in chips(window)) == ("in th", True)


def test_with_no_model_at_all_text_is_still_saved(qtbot, show_window, monkeypatch, tmp_path):
    def open_main(_self, _model):
        raise ModelError("The disk is full.")

    monkeypatch.setattr(opener.Opener, "open_main", open_main)
    window = show_window(start([tmp_path / "new.txt"], None))
    qtbot.waitUntil(lambda: "The disk is full." in notices(window))
    qtbot.keyClicks(window.focusWidget(), LINE)
    qtbot.keyClick(window.focusWidget(), "s", CTRL)
    assert window.close()
    assert (tmp_path / "new.txt").read_text() == LINE


def test_the_window_takes_keys_without_the_slow_imports():
    code = """if True:
        import os, sys
        from PySide6.QtTest import QTest
        from foretype_desktop import launch, qt_application
        application = qt_application.make_application()
        QTest.keyClicks(launch.start([], None).page.editor, "a word ")
        print(*sys.modules, flush=True)
        os._exit(0)
    """
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "foretype.session" in loaded.split()
    assert not {"numpy", "sqlalchemy", "foretype.predictor"} & set(loaded.split())


def test_files_that_macos_names_in_events_are_opened_early_and_late(tiny_model, tmp_path):
    code = """if True:
        import os, sys
        from PySide6.QtCore import QTimer
        from PySide6.QtGui import QFileOpenEvent
        from PySide6.QtWidgets import QApplication
        from foretype_desktop import app, launch

        def start(*arguments, real=launch.start, **options):
            QApplication.sendEvent(QApplication.instance(), QFileOpenEvent("early.txt"))
            window = real(*arguments, **options)
            def later():
                QApplication.sendEvent(QApplication.instance(), QFileOpenEvent("late.txt"))
                print(*(page.editor.toPlainText() for page in window.pages), flush=True)
                # On Windows an import starts a process. Ending in the midst of that strands it.
                window.predictor_changed.connect(lambda: os._exit(0))
            QTimer.singleShot(0, later)
            return window

        launch.start = start
        app.main()
    """
    (tmp_path / "early.txt").write_text("one")
    (tmp_path / "late.txt").write_text("two")
    command = [sys.executable, "-c", code, "--model", tiny_model]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.stdout.split() == ["one", "two"]


def test_a_document_that_was_open_at_the_start_is_let_go_of(qtbot, early, finish, tmp_path):
    (tmp_path / "long.txt").write_text("\n".join(f"this is line {n}" for n in range(20_000)))
    window = early(tmp_path / "long.txt")
    finish(window)
    index = weakref.ref(window.page.session.offers.document)
    qtbot.waitUntil(lambda: index().size > 0)
    qtbot.keyClick(window.focusWidget(), "w", CTRL)
    qtbot.keyClicks(window.focusWidget(), LINE)  # the predictor keeps its last few contexts
    qtbot.waitUntil(lambda: gc.collect() >= 0 and index() is None)
