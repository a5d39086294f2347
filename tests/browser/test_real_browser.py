"""Real keys in a real browser. That is Chromium, unless FORETYPE_BROWSERS names others."""

import json
import os
import shutil
import sys

import pytest

from benchmarks.real_browser import SITE, Browser, wait_for
from foretype import Predictor
from foretype.profile import Entry, Status

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It drives the browser through X11")

PLAIN_FIELDS = {
    "textarea": "$('area')",
    "contenteditable": "$('rich')",
    "textarea in a shadow root": "$('shadow').shadowRoot.firstChild",
    "contenteditable in a shadow root": "$('shadow').shadowRoot.lastChild",
    "textarea in a dialog": "($('dialog').open || $('dialog').showModal(), $('in-dialog'))",
}
RICH_EDITORS = ["React", "ProseMirror", "Quill", "Lexical"]
needs_editors = pytest.mark.skipif(
    not (SITE / "editors.js").exists(), reason="scripts/try-browsers builds the rich editors"
)


@pytest.fixture(scope="module", params=os.environ.get("FORETYPE_BROWSERS", "chromium").split())
def browser(request, tmp_path_factory, english_model):
    """The site "on" is turned on, "trusted" is trusted too, and any other is off."""
    if not all(map(shutil.which, ["Xvfb", "openbox", "xdotool", "chromium"])):
        if os.environ.get("CI") == "true":
            pytest.fail("Xvfb, openbox, xdotool or chromium is missing.")
        pytest.skip("It needs Xvfb, openbox, xdotool and chromium.")
    browser = Browser(request.param, tmp_path_factory.mktemp("browser"), english_model)
    with Predictor(english_model, browser.home / "profile.sqlite") as predictor:
        predictor.profile.put([Entry(Status.ADDED, "Zorblax"), Entry(Status.ADDED, "flumbrel")])
    try:
        browser.start()
        browser.choose("space")
        browser.visit("trusted")
        browser.choose("space", "Tab", "space", "Tab", "space")
        yield browser
        assert browser.traffic("errors") == b""
    finally:
        browser.close()


class Field:
    def __init__(self, browser, site="on", element="$('area')", page="fields.html"):
        self.browser, self._element = browser, element
        browser.visit(site, page)
        wait_for(lambda: browser.run(f"{element}.focus(), document.hasFocus()"))

    def type(self, text, delay=30):
        self.browser.type(text, delay)
        return self

    def holds(self, text):
        wait_for(lambda: self.browser.run(f"textOf({self._element})"), text)
        return self.is_answered()

    def is_answered(self):
        """Wait until the host has answered the page's last message, and the page has heard that."""

        def numbers():
            said = [each for each in self.browser.messages("in") if "number" in each][-1:]
            answers = self.browser.messages("out", None)[-1:]
            return [
                (each["field"], each["number"], each.get("selection")) for each in said + answers
            ]

        wait_for(numbers, lambda both: len(both) == 2 and both[0] == both[1])
        self.browser.run("new Promise((done) => setTimeout(done, 200))")
        return self

    def answer(self, wanted):
        return wait_for(lambda: self.is_answered().browser.messages("out", None)[-1], wanted)

    def chips(self):
        chips = self.answer(lambda answer: answer.get("chips"))["chips"]
        wait_for(lambda: self.browser.run("chipsAt()"))
        return [chip and chip["text"] for chip in chips]

    def accept(self, word):
        self.browser.press(f"alt+{self.chips().index(word) + 1}")
        return self


def write_and_undo(field):
    field.type("I recieve teh letter becuase it ", delay=5).holds(
        "I receive the letter because it "
    )
    field.type("is wierd ").holds("I receive the letter because it is weird ")
    field.browser.press("BackSpace")
    field.holds("I receive the letter because it is wierd").type(" in the libary ")
    field.holds("I receive the letter because it is wierd in the library ").browser.press("ctrl+z")
    field.holds("I receive the letter because it is wierd in the libary").browser.press(
        "ctrl+a", "BackSpace"
    )
    field.holds("").type("See you tomorr").accept("tomorrow").holds("See you tomorrow ")
    field.type("! Thank yo")
    slot, (x, y) = field.chips().index("you"), field.browser.run("chipsAt()")
    field.browser.click(x + 140 * slot, y)
    field.holds("See you tomorrow! Thank you ").type("all").holds("See you tomorrow! Thank you all")


@pytest.mark.parametrize("name", PLAIN_FIELDS)
def test_corrections_chips_and_undo(browser, name):
    write_and_undo(Field(browser, element=PLAIN_FIELDS[name]))


@needs_editors
def test_a_code_editor_is_left_alone(browser):
    Field(browser, element="editors.CodeMirror.element", page="editors.html").type("teh cat ")
    wait_for(lambda: browser.run("editors.CodeMirror.text()"), "teh cat ")


@needs_editors
@pytest.mark.parametrize("name", RICH_EDITORS)
def test_the_same_in_a_rich_editor(browser, name):
    field = Field(browser, element=f"editors.{name}.element", page="editors.html")
    write_and_undo(field)
    assert browser.run(f"editors.{name}.text()") == "See you tomorrow! Thank you all"
    browser.press("Return")
    field.type("A nolij of teh ")
    wait_for(
        lambda: browser.run(f"editors.{name}.text()"),
        "See you tomorrow! Thank you all\nA nolij of the ",
    )
    field.answer(lambda answer: answer["underlines"])
    browser.screenshot(name)


@pytest.mark.parametrize("element", ["area", "rich"])
def test_emoji_dead_keys_scrolled_text_and_zoom(browser, element):
    field, lines = Field(browser, element=f"$('{element}')"), "🎉 We met.\n" * 12 + "🎉"
    browser.run(f"document.execCommand('insertText', false, {json.dumps(lines)})")
    browser.press("ctrl+plus", "ctrl+plus")
    try:
        field.type(" A caf").browser.press("dead_acute", "e")
        field.type(" with no nolij of teh world").holds(
            f"{lines} A café with no nolij of the world"
        )
        start = len(f"{lines} A café with no ".encode("utf-16-le")) // 2
        field.answer(lambda answer: [start, start + 5, "spelling"] in answer["underlines"])
        browser.screenshot(element)
        browser.press(*["Left"] * 15)
        field.accept("knowledge").holds(f"{lines} A café with no knowledge of the world")
    finally:
        browser.press("ctrl+0")


def test_a_correction_keeps_the_formatting(browser):
    field = Field(browser, element="$('styled')")
    browser.press("ctrl+End")
    field.type(" of teh cats")
    wait_for(
        lambda: browser.run("$('styled').innerHTML"),
        "<p>One <b>bold</b></p><p><i>two of the cats</i></p>",
    )


def test_a_chip_is_bold_after_the_user_has_turned_bold_on(browser):
    field = Field(browser, element="$('rich')").type("Thank ").holds("Thank ")
    browser.run("document.execCommand('bold')")
    field.accept("you").holds("Thank you ")
    assert browser.run("$('rich').querySelector('b')?.textContent.trim()") == "you"


def test_chips_stay_clear_of_a_chat_box_at_the_foot_of_the_window(browser):
    field = Field(browser)
    browser.run("$('area').style = 'position: fixed; bottom: 0; height: 3lh; margin: 0'")
    field.type("Hi\nall\nsee yo").chips()
    assert browser.run("chipsAt()[1] < $('area').getBoundingClientRect().top")


def test_a_page_is_served_again_after_the_back_button(browser):
    field = Field(browser).type("teh cat ").holds("the cat ")
    browser.run("comeBack()")
    wait_for(lambda: browser.run("$('area').focus(), document.hasFocus()"))
    field.type("is wierd ").holds("the cat is weird ")


def test_a_correction_that_does_not_fit_is_not_made(browser):
    Field(browser, element="$('short')").type("the libary ").holds("the libary ")


@pytest.mark.parametrize(
    "element",
    [
        "name",
        "password",
        "beside-password",
        "beside-revealed",
        "masked",
        "code",
        "opted-out",
        "opted-out-rich",
    ],
)
def test_nothing_typed_in_a_guarded_field_reaches_the_host(browser, element):
    field, before = Field(browser, element=f"$('{element}')"), len(browser.messages("in", "text"))
    browser.run("$('revealed').replaceWith(document.createElement('input'))")
    field.type("teh drgon jsmi")
    wait_for(lambda: browser.run(f"textOf($('{element}'))"), "teh drgon jsmi")
    browser.run("$('area').focus()")
    field.type("ok").chips()
    assert {each["before"] for each in browser.messages("in", "text")[before:]} <= {"", "o", "ok"}


def test_a_site_is_off_until_it_is_turned_on(browser):
    before = len(browser.messages("in", "text"))
    Field(browser, "off").type("teh cat")
    wait_for(lambda: browser.run("$('area').value"), "teh cat")
    Field(browser).type("ok").chips()
    assert {each["before"] for each in browser.messages("in", "text")[before:]} <= {"", "o", "ok"}


def test_tab_leaves_the_field_unless_the_user_has_chosen_otherwise(browser):
    Field(browser).type("See you tomorr").chips()
    browser.press("Tab")
    wait_for(
        lambda: browser.run("[document.activeElement.id, $('area').value]"),
        ["rich", "See you tomorr"],
    )
    field = Field(browser, "trusted").type("See you tomorr")
    field.chips()
    browser.press("Tab")
    field.holds("See you tomorrow ")


def test_only_a_trusted_site_gets_the_users_words_and_no_page_can_search_the_chips(browser):
    assert "Zorblax" not in Field(browser).type("We met Zorbl").chips()
    assert "Zorblax" in Field(browser, "trusted").type("We met Zorbl").chips()
    assert browser.run(
        "[find('Zorblax'), document.documentElement.outerHTML.includes('Zorblax')]"
    ) == [False, False]


@pytest.mark.parametrize(
    ("site", "underlined"), [("on", ["flumbrel", "nolij"]), ("trusted", ["nolij"])]
)
def test_underlines_tell_an_untrusted_page_nothing_of_the_users_words(browser, site, underlined):
    Field(browser, site, "$('rich')").type("I have a flumbrel and no nolij of it.")
    wait_for(
        lambda: browser.run("[...(CSS.highlights.get('foretype-spelling') ?? [])].map(String)"),
        underlined,
    )


def test_text_and_keys_that_a_page_makes_up_do_not_reach_the_host(browser):
    field, before = Field(browser, "trusted"), len(browser.messages("in", "text"))
    browser.run(
        "$('area').dispatchEvent(new KeyboardEvent('keydown', { key: 'Z', bubbles: true }))"
    )
    browser.run("document.execCommand('insertText', false, 'Zorb')")
    browser.run("$('rich').focus()")
    field.type("ok").chips()
    assert {each["before"] for each in browser.messages("in", "text")[before:]} <= {"", "o", "ok"}


@pytest.mark.parametrize(
    ("top", "frame", "trusted"),
    [("on", "trusted", False), ("trusted", "on", False), ("trusted", "off", None)],
)
def test_a_frame_has_the_permissions_of_its_own_origin_and_no_more_than_its_page(
    browser, top, frame, trusted
):
    field, before = Field(browser, top), len(browser.messages("in", "open"))
    browser.run(f"addFrame('{frame}')")
    browser.run("textOfFrame()")
    field.type("teh cat")
    wait_for(lambda: browser.run("textOfFrame()"), "teh cat" if trusted is None else "the cat")
    opened = [each["trusted"] for each in browser.messages("in", "open")[before:]]
    assert opened == ([] if trusted is None else [trusted])


def test_chips_that_a_page_has_hidden_take_no_click_and_no_key(browser):
    field = Field(browser).type("See you tomorr")
    field.chips()
    x, y = browser.run("chipsAt()")
    browser.run("document.documentElement.style.opacity = 0")
    browser.click(x, y)
    browser.press("alt+1")
    wait_for(lambda: browser.run("heard.at(-1)"), "1")
    field.holds("See you tomorr")


def test_a_host_that_stalls_or_dies_takes_no_key(browser):
    field = Field(browser).type("the libary ").holds("the library ")
    host = browser.host()
    host.suspend()
    try:
        field.type("is teh")
        wait_for(lambda: browser.run("chipsAt()"), None)
        browser.press("BackSpace", "BackSpace", "alt+1")
    finally:
        host.kill()
    field.type("oo")
    wait_for(lambda: browser.run("$('area').value"), "the library is too")
    assert browser.run("heard.slice(-6)") == ["Backspace", "Backspace", "Alt", "1", "o", "o"]
