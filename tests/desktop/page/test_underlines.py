import pytest
from PySide6.QtGui import QColor, QContextMenuEvent
from PySide6.QtWidgets import QApplication

from foretype_desktop.widgets.theme import LIGHT

FINE = "This line is fine.\n"


def right_click(typist, position):
    cursor = typist.editor.textCursor()
    cursor.setPosition(position)
    point = typist.editor.cursorRect(cursor).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
    QApplication.sendEvent(typist.editor.viewport(), event)


def test_opened_and_pasted_text_is_underlined(person):
    typist = person("🎉🎉 my fone and\n")
    typist.paste("the 𝒜 nolij here")
    assert typist.underlined == ["fone", "nolij"]


def test_a_word_is_underlined_once_it_is_left(person):
    typist = person().play("my nolij")
    assert typist.underlined == []
    assert typist.play(" ").underlined == ["nolij"]


def test_a_sentence_is_read_at_a_pause_inside_one_of_its_words(person):
    typist = person("my ‸ and the fone").play("nolij")
    assert typist.underlined == ["fone"]
    assert typist.play(" ").underlined == ["nolij", "fone"]


def test_an_underline_is_painted_under_its_word(person):
    typist = person("my ‸fone is here")
    typist.rest()
    image, left = typist.editor.viewport().grab().toImage(), typist.editor.cursorRect().left()
    right = typist.play("<click:7>").editor.cursorRect().left()
    pixels = ((x, image.pixelColor(x, y)) for x in range(300) for y in range(40))
    doubt = QColor(LIGHT.doubt)
    red = [x for x, c in pixels if abs(c.hue() - doubt.hue()) < 3 and c.saturation() > 100]
    assert left - 2 <= min(red) < max(red) <= right + 2


def test_with_autocorrect_off_nothing_is_underlined(person):
    assert person("my fone is here", autocorrect="off").underlined == []


@pytest.mark.parametrize("line", ["my fone is here\n", "my fone 🎉 is here "])
def test_only_what_is_visible_is_judged(person, line):
    typist = person("‸" + line * 2000 + "the nolij here")
    assert 5 < len(typist.underlined) < 200
    assert set(typist.play("<click:9999999>").underlined) == {"fone", "nolij"}


def test_the_context_menu_fixes_a_word_by_both_sides(person):
    typist = person("🎉 It is over their in the corner.")
    assert typist.underlined == ["their"]
    right_click(typist, 16)
    typist.choose("there\tover there; there is")
    assert typist.marked == "🎉 It is over there in the corner."
    assert typist.typed_text() == ""
    assert "their" in typist.play("<Undo>").text


def test_a_key_opens_the_fixes(person):
    typist = person(autocorrect="offer").play("my fone ")
    typist.press("Shift+F7")
    typist.choose("phone")
    assert typist.marked == "my phone "
    assert typist.typed_text() == "my phone"


def test_keeping_an_unknown_word_holds_for_the_whole_document(person):
    typist = person("my fone and your fone and nolij here")
    typist.rest()
    right_click(typist, 5)
    typist.choose("&Keep")
    assert typist.underlined == ["nolij"]


def test_add_to_my_words(person):
    typist = person("my fone is here")
    added = typist.record(typist.page.add_word)
    typist.rest()
    right_click(typist, 5)
    typist.choose("&Add to my words")
    assert added == [("fone", 3)]


def test_a_word_that_was_turned_back_can_be_added(person):
    typist = person().play("so wierd <Backspace> to me")
    added = typist.record(typist.page.add_word)
    right_click(typist, 5)
    typist.choose("&Add to my words")
    assert added == [("wierd", 3)]


def test_a_corrected_word_can_be_turned_back(person):
    typist = person().play("so wierd to me")
    right_click(typist, 5)
    typist.choose("&Back to “wierd”")
    assert typist.play(" wierd ").text == "so wierd to me wierd "


def test_the_words_of_an_opened_document_are_offered_far_from_them(qtbot, person):
    typist = person("We met Thrandovic there. Ask Thrandovic.\n" + FINE * 1000)
    qtbot.waitUntil(lambda: not typist.page.indexer.job.busy)
    assert "Thrandovic" in typist.play("Ask Thran").chips


@pytest.mark.parametrize("width", [330, 900])
def test_repainting_only_what_changed_leaves_no_trace(person, qtbot, width):
    typist = person("my fone is ‸\nthe nolij here\nand a fone there")
    typist.page.resize(width, 500)
    typist.editor.setCursorWidth(0)  # it blinks
    viewport = typist.editor.viewport()

    def is_as_if_painted_anew():
        typist.look()
        shown = viewport.screen().grabWindow(typist.page.winId()).toImage()
        typist.page.repaint()
        return shown == viewport.screen().grabWindow(typist.page.winId()).toImage()

    typist.rest()
    for keys in [*"a nolij to the fone of the one", "<Home>", "x", "<Return>", "<End>", "y"]:
        typist.play(keys)
        assert is_as_if_painted_anew()
        typist.session.offers.show_continuation("and so forth until tomorrow morning")
        assert is_as_if_painted_anew()
