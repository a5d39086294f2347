"""With default settings, Foretype takes no key that a program needs, and spoils no text."""

from dataclasses import replace

import pytest

from foretype.base.settings import Settings
from foretype_ibus.focus import PASSWORD_MEMORY, SEARCH_TIME, ContentType
from foretype_ibus.mirror.state import State
from tests.ibus.program import (
    CHROMIUM,
    EVERY_KIND,
    FIREFOX,
    GTK3,
    GTK4,
    HOLDING,
    QT,
    WAYLAND,
    WRITER,
)
from tests.ibus.widget import event_of


@pytest.fixture(autouse=True)
def _default_tab(engine):
    engine.change_settings(programs_tab=Settings().programs_tab)


def is_taken(typist, key):
    return typist.wire.method.key(event_of(key), typist.wire.now)


@pytest.mark.parametrize("kind", EVERY_KIND)
@pytest.mark.parametrize("keys", ["tomor\tpw9x\n", "so becuase\tthe tom\tnext\n"])
def test_tab_goes_to_the_program(program, kind, keys):
    typist = program(EVERY_KIND[kind])
    for key in keys:
        assert typist.type(key).best is None
    assert typist.text == keys


@pytest.mark.parametrize(
    ("habits", "name"),
    [(GTK3, "mousepad"), (QT, "all Qt programs"), (WAYLAND, "all programs on Wayland")],
)
def test_the_menu_lets_tab_accept_a_chip_in_one_program(program, habits, name):
    editor = program(habits)
    item, checked = editor.menu[f"Tab accepts a chip in {name}"]
    assert not checked
    editor.wire.method.choose(item, True)
    assert editor.type("see you tomor\t").text == "see you tomorrow "
    assert program(GTK4).type("see you tomor\t").text == "see you tomor\t"


@pytest.mark.parametrize(
    ("keys", "text"), [(".", "you."), ("all", "you all"), (" all", "you all"), ("\t", "you\t")]
)
def test_a_chip_of_one_letter_presses_no_key_in_chromium(program, keys, text):
    browser = program(CHROMIUM).type("Thank yo")
    browser.press(f"Alt+{browser.chips.index('you') + 1}")
    assert browser.type(keys).text == f"Thank {text}"
    assert browser.stray_keys == []


def test_a_browser_is_shown_no_preedit(program):
    browser = program(FIREFOX).play("see you tomor[tomorrow]")
    browser.wire.reset()  # as when a script rewrites the field
    browser.play("now, see you tomor[tomorrow]\n")
    assert browser.text == "see you tomorrow now, see you tomorrow\n"
    assert "UpdatePreeditText" not in browser.signals


@pytest.mark.parametrize("habits", [CHROMIUM, FIREFOX])
def test_a_chips_space_does_not_follow_a_click(program, habits):
    browser = program(habits).play("see you tomor[tomorrow]")
    browser.wire.let_time_pass()
    assert browser.play("<click:2>x").text == "sexe you tomorrow"


def test_reports_are_asked_for_again_once_the_model_has_loaded(program):
    wire = program(GTK3).wire
    wire.method.abandon()
    assert "RequireSurroundingText" in [news.name for news in wire.receive()]


@pytest.mark.parametrize("announced", [True, False])
@pytest.mark.parametrize("refocus", [True, False])
def test_a_revealed_password_stays_one(engine, program, announced, refocus):
    engine.change_settings(learn_elsewhere=True)
    browser = program(replace(FIREFOX, reports="bullets"), purpose=8 * announced).type("so we ")
    browser.habits, browser.signals = FIREFOX, []
    if refocus:
        browser.look_away()
    browser.wire.method.set_content_type(ContentType(0))
    browser.type("met Okonedo at the mill. " * 3).look_away()
    assert not browser.signals
    engine.user.flush()
    assert all(entry.replacement for entry in engine.models.predictor.profile.entries())


def test_other_fields_and_later_pages_get_chips_after_a_password(program):
    browser = program(FIREFOX, purpose=8).type("hush")
    browser.look_away()
    browser.wire.method.set_content_type(ContentType(0))
    assert browser.type("\nsee you tom").chips  # another row of the screen
    browser.click(4)
    assert not browser.type(" see you tom").chips
    browser.wire.now += PASSWORD_MEMORY
    assert browser.type(" see you tom").chips


@pytest.mark.parametrize("start", ["•a", "**"])
def test_a_list_or_markdown_is_no_password(program, start):
    assert program(GTK3).type(f"{start} see you tom").chips


def test_a_fields_only_word_is_not_learned(engine, program):
    engine.change_settings(learn_elsewhere=True)
    for _ in range(3):
        program(FIREFOX).type("tomorrow\n").look_away()
    engine.user.flush()
    assert all(entry.replacement for entry in engine.models.predictor.profile.entries())


@pytest.mark.parametrize("backspace_restores", [True, False])
@pytest.mark.parametrize("habits", [GTK3, GTK4, QT, HOLDING])
def test_ctrl_z_after_a_fix_gives_what_was_typed(engine, program, habits, backspace_restores):
    engine.change_settings(backspace_restores=backspace_restores)
    editor = program(habits).type("so becuase ")
    assert editor.text == "so because "
    editor.play("<Ctrl><Undo>")
    assert editor.text == "so becuase"
    assert editor.type(" it ").text == "so becuase it "


@pytest.mark.parametrize("habits", [GTK3, QT, WAYLAND])
def test_ctrl_z_after_a_chip_that_replaced_letters_leaves_no_half_word(program, habits):
    assert program(habits).play("so becuase[because]<Undo>").text == "so becuase"


@pytest.mark.parametrize("script", ["so it", "so becuase i", "so becuase <Left>", "so becuase \n"])
def test_at_other_times_ctrl_z_is_the_programs(program, script):
    assert not is_taken(program(GTK3).play(script), "Undo")


@pytest.mark.parametrize("habits", [GTK3, FIREFOX, HOLDING])
@pytest.mark.parametrize("end", [".", ". ", "?", '!" ', "…"])
def test_no_chips_between_a_sentences_end_and_the_next_letter(program, habits, end):
    typist = program(habits).type(f"see you there{end}")
    assert not typist.chips
    typist.press("Alt+2")
    assert typist.declined[-1] == "Alt+2"
    assert typist.type(" see you tom").chips


def test_a_sentences_last_word_is_still_fixed(program):
    editor = program(GTK3).type("so becuase.")
    assert editor.labels == ["✓ Space"]
    assert editor.type(" ").text == "so because. "
    assert editor.play("<Backspace>").text == "so becuase."


@pytest.mark.parametrize("habits", [GTK3, GTK4, QT, HOLDING])
def test_the_field_that_a_save_key_opens_is_not_corrected(program, habits):
    editor = program(habits)
    editor.press("Ctrl+s")
    editor.look_away()
    assert editor.type("my teh notes").text == "my teh notes"
    editor.look_away()
    assert editor.type(" so teh ").text.endswith(" so the ")


def test_in_qt_quick_only_the_cursor_shows_that_a_dialog_has_opened_and_closed(program):
    editor = program(QT)
    editor.wire.locate(0, 50, 18)
    editor.press("Ctrl+s")
    editor.wire.locate(200, 400, 18)
    assert editor.type("my teh notes").text == "my teh notes"
    editor.wire.locate(0, 50, 18)
    assert editor.type(" so teh ").text.endswith(" so the ")


@pytest.mark.parametrize("document_width", [1, 2, 4])
def test_a_one_line_box_of_qt_gets_chips_and_no_corrections(program, document_width):
    editor = program(QT)
    editor.wire.locate(160, 650, 18, width=10)
    assert editor.type("my teh notes for tom").text == "my teh notes for tom"
    assert editor.chips
    editor.wire.locate(0, 50, 18, width=document_width)
    assert editor.type(" so teh ").text.endswith(" so the ")


def test_a_wide_cursor_means_nothing_in_gtk_4(program):
    editor = program(GTK4)
    editor.wire.locate(12, 45, 520, width=50)
    assert editor.type("so teh ").text == "so the "


@pytest.mark.parametrize("key", ["Ctrl+f", "Ctrl+h"])
@pytest.mark.parametrize("habits", [GTK3, GTK4])
def test_the_field_that_a_search_key_opens_is_not_corrected(program, habits, key):
    editor = program(habits)
    editor.press(key)
    editor.look_away()
    assert editor.type("my teh notes\nso teh end").text == "my teh notes\nso teh end"
    editor.look_away()
    assert editor.type(" so teh ").text.endswith(" so the ")


def test_a_click_from_an_unused_search_box_brings_fixes_back(program):
    editor = program(GTK4)
    editor.wire.method.key(event_of("Ctrl+f"), editor.wire.now)
    editor.wire.refocus()
    editor.wire.now += SEARCH_TIME
    editor.look_away()
    assert editor.type("so teh ").text == "so the "


def test_saving_without_a_dialog_stops_no_fixes(program):
    editor = program(GTK3)
    editor.press("Ctrl+s")
    assert editor.type("so teh ").text == "so the "
    editor.press("Ctrl+s")
    editor.wire.method.focus_in("gtk3-im:mail")
    assert editor.type("so teh ").text == "so the so the "


@pytest.mark.parametrize(("before", "after"), [("", ".txt"), ("/home/jo/", ""), ("~/", "")])
def test_a_name_with_a_suffix_or_a_path_is_not_corrected(program, before, after):
    dialog = program(QT)
    dialog.paste(before + after)
    dialog.click(len(before))
    assert dialog.type("my teh notes").text == f"{before}my teh notes{after}"


@pytest.mark.parametrize(("height", "text"), [(32, "my teh "), (18, "my the ")])
def test_a_one_line_box_of_gtk_3_is_not_corrected(program, height, text):
    field = program(GTK3)
    for count, letter in enumerate("my teh "):
        field.wire.locate(8 * count, 0, height)
        field.type(letter)
    assert field.text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-32-le"])
@pytest.mark.parametrize("before", ["it’s so ", "é 🎉 so ", "so "])
def test_gnome_shell_may_count_bytes_or_characters(program, encoding, before):
    shell = program(replace(WAYLAND, encoding=encoding))
    shell.paste(f"{before}, and a long rest")
    shell.click(len(before))
    assert shell.play("becuase[because]").text.startswith(f"{before}because")


@pytest.mark.parametrize("habits", [WAYLAND, replace(WRITER, name=WAYLAND.name)])
def test_nothing_is_deleted_unasked_on_wayland(program, habits):
    shell = program(habits).type("becuase i said teh end. so ")
    assert shell.text == "becuase i said teh end. so "
    assert set(shell.signals) == {"UpdateLookupTable"}


@pytest.mark.parametrize(
    ("habits", "script", "state"),
    [
        (GTK3, "so<Left>", State.ARRIVED),
        (GTK3, "so\n", State.NEW_LINE),
        (GTK3, "so tomor[tomorrow]", State.TYPING),
        (FIREFOX, "so tomor[tomorrow]", State.OWING_SPACE),
        (FIREFOX, "so tomor[tomorrow]<Backspace>", State.TYPING),
        (HOLDING, "so tom", State.HOLDING),
        (HOLDING, "so tom<click:0>", State.ARRIVED),
    ],
)
def test_the_mirrors_states(program, habits, script, state):
    assert program(habits).play(script).wire.method._field.state is state
