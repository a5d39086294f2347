"""Secrets are not shown, changed, kept or learned, and neither is a program's own text."""

from dataclasses import replace

import pytest

from foretype.anywhere.focus_lock import BROWSER, EDITOR, FocusLock
from foretype_ibus.focus import ContentType
from tests.ibus.program import CHROMIUM, FIREFOX, GTK3, GTK4, HOLDING, QT, WAYLAND, Habits

SECRET = "teh becuase tomor\t"
SENTENCE = "so we met Okonedo at the mill. "


def assert_untouched(typist):
    typist.type(SECRET).pause()
    assert (typist.text, typist.signals) == (SECRET, [])


def stored(engine):
    engine.user.flush()
    return {
        entry.word for entry in engine.models.predictor.profile.entries() if not entry.replacement
    }


@pytest.mark.parametrize("purpose", [2, 3, 4, 5, 6, 8, 9, 10, 11])
@pytest.mark.parametrize("habits", [GTK3, HOLDING])
def test_off_in_fields_that_are_not_for_prose(program, habits, purpose):
    assert_untouched(program(habits, purpose))


def test_off_where_the_text_is_hidden(program):
    assert_untouched(program(HOLDING, hints=1 << 12))


@pytest.mark.parametrize("name", ["xim", "fake", ""])
def test_off_in_clients_that_tell_nothing(program, name):
    assert_untouched(program(Habits(name)))


@pytest.mark.parametrize("reports", ["none", "bullets"])
@pytest.mark.parametrize("habits", [GTK3, GTK4, QT, WAYLAND])
def test_off_where_letters_are_not_echoed(engine, program, habits, reports):
    engine.change_settings(learn_elsewhere=True)
    prompt = program(replace(habits, reports=reports))
    assert_untouched(prompt)
    prompt.type(f" {SENTENCE * 3}\n").look_away()
    assert not stored(engine)


def test_a_prompt_that_follows_an_echoed_line(engine, program):
    terminal = program(QT).type("so sudo\n")
    terminal.habits, terminal.signals = replace(QT, reports="none"), []
    assert terminal.type(SECRET).text == f"so sudo\n{SECRET}"
    assert not terminal.signals


def test_bullets_turn_a_browser_off(program):
    browser = program(replace(HOLDING, reports="bullets"))
    browser.paste("x")
    assert browser.type(f" {SECRET}").text == f"x {SECRET}"
    assert not browser.signals


def test_a_field_that_becomes_a_password_field(program):
    browser = program(HOLDING).type("so teh")
    browser.wire.method.set_content_type(ContentType(8))
    assert not browser.pause().chips
    assert browser.type(" teh ").text == "so teh teh "


def test_a_busy_browser_may_announce_a_password_field_late(program):
    browser = program(HOLDING).type("my name ")
    browser.wire.between_keys = 0.15
    browser.press("Tab")
    browser.signals = []
    browser.type("so teh ")
    assert (browser.text, browser.signals) == ("my name \tso teh ", [])
    assert browser.type("and some time later teh ").text.endswith(" later the ")


@pytest.mark.parametrize("habits", [CHROMIUM, FIREFOX])
@pytest.mark.parametrize("between_keys", [0.1, 1])
def test_a_click_into_a_password_field_of_a_busy_page(engine, program, habits, between_keys):
    engine.change_settings(learn_elsewhere=True)
    browser = program(habits).type("my name is ")
    shown, browser.is_busy, browser.wire.between_keys = browser.chips, True, between_keys
    browser.click(0)
    for key in f"{SENTENCE * 3}{SECRET}\n":
        assert browser.type(key).chips in (shown, [])
    assert browser.text == f"{SENTENCE * 3}{SECRET}\nmy name is "
    browser.look_away()
    assert "Okonedo" not in stored(engine)


def test_letters_before_a_late_announcement_are_not_learned(engine, program):
    engine.change_settings(learn_elsewhere=True)
    browser = program(FIREFOX).type(SENTENCE * 3)
    browser.wire.method.set_content_type(ContentType(8))
    assert not stored(engine)


@pytest.mark.parametrize(
    "text", ["jhon.smith@exmaple.com, tomor", "tomor", "www.tomor", "+44 113 496", "LS1 4AP"]
)
def test_chromium_marks_no_address_or_number_field(program, text):
    browser = program(CHROMIUM).type(f"{text}\t")
    assert (browser.text, browser.signals) == (f"{text}\t", [])


@pytest.mark.parametrize("habits", [GTK3, QT, CHROMIUM, HOLDING])
@pytest.mark.parametrize("word", ["jo@tomor", "example.co", "https://tomor", "£4,50", "\n555 01 "])
def test_quiet_in_an_address_or_a_number(program, habits, word):
    typist = program(habits).type(f"so it is {word}")
    assert not typist.chips
    assert typist.type("\t").text == f"so it is {word}\t"


def test_the_user_can_vouch_for_a_program(engine, program):
    engine.change_settings(programs_on=("chat",))
    chat = Habits("gtk3-im:chat", "none", deletes=False)
    assert program(chat).type("so becuase tomor\t.").text == "so becuase tomorrow."
    engine.change_settings(programs_holding=("chat",))
    assert program(chat).type("so becuase ").pause().text == "so because "
    assert_untouched(program(chat, purpose=8))


def test_a_change_of_focus_drops_words_and_refusals(program):
    browser = program(HOLDING).type(f"{SENTENCE * 2}becuase ")
    browser.press("Backspace")
    assert "Okonedo" in browser.type(" becuase met Oko").chips
    assert browser.text.endswith("becuase becuase met Oko")
    browser.look_away()
    assert not browser.chips
    assert "Okonedo" not in browser.type(" becuase met Oko").chips
    assert browser.text.endswith(" because met Oko")


@pytest.mark.parametrize(
    ("changes", "hints", "learns"),
    [
        ({}, 0, False),
        ({"learn_elsewhere": True}, 0, True),
        ({"learn_elsewhere": True, "private": True}, 0, False),
        ({"learn_elsewhere": True}, 1 << 11, False),
    ],
)
@pytest.mark.parametrize("habits", [GTK3, HOLDING])
def test_it_learns_only_when_asked_to(engine, program, habits, changes, hints, learns):
    engine.change_settings(**changes)
    program(habits, hints=hints).type(SENTENCE * 3).look_away()
    assert ("Okonedo" in stored(engine)) == learns
    assert learns or not stored(engine)


def test_reported_text_reaches_no_file_and_no_log(engine, program, home, caplog):
    engine.change_settings(learn_elsewhere=True)
    editor = program(GTK3)
    for _ in range(3):
        editor.paste("We met Quillfeather and Zanzib")
        editor.type("arian friends of Okonedo\n").pause()
    editor.look_away()
    assert "Okonedo" in stored(engine)
    written = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file()).lower()
    assert b"quillfeather" not in written
    assert b"zanzib" not in written
    assert not caplog.text


@pytest.mark.parametrize("front_end", [EDITOR, BROWSER])
def test_a_field_has_one_set_of_chips(program, front_end):
    focus = FocusLock(front_end)
    focus.set(True)
    assert_untouched(program(QT))
    focus.set(False)
    assert program(QT).type("so becuase ").text == "so because "
