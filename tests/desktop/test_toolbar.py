"""The toolbar's buttons, and its count of mistakes."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from foretype_desktop.review import counter


@pytest.fixture
def window(make_window, rules_model, monkeypatch):
    monkeypatch.setattr(counter, "PAUSE", 10)
    return make_window(rules_model)


def click(window, label):
    QTest.mouseClick(window.toolbar.buttons[label], Qt.MouseButton.LeftButton)


def test_the_buttons_do_their_jobs_and_leave_the_focus_in_the_text(qtbot, window, answer, tmp_path):
    buttons = window.toolbar.buttons
    assert list(buttons) == ["Open", "Save", "Undo", "Read Aloud", "Check", "Keyboard"]
    assert not any(button.icon().pixmap(20).isNull() for button in buttons.values())
    qtbot.keyClicks(window.page.editor, "one two")
    click(window, "Undo")
    click(window, "Keyboard")
    assert window.settings.keyboard
    assert window.page.editor.hasFocus()
    answer(tmp_path / "one.txt")
    click(window, "Save")
    assert (tmp_path / "one.txt").read_text() == "one "


def test_it_can_be_hidden_and_the_compact_window_has_none(window, choose):
    choose("Toolbar")
    assert (window.toolbar.isVisible(), window.settings.toolbar) == (False, False)
    choose("Toolbar")
    assert window.toolbar.isVisible()
    window.engine.change_settings(compact=True)
    assert (window.toolbar.isVisible(), window.settings.toolbar) == (False, True)


def test_check_counts_the_mistakes_out_of_sight_too(qtbot, window):
    check, keyboard = window.toolbar.buttons["Check"], window.toolbar.buttons["Keyboard"]
    place = keyboard.pos()
    window.page.editor.setPlainText("My freind is here." + "\n" * 100 + "I was very hapy.")
    qtbot.waitUntil(lambda: check.text() == "Check (2)")
    assert keyboard.pos() == place
    first = window.page
    window.new_document()
    assert check.text() == "Check"
    window.tabs.setCurrentWidget(first)
    qtbot.waitUntil(lambda: check.text() == "Check (2)")
    click(window, "Check")
    qtbot.waitUntil(lambda: first.editor.textCursor().selectedText() == "freind")
    qtbot.keyClick(first.editor, Qt.Key.Key_Tab)
    qtbot.waitUntil(lambda: check.text() == "Check (1)")


def test_a_text_too_long_to_count_gets_a_plus(qtbot, window, monkeypatch):
    monkeypatch.setattr(counter, "AHEAD", 50)
    window.page.editor.setPlainText("My freind is here." + "\n" * 100 + "I was very hapy.")
    qtbot.waitUntil(lambda: window.toolbar.buttons["Check"].text() == "Check (1+)")


def test_the_encoding_shows_only_when_it_is_not_plain_utf_8(window, answer, tmp_path):
    assert not window.status.encoding.isVisible()
    (tmp_path / "wide.txt").write_text("wide", "utf-16")
    answer(tmp_path / "wide.txt")
    click(window, "Open")
    assert window.status.encoding.isVisible()


def test_the_keyboard_button_stays_on_while_a_switch_needs_the_keys(window):
    button = window.toolbar.buttons["Keyboard"]
    window.engine.change_settings(switch=True)
    click(window, "Keyboard")
    assert button.isChecked() and not window.settings.keyboard
    window.engine.change_settings(switch=False)
    assert button.isEnabled() and not button.isChecked()
