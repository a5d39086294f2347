"""With no chip taken and nothing corrected, a program ends with the text it would have anyway."""

import os
from dataclasses import replace

import pytest

from tests.ibus import harm
from tests.ibus.program import (
    CHROMIUM,
    EVERY_KIND,
    FIREFOX,
    GTK3,
    GTK3_LATE,
    GTK4,
    HOLDING,
    QT,
    STRANGER,
    WAYLAND,
    WAYLAND_FIREFOX,
    WRITER,
)

SEEDS = range(int(os.environ.get("FORETYPE_SEEDS", "8")))


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_random_keys_do_no_harm(engine, program, kind):
    engine.change_settings(autocorrect="off")
    habits = EVERY_KIND[kind]
    for seed in SEEDS:
        harm.check(program(habits), seed, holds=habits == HOLDING)


def test_keys_behind_a_declined_one_are_declined_too(program):
    browser = program(HOLDING)
    browser.burst([*"one", "\n", *"two", "Backspace", *"o three", "\n"])
    assert browser.widget.text == "one\ntwo three\n"


def test_nothing_is_deleted_on_a_stale_report(program):
    editor = program(GTK3_LATE).type("so").pause().type(" becuase ")
    assert editor.text == "so becuase "
    assert "DeleteSurroundingText" not in editor.signals


@pytest.mark.parametrize("habits", [GTK3, GTK4, QT])
def test_a_reported_word_is_fixed_and_restored(program, habits):
    editor = program(habits).type("i think becuase ")
    assert editor.text == "I think because "
    editor.press("Backspace")
    assert editor.text == "I think becuase"


@pytest.mark.parametrize("habits", [GTK3, CHROMIUM, FIREFOX, WAYLAND])
def test_no_chip_or_fix_overtakes_the_letters_before_it(program, habits):
    typist = program(habits).type("so it ")
    typist.burst([*"becuase tomor", "Alt+1", *"row"])
    assert typist.text == "so it becuase tomorrow"


@pytest.mark.parametrize("habits", [CHROMIUM, FIREFOX])
def test_a_browser_gets_chips_that_add_letters(program, habits):
    browser = program(habits).type("so becuase")
    assert "because" not in browser.chips
    browser.type(" you tomor\t? see you tomor\t then tomor\tnow tomor\t\n")
    assert browser.text == "so becuase you tomorrow? see you tomorrow then tomorrow now tomorrow\n"


def test_a_jump_of_the_caret_is_a_click(program):
    browser = program(CHROMIUM).type("see you tomor")
    browser.click(3)
    assert not browser.chips
    assert browser.type("\t").text == "see\t you tomor"


@pytest.mark.parametrize(("word", "made"), [("becuase", "because"), ("tomor", "tomorrow")])
def test_a_commit_that_the_shell_drops_is_made_again(program, word, made):
    shell = program(WAYLAND).type(f"so {word}")
    shell.drops_commit = True
    shell.type("\t").burst([*"so t"])
    assert shell.type("he ").text == f"so {made} so the "


def test_a_deletion_is_put_off_until_the_key_has_brought_a_report(program):
    firefox = program(WAYLAND_FIREFOX).type("see you tomor\t? so tomor\t")
    assert firefox.text == "see you tomorrow? so tomorrow "
    firefox.burst([*", ok"])
    assert firefox.text == "see you tomorrow? so tomorrow, ok"
    firefox.type(" tomor\t").burst([",", "Left", "x"])
    assert firefox.text.endswith(" ok tomorrow x,")


def test_the_shell_deletes_only_ascii(program):
    assert "café" in program(GTK3).type("at the cafè").chips
    assert "café" not in program(WAYLAND).type("at the cafè").chips


def test_a_held_letter_that_is_erased_has_still_replaced_the_selection(program):
    browser = program(HOLDING).type("old")
    for key in ("SelectAll", "x", "Backspace"):
        browser.press(key)
    assert browser.text == ""


def test_control_commits_before_its_shortcut_can_act(program):
    browser = program(HOLDING).type("a word")
    browser.press("Ctrl")
    assert (browser.widget.text, browser.preedit) == ("a word", "")


def test_a_pause_commits_what_is_finished(program):
    browser = program(HOLDING).type("see you tom").pause()
    assert (browser.widget.text, browser.preedit) == ("see you ", "tom")
    browser.press("Tab")
    assert browser.pause().preedit == " "
    assert browser.type("? No becuase ").pause().preedit == "because "


@pytest.mark.parametrize("text", ["we walk " * 40, "x" * 300])
def test_a_long_run_is_not_held_whole(program, text):
    browser = program(HOLDING).type(text)
    assert browser.text == text
    assert len(browser.preedit) <= 60


def test_an_unknown_program_gets_only_chips_that_add_letters(program):
    stranger = program(STRANGER).type("so becuase")
    assert "because" not in stranger.chips
    assert stranger.play(" you tomor[tomorrow]now").text == "so becuase you tomorrow now"
    assert "UpdatePreeditText" not in stranger.signals


@pytest.mark.parametrize("name", [WRITER.name, WAYLAND.name])
def test_writer_is_only_offered_fixes_and_a_chips_space_waits(program, name):
    writer = program(replace(WRITER, name=name)).type("so becuase and becuase\t, you tomor\tnow")
    assert writer.text == "so becuase and because, you tomorrow now"
    assert "UpdatePreeditText" not in writer.signals


def test_overtyping_turns_it_off(program):
    editor = program(GTK3).type("so ")
    editor.press("Insert")
    assert not editor.type("tomor").chips
    editor.press("Insert")
    assert editor.type(" tomor").chips
