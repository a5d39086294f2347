import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QContextMenuEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from foretype.base.settings import CHIP_KEYS
from foretype_desktop.widgets.theme import DARK, LIGHT

LEFT = Qt.MouseButton.LeftButton
ALT, SHIFT = Qt.KeyboardModifier.AltModifier, Qt.KeyboardModifier.ShiftModifier


@pytest.mark.parametrize("slot", range(3))
@pytest.mark.parametrize("keys", [CHIP_KEYS, ("F1", "F2", "F3")])
def test_a_key_takes_the_chip_in_its_place(person, keys, slot):
    typist = person("I want ", chip_keys=keys)
    word = typist.chips[slot]
    typist.press(keys[slot])
    assert typist.text == f"I want {word} "


def test_a_chip_key_beats_a_shortcut_of_the_window(person):
    typist = person("thank ", chip_keys=("F1", "F2", "F3"))
    action = QAction(typist.page, shortcut="F1")
    typist.page.addAction(action)
    triggered = typist.record(action.triggered)
    typist.press("F1")
    assert (typist.text, triggered) == ("thank you ", [])


def test_digits_are_text_even_if_chosen_as_chip_keys(person):
    assert person(chip_keys=("1", "2", "3")).play("a 123").text == "a 123"


@pytest.mark.parametrize("key", [Qt.Key.Key_Tab, Qt.Key.Key_F1])
def test_a_held_key_takes_one_chip(person, key):
    typist = person("thank ", chip_keys=("F1", "F2", "F3"))
    for repeat in (False, True, True):
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, "", repeat)
        QApplication.sendEvent(typist.editor, event)
    assert typist.text == "thank you "


def test_a_click_leaves_the_focus_in_the_text(person):
    assert person("thank ").play("[you]").editor.hasFocus()


def test_a_double_click_takes_one_chip(person):
    typist = person("thank ")
    centre = typist.page.bar.chips[0].geometry().center()
    QTest.mouseDClick(typist.page.windowHandle(), LEFT, pos=typist.page.bar.mapToParent(centre))
    assert typist.text == "thank you "


def test_no_chip_changes_under_a_pressed_mouse_button(person):
    typist = person().play("thank ")
    shown, button = typist.chips, typist.page.bar.chips[0]
    QTest.mousePress(button, LEFT)
    assert typist.play("g").chips == shown
    QTest.mouseRelease(button, LEFT)
    assert typist.text == "thank you "
    assert typist.chips != shown


def test_letting_go_elsewhere_takes_nothing_and_frees_the_chips(person):
    typist = person().play("thank ")
    shown, button = typist.chips, typist.page.bar.chips[0]
    QTest.mousePress(button, LEFT)
    typist.play("g")
    QTest.mouseRelease(button, LEFT, pos=QPoint(-50, -50))
    assert typist.text == "thank g"
    assert typist.chips != shown


def test_chips_follow_a_caret_move(person):
    typist = person("thank you. I want ")
    assert "to" in typist.chips
    assert "you" in typist.play("<click:6>").chips


def test_f6_moves_to_the_chips_and_back(person):
    typist = person("I want ")
    focused, words = typist.record(typist.page.chip_focused), typist.chips
    typist.play("<F6>")
    assert typist.page.bar.chips[0].hasFocus()
    assert typist.play("<F6>").editor.hasFocus()
    assert typist.play("<F6><Esc>").editor.hasFocus()
    typist.play("<F6><Right><Return>")
    assert typist.text == f"I want {words[1]} "
    assert typist.editor.hasFocus()
    assert focused == [words[0]] * 3 + [words[1]]


def test_typing_on_a_chip_goes_to_the_text(person):
    typist = person("I want ").play("<F6>it")
    assert typist.text == "I want it"


def test_the_keep_button_shows_for_a_pending_correction_and_moves_no_chip(person):
    typist = person("so ")
    bar = typist.page.bar
    slots = [button.geometry() for button in bar.chips]
    assert not bar.keep.isVisible()
    assert "because" in typist.play("becuase").chips
    assert bar.keep.isVisible()
    assert [button.geometry() for button in bar.chips] == slots
    QTest.mouseClick(bar.keep, LEFT)
    assert typist.play(" ").text == "so becuase "


def test_the_best_chip_and_a_correction_are_marked_in_words(person):
    typist = person("so ").play("becuase")
    button = typist.page.bar.chips[typist.chips.index("because")]
    assert "✓ Space" in button.hints
    assert "Tab" in button.hints
    assert button.accessibleName() == f"Correction {button.slot + 1}: because"
    assert not any("Tab" in button.hints for button in person().page.bar.chips)


def test_chips_and_column_grow_with_the_text(person):
    typist = person(font_size=10)
    page, small = typist.page, typist.page.bar.chips[0].height()
    column = typist.editor.viewport().width()
    assert column < page.width() - 100
    typist.change(DARK, font_size=30, word_spacing=50)
    QApplication.processEvents()
    assert page.bar.chips[0].height() > 2 * small
    assert typist.editor.viewport().width() > column
    assert typist.editor.font().wordSpacing() > 0


def test_floating_chips_follow_the_word_and_never_cover_the_caret(person):
    typist = person(chips_follow_caret=True)
    page, viewport = typist.page, typist.editor.viewport()
    corner = typist.play("a lo").page.bar.pos()
    assert typist.play("ng").page.bar.pos() == corner
    assert typist.play(" ").page.bar.x() > corner.x()
    for _ in range(30):
        caret = typist.play("\n").editor.cursorRect().translated(viewport.mapTo(page, QPoint()))
        assert page.rect().contains(page.bar.geometry())
        assert not page.bar.geometry().intersects(caret)
    typist.change(chips_follow_caret=False)
    QApplication.processEvents()
    assert page.bar.y() == typist.editor.height()


def test_floating_chips_come_with_typing_and_go_with_a_click_or_esc(person):
    typist = person("I want it. ", chips_follow_caret=True)
    shown = []
    for keys in ("", "Th", "<click:2>", "<Backspace>", "<Esc>", "<F6>"):
        assert typist.play(keys).chips
        shown.append(typist.page.bar.isVisible())
    assert shown == [False, True, False, True, False, True]


@pytest.mark.parametrize("key", ["Tab", CHIP_KEYS[0]])
def test_a_key_shows_hidden_chips_before_it_takes_one(person, key):
    typist = person("thank ", chips_follow_caret=True)
    typist.press(key)
    assert (typist.text, typist.page.bar.isVisible()) == ("thank ", True)
    typist.press(key)
    assert typist.text == "thank you "


def test_floating_chips_are_as_wide_as_their_words_and_one_line_high(person):
    typist = person(chips_follow_caret=True).play("our recommenda")
    assert "recommendations" in typist.chips
    metrics = typist.editor.fontMetrics()
    for button in typist.page.bar.chips:
        assert button.width() > metrics.horizontalAdvance(button.word)
    assert typist.page.bar.height() < 1.3 * metrics.height()


def test_floating_chips_take_the_side_that_has_no_text(person):
    typist = person("Dear Ann,\n\n‸\nmany more words follow on this line", chips_follow_caret=True)
    assert typist.play("th").chips
    caret = typist.editor.viewport().mapTo(typist.page, typist.editor.cursorRect().topLeft())
    assert typist.page.bar.geometry().bottom() < caret.y()


@pytest.mark.skipif(sys.platform != "linux", reason="the keys' numbers are those of X11")
@pytest.mark.parametrize(
    ("code", "text", "held", "slot"),
    [(10, "&", ALT, 0), (11, "é", ALT, 1), (12, "š", ALT, 2), (10, "1", ALT | SHIFT, 0)],
)
def test_alt_and_a_digit_key_takes_a_chip_on_any_layout(person, code, text, held, slot):
    typist = person("I want ")
    word = typist.chips[slot]
    event = QKeyEvent(QEvent.Type.KeyPress, ord(text.upper()), held, code, 0, 0, text)
    QApplication.sendEvent(typist.editor, event)
    assert typist.text == f"I want {word} "


@pytest.mark.parametrize("held", ["NoModifier", "GroupSwitchModifier"])  # the second is AltGr
def test_the_digit_row_still_types(person, held):
    typist = person()
    event = QKeyEvent(QEvent.Type.KeyPress, ord("#"), Qt.KeyboardModifier[held], 12, 0, 0, "#")
    QApplication.sendEvent(typist.editor, event)
    assert typist.text == "#"


def test_the_tint_and_the_size_reach_the_chips_and_the_menus(person):
    typist = person("thank ", font_size=20)
    typist.change(replace(LIGHT, page="#fbf3dc"))
    menu, chip = typist.editor.new_menu(), typist.page.bar.chips[1]
    menu.addAction("word")
    for widget in (menu, chip):
        image = widget.grab().toImage()
        assert image.pixelColor(8, image.height() // 2).name() == "#fbf3dc"
    assert menu.font().pointSize() == 20


def test_a_click_takes_the_grey_text_and_a_double_click_selects_nothing(qtbot, person):
    typist = person().play("thank ")
    typist.session.offers.show_continuation("you very much")
    qtbot.waitUntil(lambda: bool(typist.session.seen.continuation and typist.editor.grey_areas))
    at = typist.editor.viewport().mapTo(typist.page, typist.editor.grey_areas[1].center())
    QTest.mouseDClick(typist.page.windowHandle(), LEFT, pos=at)
    assert typist.play("x").text == "thank you very much x"


def test_a_chips_menu_can_forget_its_word(person):
    typist = person("thank ")
    asked, button = typist.record(typist.page.never_suggest), typist.page.bar.chips[0]
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint())
    QApplication.sendEvent(button, event)
    typist.choose("&Never suggest “you”")
    assert (asked, typist.text) == (["you"], "thank ")


def test_grey_text_is_painted_and_taken(qtbot, person):
    typist = person().play("thank ")
    viewport = typist.editor.viewport()
    plain = viewport.grab().toImage()
    typist.session.offers.show_continuation("you very much")
    behind = viewport.rect().adjusted(typist.editor.cursorRect().right() + 5, 0, 0, 0)
    assert viewport.grab().toImage().copy(behind) != plain.copy(behind)
    assert typist.text == "thank "
    qtbot.waitUntil(lambda: bool(typist.session.seen.continuation))
    assert typist.play("<CtrlRight>").text == "thank you "
    assert typist.play("<Right>").text == "thank you very much "


def test_a_key_lays_nothing_out_for_that_would_repaint_the_whole_window(person):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            seen.append(event.type())
            return False

    typist, watcher, seen = person(), Watcher(), []
    QApplication.processEvents()
    typist.page.bar.installEventFilter(watcher)
    assert "the" in typist.play("of teh").chips
    assert typist.page.bar.keep.isVisible()
    assert QEvent.Type.Paint in seen
    assert QEvent.Type.LayoutRequest not in seen


def test_a_letter_is_painted_before_the_chips_are_ranked(person):
    typist, order = person().play("of t"), []
    typist.editor.painting.connect(lambda _painter: order.append("painted"))
    typist.session.offers.ranking.connect(lambda: order.append("ranked"))
    typist.play("h")
    assert order[:2] == ["painted", "ranked"]
