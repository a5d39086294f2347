"""Dwell, with a real pointer and a clock that the test winds."""

import random

import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QMessageBox, QTreeView

from foretype.base.settings import Settings
from foretype_desktop.access.rests import TICK
from foretype_desktop.dialogs.settings import SettingsDialog
from foretype_desktop.keyboard.board import Board


class Pointer:
    def __init__(self, window):
        self.now, self._window = 0.0, window
        self.dwell = window.access.dwell
        self.dwell.clock = lambda: self.now
        self.leave()

    def move(self, widget, at=None):
        QCursor.setPos(widget.mapToGlobal(widget.rect().center() if at is None else at))
        return self.wait(0)

    def wait(self, seconds):
        for _ in range(max(1, round(seconds / TICK))):
            self.now += TICK
            self.dwell.look()
        for _ in range(3):  # the press, the click that it posts, and what that brings about
            QApplication.processEvents()
        return self

    def rest(self, widget, at=None):
        return self.move(widget, at).wait(1.1)

    def gaze(self, widget, seconds, chance, at=None):
        """Look as an eye tracker reports it: with noise, and with strays of up to 150 ms."""
        centre = widget.mapToGlobal(widget.rect().center() if at is None else at)
        end = self.now + seconds
        while self.now < end:
            QCursor.setPos(centre + QPoint(*(round(chance.gauss(0, 8)) for _ in "xy")))
            self.wait(0.05)
            if chance.random() < 0.1:
                QCursor.setPos(centre + QPoint(*(chance.randint(-120, 120) for _ in "xy")))
                self.wait(chance.uniform(0.025, 0.15))
                QCursor.setPos(centre)
                self.wait(0)
        return self

    def leave(self):
        return self.move(self._window.page.editor, QPoint(3, 3)).wait(0.7)

    def choose(self, menu, text):
        action = next(each for each in menu.actions() if each.text().replace("&", "") == text)
        return self.rest(menu, menu.actionGeometry(action).center())


@pytest.fixture
def window(make_window, english_model):
    Settings.update(keyboard=True, dwell=True)
    window = make_window(english_model)
    window.setGeometry(10, 10, 780, 780)
    QApplication.processEvents()
    return window


@pytest.fixture
def pointer(window):
    return Pointer(window)


@pytest.fixture
def keys(window):
    return {key.text(): key for key in window.access.keyboard.board.keys}


def text(window):
    return window.document.lines().text


def test_a_rest_counts_down_and_presses(window, pointer, keys):
    pointer.move(keys["a"]).wait(0.5)
    assert (text(window), pointer.dwell.countdown.share) == ("", pytest.approx(0.5))
    assert pointer.dwell.countdown.isVisible()
    pointer.wait(0.6)
    assert (text(window), pointer.dwell.countdown) == ("a", None)
    assert window.page.editor.hasFocus()


def test_passing_over_presses_nothing(window, pointer, keys):
    for key in "asdf":
        pointer.move(keys[key]).wait(0.9)
    assert text(window) == ""


def test_nothing_is_pressed_twice_until_the_pointer_has_left(window, pointer, keys):
    key = keys["l"]
    pointer.rest(key).wait(5).rest(key, QPoint(5, 5))
    pointer.rest(key, QPoint(-3, 5)).rest(key)  # a tremor at its edge is no leaving
    assert text(window) == "l"
    pointer.move(keys["k"]).wait(0.4).rest(key)
    assert text(window) == "ll"


@pytest.mark.parametrize("stray", [0.06, 0.2])
def test_a_brief_stray_neither_restarts_the_count_nor_presses_twice(window, pointer, keys, stray):
    for _ in range(3):
        pointer.move(keys["t"]).wait(0.35).move(keys["y"]).wait(stray)
    assert text(window) == "t"
    for _ in range(20):
        pointer.move(keys["t"]).wait(0.35).move(keys["y"]).wait(stray)
    for _ in range(3):
        pointer.move(keys["t"]).wait(1.5).move(keys["y"]).wait(stray)
    assert text(window) == "t"


@pytest.mark.parametrize("seed", range(5))
def test_a_sentence_is_written_with_jitter(window, pointer, keys, seed):
    chance = random.Random(seed)
    for name in ["Shift", *"thank", "Space"]:
        pointer.gaze(keys[name], chance.uniform(2, 4), chance)
    pointer.gaze(window.page.bar.chips[0], 6, chance)  # and its successor is not taken
    for name in "al":
        pointer.gaze(keys[name], 2, chance)
    pointer.leave().gaze(keys["l"], 2, chance).gaze(keys["."], 2, chance)
    assert text(window).strip() == "Thank you all."


def test_shift_and_place_cursor_select_despite_jitter(window, pointer, keys):
    editor, chance = window.page.editor, random.Random(1)
    editor.insertPlainText("one\n\n\ntwo and three")
    pointer.rest(keys["Shift"]).rest(pointer.dwell.caret)
    pointer.gaze(editor.viewport(), 2, chance, QPoint(200, 14)).rest(keys["Copy"])
    assert QApplication.clipboard().text() == "\n\n\ntwo and three"


def test_copying_from_the_compact_window_does_not_hide_it(window, pointer):
    window.engine.change_settings(compact=True)
    window.page.editor.insertPlainText("On my way")
    pointer.leave().rest(window.access.compact.copy)
    assert QApplication.clipboard().text() == "On my way"
    assert (text(window), window.isMinimized()) == ("", False)


def test_a_chip_is_taken_and_its_successor_is_not(qtbot, window, pointer):
    qtbot.keyClicks(window.page.editor, "thank ")
    chip = window.page.bar.chips[0]
    pointer.wait(0).rest(chip).wait(5).rest(chip, QPoint(9, 9))
    assert text(window) == "thank you "


def test_a_chip_that_changes_under_the_pointer_is_not_taken(qtbot, window, pointer):
    qtbot.keyClicks(window.page.editor, "thank ")
    chip = window.page.bar.chips[0]
    pointer.move(chip).wait(0.9)
    qtbot.keyClicks(window.page.editor, "g")
    pointer.wait(0).wait(0.2).wait(5).rest(chip, QPoint(9, 9))
    assert text(window) == "thank g"


def test_it_pauses_and_resumes(window, pointer, keys):
    pause = pointer.dwell.pause
    pointer.rest(pause).wait(5).rest(keys["a"]).rest(pause).rest(keys["b"])
    assert text(window) == "b"


def test_the_text_is_a_place_to_rest_until_the_caret_is_asked_for(window, pointer, keys):
    editor = window.page.editor
    editor.insertPlainText("1234")
    pointer.rest(editor.viewport(), QPoint(1, 8)).rest(keys["5"])
    pointer.rest(pointer.dwell.caret).rest(editor.viewport(), QPoint(1, 8)).rest(keys["0"])
    assert (text(window), pointer.dwell.caret.isChecked()) == ("012345", False)


def test_menus_are_opened_used_and_left(window, pointer, keys):
    window.page.editor.insertPlainText("Hello")
    pointer.choose(window.menuBar(), "Edit").choose(window.menus["edit"], "Select All")
    assert window.page.editor.textCursor().selectedText() == "Hello"
    pointer.choose(window.menuBar(), "Help")
    assert QApplication.activePopupWidget()
    pointer.rest(keys["z"]).wait(5)
    assert (QApplication.activePopupWidget(), text(window)) == (None, "Hello")


def test_coming_back_into_a_menu_does_not_close_it(window, pointer):
    menu = window.menus["view"]
    pointer.choose(window.menuBar(), "View")
    pointer.move(menu, QPoint(menu.width() + 5, 20)).wait(0.9)
    pointer.move(menu, QPoint(menu.width() - 12, 20)).wait(0.5)
    assert menu.isVisible()
    menu.close()


def test_one_rest_answers_one_notice(window, pointer):
    chosen = []
    window.notify("Old", {"Yes": lambda: chosen.append("old")})
    button = window.notify("New", {"Yes": lambda: chosen.append("new")}).buttons["Yes"]
    pointer.wait(0).rest(button).wait(5).wait(5)
    assert chosen == ["new"]


def test_quitting_is_answered_and_the_keys_behind_the_question_are_dead(window, pointer, keys):
    def answer():
        box = QApplication.activeModalWidget()
        try:
            assert isinstance(box, QMessageBox)
            pointer.rest(keys["Undo"]).rest(pointer.dwell.pause)
            assert pointer.dwell.pause.isChecked()
            pointer.leave().rest(pointer.dwell.pause)
            pointer.rest(next(each for each in box.buttons() if each.text() == "Discard All"))
        finally:
            if box.isVisible():
                box.reject()

    for _ in range(2):
        window.new_document().page.editor.insertPlainText("unsaved")
    QTimer.singleShot(0, answer)
    assert window.close()
    assert text(window) == "unsaved"


def test_a_file_is_saved_in_a_folder_that_dwell_opens(qtbot, window, pointer, keys, tmp_path):
    def place_of_folder(dialog):
        view = dialog.findChild(QTreeView)
        qtbot.waitUntil(lambda: view.model().rowCount(view.rootIndex()) > 0)
        row = view.visualRect(view.model().index(0, 0, view.rootIndex()))
        return view.viewport().mapTo(dialog, row.center())

    def answer():
        dialog = QApplication.activeModalWidget()
        try:
            dialog.setDirectory(str(tmp_path))
            dialog.setViewMode(dialog.ViewMode.Detail)
            qtbot.waitUntil(lambda: bool(dialog.findChild(Board)))
            pointer.rest(dialog, place_of_folder(dialog))
            buttons = dialog.findChild(QDialogButtonBox)
            pointer.rest(buttons.button(QDialogButtonBox.StandardButton.Save))
        finally:
            if dialog.isVisible():
                dialog.reject()

    (tmp_path / "Letters").mkdir()
    window.page.editor.insertPlainText("Dear Jo")
    pointer.move(keys["Save"])
    pointer.now += 2
    pointer.dwell.look()
    QTimer.singleShot(0, answer)
    qtbot.waitUntil((tmp_path / "Letters" / "Dear Jo.txt").exists)


def test_dwell_changes_settings_but_cannot_turn_itself_off(qtbot, window, pointer):
    dialog = SettingsDialog(window, window.speech)
    with qtbot.waitActive(dialog):
        dialog.open()
    bar, order = dialog.tabs.tabBar(), dialog.controls["key_order"]
    pointer.rest(bar, bar.tabRect(dialog.tabs.indexOf(order.parent())).center())
    pointer.rest(dialog.controls["dwell"]).rest(order)
    view = order.view()
    qtbot.wait(QApplication.doubleClickInterval() + 50)  # until then a list ignores clicks
    pointer.rest(view.viewport(), view.visualRect(view.model().index(1, 0)).center())
    assert (window.settings.dwell, window.settings.key_order) == (True, "alphabetical")
    dialog.reject()


def test_switched_off_it_is_gone(qtbot, window, pointer):
    pause = pointer.dwell.pause
    window.engine.change_settings(dwell=False)
    assert (window.access.dwell, pause.isVisible()) == (None, False)
