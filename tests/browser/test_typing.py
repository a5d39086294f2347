"""The real host, against a fake page."""

import random
import sys

import pytest

from foretype.anywhere.focus_lock import BROWSER, FocusLock
from foretype.base.settings import Settings
from foretype_browser.page_text import PageText
from tests.browser.fake_page import Page

FIRST_CHIP = "+".join(sorted(Settings().chip_keys[0].lower().split("+")))


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (["the libary is"], "the library is"),
        (["🎉🎉 teh cat"], "🎉🎉 the cat"),
        (["the libary ", ["backspace"]], "the libary"),
        (["the libary ", ["undo"], " is libary "], "the libary is libary "),
        (["the libary", ["escape"], " "], "the libary "),
        (["the libary", ["enter"]], "the libary\n"),
        (["the librx", ["backspace"] * 2, "ary "], "the library "),
        (["Password: drgon "], "Password: drgon "),
    ],
)
def test_space_corrects_and_the_user_can_refuse(wire, keys, text):
    assert Page(wire).type(*keys).text == text


def test_a_chip_is_accepted_by_its_key_or_a_click(wire):
    page = Page(wire).type("See you tomorr")
    slot = page.words.index("tomorrow")
    page.type([page.chips[slot]["keys"][0]], ", my frien")
    page.send("click", text="friend")
    wire.settle()
    assert page.type("!").text == "See you tomorrow, my friend!"


@pytest.mark.parametrize(("tab", "text"), [(False, "See you tomorr"), (True, "See you tomorrow ")])
def test_tab_accepts_only_where_the_user_has_chosen_that(wire, tab, text):
    page = Page(wire, tab=tab).type("See you tomorr", ["tab", "tab"])
    assert (page.text, page.events.count("tab")) == (text, 2 - tab)


@pytest.mark.parametrize(
    "keys",
    [
        [],
        ["Hello."],
        ["Hello. "],
        ["Hel", ["escape"]],
        ["Hel", ["arrowleft"]],
        ["Hello", ["enter"]],
    ],
)
def test_no_chip_key_is_taken_where_the_user_may_have_finished(wire, keys):
    page = Page(wire).type(*keys)
    assert page.words == [] and page.type([FIRST_CHIP]).events[-1] == FIRST_CHIP


@pytest.mark.parametrize("text", ["@", "Hi @teh", "Hi (@jo", "See #gen", "Good :smi", "/gi"])
def test_no_chip_covers_the_pages_own_list_or_takes_its_tab(wire, text):
    page = Page(wire, tab=True).type(text)
    assert page.words == [] and page.type(["tab"]).events[-1] == "tab"
    assert page.type(" and th").words and page.text == f"{text} and th"


@pytest.mark.parametrize("text", ["Note: th", "Tea and/o", "At 10:30 w"])
def test_the_same_signs_in_prose_keep_the_chips(wire, text):
    assert Page(wire).type(text).words


def test_every_correction_of_a_burst_is_made_word_by_word(wire):
    page = Page(wire)
    for key in "I recieve teh letter becuase it":
        page.press(key)
    wire.settle()
    assert page.text == "I receive the letter because it"
    assert len(page.edits) == 3 and page.start == len(page.text)


def test_any_other_change_wins_over_a_waiting_correction(wire):
    page = Page(wire).type("the libary")
    page.press(" ")
    page.put(0, 3, "The")
    page.select(len(page.text))
    wire.settle()
    assert page.text == "The libary "


def test_a_refused_edit_is_not_offered_again_and_backspace_stays_ordinary(wire):
    page = Page(wire)
    page.refuses = True
    assert page.type("the libary ", ["backspace"] * 2).text == "the libar"


def test_a_correction_that_the_pages_own_undo_removed_is_not_made_again(wire):
    page = Page(wire).type("the libary is")
    page.put(0, len(page.text), "the libary")
    page.report("undo")
    assert page.type(" or libary ").text == "the libary or libary "


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the input method")
def test_the_input_method_is_told_while_a_field_is_served(wire):
    page = Page(wire).type("a")
    assert FocusLock(BROWSER).is_held()
    page.send("blur")
    wire.settle()
    assert not FocusLock(BROWSER).is_held()


def test_a_mistake_is_underlined_and_its_fixes_are_the_chips(wire):
    page = Page(wire, "🎉 We have no nolij of it. ").type("Yes")
    wire.pause(until=lambda: page.underlines)
    assert page.underlined == ["nolij"]
    page.select(page.text.index("lij"))
    wire.settle()
    assert page.type([FIRST_CHIP]).text == "🎉 We have no knowledge of it. Yes"


@pytest.mark.parametrize("seed", range(6))
def test_with_nothing_accepted_or_corrected_the_page_is_as_without_foretype(wire, seed):
    Settings.update(autocorrect="offer")
    chance = random.Random(seed)
    page, plain = Page(wire), Page(type(wire)())
    stall = chance.randrange(300)
    keys = [*"teh libary 🎉é.,\"' " * 2, "backspace", "enter", "undo", "arrowleft", "escape", "tab"]
    for step in range(200):
        key, at = chance.choice([*keys, "select"]), chance.randrange(len(plain.text) + 1)
        for each in page, plain:
            each.select(at // 2, at) if key == "select" else each.press(key)
        if step < stall:
            wire.run_host(chance.randrange(4))
            wire.run_pages(chance.randrange(3))
    wire.settle()
    assert (page.text, page.start, page.events) == (plain.text, plain.start, plain.events)


@pytest.mark.parametrize("seed", range(4))
def test_corrections_lose_no_letter_however_the_host_lags(wire, seed):
    chance = random.Random(seed)
    text = " ".join(chance.choices(["teh", "becuase", "it", "🎉", "recieve"], k=20)) + " "
    page = Page(wire)
    for key in text:
        page.press(key)
        wire.run_host(chance.randrange(4))
        wire.run_pages(chance.randrange(3))
    wire.settle()
    assert page.text == Page(wire).type(text).text != text


def test_the_edits_between_any_two_texts_give_the_second():
    chance = random.Random(0)
    for _ in range(1000):
        old, new = (
            PageText("".join(chance.choices("ab 🎉\n", k=chance.randrange(12)))) for _ in "ab"
        )
        assert old.after_edits(old.edits_to(new), None).text == new.text
        start, end, added = old.change_to(new)
        assert old.text[:start] + new.text[start : start + added] + old.text[end:] == new.text
