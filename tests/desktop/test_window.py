import random
from collections import Counter

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QGuiApplication, QTextCursor, QWheelEvent
from PySide6.QtPdf import QPdfDocument
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTabWidget,
)

from foretype.app.settings import Settings
from foretype.app.usage import Usage
from foretype_desktop.dialogs.keys import KeysDialog
from foretype_desktop.dialogs.settings import SettingsDialog

CONTROL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def test_documents_keep_their_own_text_and_names(qtbot, window):
    qtbot.keyClicks(window.page.editor, "1")
    qtbot.keyClick(window.page.editor, "n", CONTROL)
    qtbot.keyClicks(QApplication.focusWidget(), "2")
    assert [window.tabs.tabText(index) for index in range(2)] == ["Untitled •", "Untitled 2 •"]
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Tab, CONTROL)
    assert QApplication.focusWidget().toPlainText() == "1"


def test_copying_everything_clears_an_untitled_page_and_undo_restores_it(qtbot, window):
    window.page.editor.insertPlainText("See you\xa0soon\nJo")
    kept = []
    window.text_kept.connect(lambda page: kept.append(page.editor.document().blockCount()))
    qtbot.keyClick(window.page.editor, "c", CONTROL | SHIFT)
    assert QGuiApplication.clipboard().text() == "See you\xa0soon\nJo"
    assert kept == [2]
    assert not window.document.unsaved
    assert not window.isWindowModified()
    qtbot.keyClick(window.page.editor, "z", CONTROL)
    assert window.document.lines().text == "See you\xa0soon\nJo"
    assert window.isWindowModified()


def test_copying_everything_leaves_a_file_as_it_is(window, choose, answer, tmp_path):
    window.page.editor.insertPlainText("Kept")
    answer(tmp_path / "kept.txt")
    choose("Save")
    choose("Copy Everything")
    assert QGuiApplication.clipboard().text() == window.document.lines().text == "Kept"


def test_the_word_count_follows_any_edit(qtbot, window):
    chance, editor = random.Random(1), window.page.editor
    for _ in range(60):
        cursor = editor.textCursor()
        for mode in (QTextCursor.MoveMode.MoveAnchor, QTextCursor.MoveMode.KeepAnchor):
            cursor.setPosition(chance.randrange(editor.document().characterCount()), mode)
        cursor.insertText("".join(chance.choices(["word", " ", "\n"], k=chance.randrange(40))))
        if chance.random() < 0.2:
            editor.undo()
        if chance.random() < 0.05:
            qtbot.wait(160)
    words = len(editor.toPlainText().split())
    editor.selectAll()
    qtbot.waitUntil(lambda: window.status.words.text() == f"{words} of {words} words")


def test_keys_saved_are_shown_and_add_up_across_runs(qtbot, window, make_window):
    qtbot.keyClicks(window.page.editor, "th")
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Tab)
    saved = len(window.document.lines().text) - 3
    assert saved > 0
    assert window.status.keys_saved.text().startswith(f"{saved} key")
    window.document.text.setModified(False)
    window.close()
    assert Usage.load().keys_saved == saved
    assert make_window().status.keys_saved.text() == window.status.keys_saved.text()


def test_zoom_by_key_and_wheel_is_remembered(qtbot, window):
    editor, usual = window.page.editor, Settings().font_size
    qtbot.keyClick(editor, "=", CONTROL)
    place, notch = QPointF(50, 50), QPoint(0, 120)
    rest = (Qt.MouseButton.NoButton, CONTROL, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(editor.viewport(), QWheelEvent(place, place, QPoint(), notch, *rest))
    assert editor.font().pointSize() == Settings.load().font_size == usual + 2
    qtbot.keyClick(editor, "0", CONTROL)
    assert editor.font().pointSize() == usual


def test_the_window_comes_back_at_its_size(window, make_window):
    window.resize(701, 503)
    window.close()
    assert make_window().size().toTuple() == (701, 503)


def test_a_pdf_holds_every_page_of_the_text(qtbot, window, choose, answer, tmp_path):
    window.engine.change_settings(theme="dark")
    window.page.editor.insertPlainText("\n".join(f"<b>Line</b> {number}" for number in range(100)))
    answer(tmp_path / "lines")
    with qtbot.waitSignal(window.text_kept):
        choose("Export as PDF…")
    pdf = QPdfDocument()
    pdf.load(str(tmp_path / "lines.pdf"))
    assert pdf.pageCount() > 1
    assert pdf.getAllText(pdf.pageCount() - 1).text().split()[-3:-1] == ["<b>Line</b>", "99"]


def test_another_predictor_serves_every_page(window, choose, build_model):
    choose("New")
    window.engine.use_model(build_model("Zebras graze quietly."))
    for _ in window.pages:
        window.tabs.step(1)
        assert "Zebras" in [chip.text for chip in window.page.session.candidates.chips]


def test_the_dialog_changes_settings_at_once(window):
    controls = SettingsDialog(window, window.speech).controls
    controls["theme"].setCurrentText("Dark")
    controls["chip_keys"].setCurrentText("F1, F2, F3")
    controls["letter_spacing"].setValue(12)
    controls["meaningful"].click()
    chosen = {"chip_keys": ("F1", "F2", "F3"), "letter_spacing": 12, "meaningful": True}
    assert window.settings == Settings.load() == Settings(theme="dark", **chosen)
    assert window.engine.predictor.meaningful
    assert QApplication.palette().window().color().name() == window.theme.window


def test_the_list_of_keys_has_the_users_own_and_a_features(window):
    window.engine.change_settings(chip_keys=("F1", "F2", "F3"))
    window.add_action("words", "&Count <i>sheep…", list, "Ctrl+Shift+F9")
    listed = KeysDialog(window).list.toPlainText()
    assert "F1, F2, F3" in listed
    assert "Count <i>sheep" in listed


def test_no_key_does_two_things(window):
    actions = [action for menu in window.menus.values() for action in menu.actions()]
    keys = Counter(key.toString() for action in actions for key in action.shortcuts())
    chip_keys = SettingsDialog(window, window.speech).controls["chip_keys"]
    keys.update(
        key for row in range(chip_keys.count()) for key in chip_keys.itemText(row).split(", ")
    )
    assert keys.most_common(1)[0][1] == 1


def test_a_notice_is_reached_and_answered_by_keyboard(qtbot, window):
    chosen = []
    window.notify("Tea?", {"Yes": lambda: chosen.append("tea")})
    assert window.page.editor.hasFocus()
    qtbot.keyClick(window.page.editor, Qt.Key.Key_F6, SHIFT)
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert chosen == ["tea"]
    assert window.notices.showing == []
    assert window.page.editor.hasFocus()


@pytest.mark.parametrize(
    "kind", [QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QTabWidget]
)
def test_every_control_has_an_accessible_name(window, kind):
    window.notify("Tea?", {"Yes": list})
    SettingsDialog(window, window.speech)
    controls = [
        control
        for control in window.findChildren(kind)
        if not control.objectName().startswith("qt_")  # a part of one of Qt's own controls
    ]
    name = QAccessible.Text.Name
    assert controls
    assert [c for c in controls if not QAccessible.queryAccessibleInterface(c).text(name)] == []
