"""Chips, keys and the panel's menu."""

import pytest

from foretype.base.settings import Settings
from foretype_ibus.keyboard import ALT, RELEASE, KeyEvent
from tests.ibus.program import FIREFOX, GTK3, HOLDING, QT, WAYLAND
from tests.ibus.widget import event_of


def answer(typist, event):
    return typist.wire.method.key(event, typist.wire.now)


def released(key):
    return event_of(key)._replace(state=RELEASE)


def test_chips_are_labelled_with_their_keys(program):
    browser = program(HOLDING).type("see you tom")
    assert (browser.best, browser.labels) == ("tomorrow", ["Alt+1", "Alt+2", "Alt+3"])
    browser.type(" becuase")
    assert browser.labels[browser.chips.index("because")] == "✓ Space"


@pytest.mark.parametrize("slot", range(3))
def test_alt_and_a_digit_on_any_layout(program, slot):
    browser = program(HOLDING).type("so th")
    word = browser.chips[slot]
    assert answer(browser, KeyEvent(ord('&é"'[slot]), 2 + slot, ALT))
    assert browser.pause().text == f"so {word} "


def test_other_chip_keys(engine, program):
    engine.change_settings(chip_keys=("F1", "F2", "F3"), chips=4)
    browser = program(HOLDING).type("so th")
    word = browser.chips[1]
    assert browser.labels == ["F1", "F2", "F3", "Alt+4"]
    assert answer(browser, KeyEvent(0xFFBF, 60, 0))
    assert browser.pause().text == f"so {word} "


def test_with_no_chips_their_keys_are_the_programs(program):
    assert not answer(program(HOLDING), event_of("Alt+1"))


def test_a_tab_that_is_held_takes_one_chip_and_stays_in_the_field(program):
    browser = program(HOLDING).type("see you tom")
    answer(browser, released("m"))
    assert all(answer(browser, event_of("Tab")) for _ in range(3))
    answer(browser, released("Tab"))
    assert not answer(browser, event_of("Tab"))
    assert browser.pause().text == "see you tomorrow "


def test_alt_opens_no_menu_after_a_chip(program):
    editor = program(QT).type("so th")
    for keys, swallowed in ((["Alt", "Alt+1"], True), (["Alt"], False)):
        editor.burst(keys)
        assert answer(editor, released("Alt")) == swallowed


def test_after_an_unreported_move_a_word_may_be_part_of_another(program):
    browser = program(HOLDING).type("so tomor")
    browser.click(8)
    assert browser.type("r").best is None
    assert browser.type("\t").text == "so tomorr\t"


def test_no_capital_is_forced_where_the_context_is_unknown(engine, program):
    engine.change_settings(capitalise=True)
    assert program(HOLDING).type(" so it is. we go ").text == " so it is. We go "


def test_chips_come_back_after_backspace(program):
    editor = program(GTK3).type("see you tomx").pause()
    editor.press("Backspace")
    assert editor.type("\t").text == "see you tomorrow "


def test_reported_text_is_context(program):
    editor = program(QT)
    editor.paste("🎉 see you to")
    assert editor.type("m\t").text == "🎉 see you tomorrow "


@pytest.mark.parametrize("purpose", [0, 8, 10])
@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (["f", "Circumflex", *"ete"], "fête"),
        (["Compose", *"oe", "Compose", *"=e"], "œ€"),
        (["Circumflex", " ", "Circumflex", "q"], "^^q"),
        (["a", "Acute", "Backspace", "e"], "ae"),
        (["a", "Acute", "\n", "e"], "a\ne"),
    ],
)
def test_dead_keys_and_compose_work_everywhere(program, purpose, keys, text):
    browser = program(HOLDING, purpose)
    for key in keys:
        browser.press(key)
    assert browser.text == text


def test_one_key_turns_it_off_and_on(program):
    browser = program(HOLDING).type("so becuase")
    browser.press("Alt+0")
    assert (browser.widget.text, browser.chips) == ("so becuase", [])
    assert browser.menu["Suggestions (Alt+0)"] == ("on", False)
    browser.type(" teh ").press("Alt+0")
    assert browser.type("so becuase ").text == "so becuase teh so because "


def test_the_menu(program):
    editor = program(GTK3)
    for label in ("Private mode", "Off in this program (mousepad)"):
        editor.wire.method.choose(editor.menu[label][0], True)
        assert editor.pause().menu[label][1]
    assert (Settings.load().private, Settings.load().programs_off) == (True, ("mousepad",))
    assert editor.type("so becuase ").text == "so becuase "
    assert program(HOLDING).type("so becuase ").text == "so because "
    assert not any("Off" in label for label in program(QT).menu)  # All Qt programs have one name.


def test_holding_words_is_a_choice_where_they_cannot_be_deleted(program):
    label, browser = "Hold words here, to fix them", program(FIREFOX)
    browser.wire.method.choose(browser.menu[label][0], True)
    assert "firefox-esr" in Settings.load().programs_holding
    assert browser.pause().menu[label][1]
    assert program(HOLDING).menu[label][1]
    assert not any(label in program(habits).menu for habits in (GTK3, QT, WAYLAND))


def test_settings_from_the_editor_hold_at_the_next_focus(program):
    Settings.update(autocorrect="offer")
    assert program(GTK3).type("so becuase ").text == "so becuase "
