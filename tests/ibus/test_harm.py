"""With no chip taken and nothing corrected, a program ends with the text it would have anyway."""

import os
from dataclasses import replace

import pytest

from tests.ibus import harm
from tests.ibus.program import CHROMIUM, EVERY_KIND, GTK3, GTK3_LATE, GTK4, QT, STRANGER

SEEDS = range(int(os.environ.get("FORETYPE_SEEDS", "8")))


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_random_keys_do_no_harm(engine, program, kind):
    engine.change_settings(autocorrect="off")
    habits = EVERY_KIND[kind]
    for seed in SEEDS:
        harm.check(program(habits), seed, undo=habits in (GTK3, GTK4, QT, STRANGER))


def test_keys_behind_a_declined_one_are_declined_too(program):
    browser = program(CHROMIUM)
    browser.burst([*"one", "\n", *"two", "Backspace", *"o three", "\n"])
    assert browser.widget.text == "one\ntwo three\n"


def test_nothing_is_deleted_on_a_stale_report(program):
    editor = program(GTK3_LATE).type("so").pause().type(" becuase")
    editor.wire.pause()  # it commits, and the program's report is one letter behind
    editor.type(" ")
    assert editor.text == "so becuase "
    assert "DeleteSurroundingText" not in editor.signals


@pytest.mark.parametrize("habits", [GTK3, GTK4, QT])
def test_a_declined_letter_is_never_changed(program, habits):
    assert program(habits).type("i think i ").text == "i think I "


def test_a_held_letter_that_is_erased_has_still_replaced_the_selection(program):
    browser = program(CHROMIUM).type("old")
    for key in ("SelectAll", "x", "Backspace"):
        browser.press(key)
    assert browser.text == ""


def test_control_commits_before_its_shortcut_can_act(program):
    browser = program(CHROMIUM).type("a word")
    browser.press("Ctrl")
    assert (browser.widget.text, browser.preedit) == ("a word", "")


def test_a_pause_commits_what_is_finished(program):
    browser = program(CHROMIUM).type("see you tom").pause()
    assert (browser.widget.text, browser.preedit) == ("see you ", "tom")
    browser.press("Tab")
    assert browser.pause().preedit == " "
    assert browser.type("? No becuase ").pause().preedit == "because "
    assert program(GTK3).type("see you tom").pause().widget.text == "see you tom"


@pytest.mark.parametrize("text", ["we walk " * 40, "x" * 300])
def test_a_long_run_is_not_held_whole(program, text):
    browser = program(CHROMIUM).type(text)
    assert browser.text == text
    assert len(browser.preedit) <= 60


def test_an_unknown_program_gets_only_chips_that_add_letters(program):
    stranger = program(STRANGER).type("so becuase you tomor\t")
    assert stranger.text == "so becuase you tomorrow "
    assert "UpdatePreeditText" not in stranger.signals


def test_writer_holds_nothing_and_only_offers_fixes(program):
    writer = program(replace(GTK3, name="gtk3-im:soffice.bin")).type("so becuase and becuase\t")
    assert writer.text == "so becuase and because "
    assert "UpdatePreeditText" not in writer.signals


def test_overtyping_turns_it_off(program):
    editor = program(GTK3).type("so ")
    editor.press("Insert")
    assert not editor.type("tomor").chips
    editor.press("Insert")
    assert editor.type(" tomor").chips
