"""Writing with clicks on the on-screen keyboard."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QWidget

from foretype.base.settings import Settings
from foretype_desktop.dialogs.dialog import Dialog
from foretype_desktop.dialogs.settings import SettingsDialog
from foretype_desktop.keyboard.board import Board
from foretype_desktop.keyboard.fitting import spare_height


def click(widget):
    window = widget.window()
    at = widget.mapTo(window, widget.rect().center())
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=at)


def tap(board, names):
    """Click the keys that show these names, which have "|" between them."""
    for name in names.split("|"):
        click(next(key for key in board.keys if key.text().replace("&&", "&") == name))


@pytest.fixture
def window(make_window, english_model):
    Settings.update(keyboard=True)
    return make_window(english_model)


@pytest.fixture
def board(window):
    QApplication.processEvents()
    return window.access.keyboard.board


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("Shift|H|i|Space|4|2|Shift|!", "Hi 42!"),
        ("Shift|Shift|O|K|Caps|s", "OKs"),
        ("c|a|f|Symbols|é|Symbols|€|Shift|Symbols|É", "café€É"),
        ("b|e|c|u|a|s|e|Space", "because "),
        ("b|e|c|u|a|s|e|Space|Backspace", "becuase"),
        ("t|h|a|n|k|Space|Tab|,", "thank you,"),
        ("t|h|a|n|k|Space|Tab|Undo", "thank "),
        ("t|h|a|n|k|Space|Tab|Undo|Shift|Redo", "thank you "),
        ("t|h|a|n|k|Space|Shift|Tab|a", "thank You a"),
        ("t|h|a|n|k|Space|Shift|Shift|Tab|A", "thank YOU A"),
        ("h|i|Clear|o", "o"),
        ("h|i|Clear|Undo", "hi"),
        ("a|Space|c|a|t|Delete word", "a "),
        ("a|Enter|1|Up|2|Down|Left|3|Right|4", "a2\n314"),
        ("1|2|3|Shift|Left|Left|Backspace|4", "14"),
        ("1|2|Shift|Left|Shift|Caps|Copy|Right|Shift|Paste", "122"),
    ],
)
def test_keys_do_what_real_ones_do_and_leave_the_focus_in_the_text(window, board, keys, text):
    tap(board, keys)
    assert window.document.lines().text == text
    assert window.page.editor.hasFocus()


@pytest.mark.parametrize(
    ("gaps", "text"), [([30], "l"), ([30, 40], "l"), ([150], "l"), ([260], "ll"), ([600], "ll")]
)
def test_a_bounced_click_types_once_and_a_double_letter_twice(window, board, gaps, text):
    key = next(key for key in board.keys if key.text() == "l")
    at = key.mapTo(window, key.rect().center())
    for gap in (1000, *gaps):  # the delays advance the events' clock, and nothing waits
        QTest.mousePress(window.windowHandle(), Qt.MouseButton.LeftButton, pos=at, delay=gap)
        QTest.mouseRelease(window.windowHandle(), Qt.MouseButton.LeftButton, pos=at, delay=10)
    assert window.document.lines().text == text


@pytest.mark.parametrize(
    ("typed", "shifts", "word", "then"),
    [
        ("thank ", "Shift", "You", "a"),
        ("thank ", "Shift|Shift", "YOU", "A"),
        ("thank ", "Shift|Shift|Caps", "you", "a"),
        ("becuase", "Shift", "Because", "a"),
    ],
)
def test_shift_and_caps_apply_to_a_chip(qtbot, window, board, typed, shifts, word, then):
    qtbot.keyClicks(window.page.editor, typed)
    tap(board, shifts)
    qtbot.waitUntil(lambda: word in [chip.word for chip in window.page.bar.chips])
    click(next(chip for chip in window.page.bar.chips if chip.word == word))
    tap(board, then)
    assert window.document.lines().text.split()[-2:] == [word, then]


def test_caps_goes_with_the_keyboard(qtbot, window, board):
    tap(board, "Shift|Shift")
    window.engine.change_settings(keyboard=False)
    qtbot.keyClicks(window.page.editor, "thank \t")
    assert window.document.lines().text == "thank you "


def test_it_exists_only_while_it_is_shown(qtbot, window, choose):
    for count in (0, 1):
        choose("On-Screen Keyboard")
        qtbot.waitUntil(lambda: len(window.findChildren(Board)) == count)  # noqa: B023


@pytest.mark.parametrize(("typed", "key"), [("tomor", "r"), ("Thank ", "y"), ("one of", "Space")])
def test_the_likeliest_key_is_tinted_most(qtbot, window, board, typed, key):
    qtbot.keyClicks(window.page.editor, typed)
    qtbot.waitUntil(lambda: max(board.keys, key=lambda each: each.likelihood).text() == key)
    assert sum(bool(each.likelihood) for each in board.keys) <= 4


def test_no_key_moves(qtbot, window, board):
    def places():
        qtbot.wait(1)
        return [key.mapTo(window, key.rect().center()) for key in board.keys]

    window.resize(720, 780)  # room for all the bars, in the larger fonts of Windows too
    before = places()
    tap(board, "t|e|h|Shift|Symbols")
    window.notify("Tea?", {"Yes": list})
    for show in window.find_bar.open, window.new_document:
        assert places() == before
        show()
    assert places() == before


def test_keys_grow_with_the_window_and_are_never_under_44_pixels(qtbot, window, board):
    window.engine.change_settings(font_size=8)
    sizes = []
    for side in (1400, 10):
        window.resize(side, side)
        qtbot.wait(10)
        targets = (*board.keys, *window.page.bar.chips)
        sizes.append(min(min(each.width(), each.height()) for each in board.keys))
        assert all(min(each.width(), each.height()) >= 44 for each in targets)
    assert sizes[0] > 2 * sizes[1]


def test_the_keys_stay_on_a_screen_that_is_short_of_room(qtbot, window, board):
    room, filler = window.screen().availableGeometry(), QWidget()
    filler.setFixedHeight(room.height() - window.minimumSizeHint().height() + 60)
    window.column.addWidget(filler)
    qtbot.waitUntil(lambda: 24 <= board.keys[0].height() < 44)
    qtbot.waitUntil(lambda: window.frameGeometry().bottom() <= room.bottom())
    before = board.keys[0].height()
    filler.hide()
    qtbot.wait(10)
    assert board.keys[0].height() == before


def test_on_a_short_screen_the_keys_make_way_for_a_review(qtbot, window, board):
    filler = QWidget()
    filler.setFixedHeight(spare_height(window) - 10)
    window.column.addWidget(filler)
    window.page.editor.insertPlainText("I stayed becuase it rained. ")
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_F7)
    qtbot.waitUntil(board.isHidden)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: board.isVisible() and board.keys[0].height() >= 44)


def test_the_buttons_of_a_dialog_that_is_too_tall_stay_on_the_screen(qtbot, window):
    room, filler = window.screen().availableGeometry(), QWidget()
    filler.setMinimumHeight(room.height())
    dialog = Dialog(window, "Tall")
    dialog.stack(filler)
    dialog.open()
    (close,) = dialog.button_box.buttons()
    qtbot.waitUntil(lambda: room.contains(close.mapToGlobal(close.rect().bottomLeft())))
    dialog.reject()


def test_it_follows_the_order_and_the_language(window, board, build_model):
    def top_row():
        return "".join(cap.plain for cap in window.access.keyboard.board.rows[1][:6])

    window.engine.models.use_main(build_model("Das ist gut.", language="de"))
    assert top_row() == "qwertz"
    window.engine.change_settings(key_order="alphabetical")
    assert top_row() == "abcdef"


def test_it_types_in_the_find_bar(window, board):
    window.find_bar.open()
    tap(board, "c|a|t")
    assert (window.find_bar.query.text(), window.document.blank) == ("cat", True)


def test_copy_takes_everything_and_clears_nothing(window, board):
    tap(board, "h|i|Copy")
    assert QApplication.clipboard().text() == window.document.lines().text == "hi"


@pytest.mark.parametrize(("keys", "name"), [("", "Ann 12.txt"), ("m|e|m|o", "memo.txt")])
def test_a_file_is_named_and_saved_by_pointer(qtbot, window, board, tmp_path, keys, name):
    def answer():
        dialog = QApplication.activeModalWidget()
        try:
            qtbot.waitUntil(lambda: bool(dialog.findChild(Board)))
            dialog.setDirectory(str(tmp_path))
            if keys:
                tap(dialog.findChild(Board), keys)
            click(dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Save))
        finally:
            if dialog.isVisible():
                dialog.reject()

    window.page.editor.insertPlainText("../Ann: 12")
    QTimer.singleShot(0, answer)
    tap(board, "Save")
    assert (tmp_path / name).read_text() == "../Ann: 12"


def test_a_dialog_with_nothing_to_type_gets_no_keyboard(qtbot, window, board):
    dialog = SettingsDialog(window, window.speech)
    with qtbot.waitActive(dialog):
        dialog.open()
    assert not dialog.findChild(Board)
    dialog.reject()
