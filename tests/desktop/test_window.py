import random
import re
import sys
from collections import Counter

import pypdfium2
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAccessible, QGuiApplication, QTextCursor, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabWidget,
)

from foretype.app.usage import Usage
from foretype.base.errors import ForetypeError
from foretype.base.settings import Settings
from foretype_desktop.dialogs.getting_started import GettingStartedDialog
from foretype_desktop.dialogs.keys import KeysDialog
from foretype_desktop.dialogs.settings import SettingsDialog
from foretype_desktop.widgets.fonts import SHIPPED
from foretype_ibus import input_source

CONTROL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def test_documents_keep_their_own_text_and_names(qtbot, window):
    qtbot.keyClicks(window.page.editor, "1")
    qtbot.keyClick(window.page.editor, "n", CONTROL)
    qtbot.keyClicks(QApplication.focusWidget(), "2")
    assert [document.name for document in window.tabs.documents] == ["Untitled", "Untitled 2"]
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Tab, CONTROL)
    assert QApplication.focusWidget().toPlainText() == "1"


@pytest.mark.parametrize(
    ("text", "tab"),
    [
        ("\n  Dear Ann & Bo,\nThanks", "Dear Ann && Bo, •"),
        ("Minutes of the meeting on Tuesday", "Minutes of the meeting on •"),
        ("x" * 50, "x" * 28 + " •"),
        ("  ", "Untitled •"),
        ("PIN 4821 for my bank card", "Untitled •"),
        ("Write to anna@example.org", "Write to •"),
        ("Dear Ann,\nthe password is drgon", "Dear Ann, •"),
    ],
)
def test_an_untitled_tab_shows_its_first_words_and_the_title_does_not(qtbot, window, text, tab):
    editor = window.page.editor
    window.new_document()
    window.tabs.step(1)
    editor.insertPlainText(text)
    qtbot.waitUntil(lambda: window.tabs.tabText(0) == tab)
    assert window.windowTitle() == "Untitled[*] - Foretype"


def test_the_previous_document_has_a_key_with_a_plain_name(qtbot, window):
    for _ in range(2):
        window.new_document()
    assert "Backtab" not in KeysDialog(window).list.toPlainText()
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Tab, CONTROL | SHIFT)
    assert window.tabs.currentIndex() == 1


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
    pdf = pypdfium2.PdfDocument((tmp_path / "lines.pdf").read_bytes())
    assert len(pdf) > 1
    assert pdf[len(pdf) - 1].get_textpage().get_text_range().split()[-3:-1] == ["<b>Line</b>", "99"]


def test_another_predictor_serves_every_page(window, choose, build_model):
    choose("New")
    window.engine.models.use_main(build_model("Zebras graze quietly."))
    for _ in window.pages:
        window.tabs.step(1)
        assert "Zebras" in [chip.text for chip in window.page.session.candidates.chips]


def test_the_dialog_changes_settings_at_once(window):
    controls = SettingsDialog(window, window.speech).controls
    controls["theme"].setCurrentText("Dark")
    controls["chip_keys"].setCurrentText("F1, F2, F3")
    controls["letter_spacing"].setValue(12)
    controls["meaningful"].click()
    controls["chips"].setCurrentText("6")
    chosen = {"chip_keys": ("F1", "F2", "F3"), "letter_spacing": 12, "meaningful": True}
    assert window.settings == Settings.load() == Settings(theme="dark", chips=6, **chosen)
    assert window.engine.models.predictor.meaningful
    assert QApplication.palette().window().color().name() == window.theme.window


def test_the_input_method_is_installed_from_the_dialog_or_the_cause_is_shown(window, monkeypatch):
    installed = []

    def install():
        installed.append(True)
        return "Log out."

    def remove():
        raise ForetypeError("IBus does not answer.")

    fakes = {"is_available": lambda: True, "is_installed": lambda: bool(installed)}
    for name, fake in {**fakes, "install": install, "remove": remove}.items():
        monkeypatch.setattr(input_source, name, fake)
    dialog = SettingsDialog(window, window.speech)
    use, learn = (
        dialog.findChild(QAbstractButton, "input method"),
        dialog.controls["learn_elsewhere"],
    )
    assert not learn.isEnabled()
    for said in ("Log out.", "IBus does not answer."):
        use.click()
        assert (use.isChecked(), learn.isEnabled()) == (True, True)
        assert said in [label.text() for label in dialog.findChildren(QLabel)]


@pytest.mark.skipif(sys.platform == "win32", reason="It would change the real registry")
def test_the_browser_is_set_up_from_the_dialog(window, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    dialog = SettingsDialog(window, window.speech)
    use = dialog.findChild(QAbstractButton, "browser")
    use.click()
    assert use.isChecked() and list(tmp_path.rglob("org.foretype.host.json"))
    assert any("Load unpacked" in label.text() for label in dialog.findChildren(QLabel))
    use.click()
    assert not use.isChecked() and not list(tmp_path.iterdir())


def test_the_list_of_keys_has_the_users_own_and_a_features(window):
    window.engine.change_settings(chip_keys=("F1", "F2", "F3"))
    window.add_action("words", "&Count <i>sheep…", list, "Ctrl+Shift+F9")
    listed = KeysDialog(window).list.toPlainText()
    assert "F1, F2, F3" in listed
    assert "Count <i>sheep" in listed


def test_no_key_does_two_things(window):
    actions = [action for name in window.menus for action in window.menu_items(name)]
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


def test_notices_wait_in_turn_and_move_neither_the_text_nor_the_chips(qtbot, window):
    def places():
        QApplication.processEvents()
        return [each.mapTo(window, QPoint()) for each in (window.page.editor, window.page.bar)]

    def seen():
        return [notice.label.text() for notice in window.notices.showing if notice.isVisible()]

    before = places()
    window.notify("Old")
    window.notify("New")
    window.notify("Tip", can_wait=True)
    assert (places(), seen()) == (before, ["New"])
    assert window.notices.showing[0].more.text().startswith("2 more")
    qtbot.mouseClick(window.notices.showing[0].more, Qt.MouseButton.LeftButton)
    assert window.page.editor.hasFocus()
    for text in ("Old", "Tip", "New"):
        window.remove_document(window.document)  # the notices outlive the page that they were on
        qtbot.wait(1)
        assert seen() == [text]
        window.notices.showing[0].dismiss()
    assert (places(), seen()) == (before, [])


def test_a_double_click_dismisses_one_notice(qtbot, window):
    window.notify("Old")
    cross = window.notify("New").focusProxy()
    QApplication.processEvents()
    at = cross.mapTo(window, cross.rect().center())
    qtbot.mouseDClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=at)
    assert [notice.label.text() for notice in window.notices.showing] == ["Old"]


def test_the_shipped_font_is_listed_previewed_and_used(window):
    dialog = SettingsDialog(window, window.speech)
    dialog.controls["font"].highlighted.emit(1)
    assert dialog.preview.fontInfo().family() == SHIPPED
    assert window.settings.font == ""
    dialog.controls["font"].setCurrentIndex(1)
    assert window.page.editor.fontInfo().family() == SHIPPED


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


def test_getting_started_is_shown_offline_with_its_pictures(window):
    page = GettingStartedDialog(window).page
    pictures = re.findall(r'<img src="([^"]+)"', page.toHtml())
    assert "They are called chips" in page.toPlainText() and len(pictures) == 3
    assert all(page.loadResource(2, QUrl(name)) for name in pictures)
