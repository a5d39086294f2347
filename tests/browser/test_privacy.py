"""What the host learns, and what it shows to a site that is not trusted."""

from contextlib import closing

import pytest

from foretype import Predictor
from foretype.base.paths import profile_path
from foretype.base.settings import Settings
from foretype.profile import Entry, Status
from tests.browser.fake_page import Page

LETTER = "We met Zorblax today. We like Zorblax a lot."


@pytest.fixture
def own_words(english_model):
    with Predictor(english_model, profile_path()) as predictor:
        predictor.learn(LETTER)
        predictor.profile.put(
            [Entry(Status.ADDED, "libary"), Entry(Status.RULE, "addr", 0, "3 Quillon Lane")]
        )


def learned(wire, english_model):
    wire.settle()
    wire.host.close()
    with closing(Predictor(english_model, profile_path())) as predictor:
        return {entry.word for entry in predictor.profile.entries()}


def test_a_trusted_site_gets_the_users_words(wire, own_words):
    page = Page(wire, trusted=True).type("addr and we like Zor")
    assert "Zorblax" in page.words and "Quillon" in page.text


def test_another_site_is_shown_nothing_that_was_learned(wire, own_words, build_model):
    Settings.update(topics=(str(build_model("We like quuxing. " * 50, language="en")),))
    Page(wire, trusted=True).type("a")
    wire.sent.clear()
    page = Page(wire).type("addr and we like Zor", ["backspace"] * 3, "quu")
    assert page.words
    assert not any(word in "".join(wire.sent).lower() for word in ("zorblax", "quillon", "quuxing"))


def test_space_still_spares_the_users_words_there_but_underlines_do_not_know_them(wire, own_words):
    page = Page(wire).type("The libary and teh cat ")
    assert page.text == "The libary and the cat "
    wire.pause(until=lambda: page.underlines)
    assert page.underlined == ["libary"]


@pytest.mark.parametrize("ending", ["enter", "blur", "close"])
def test_a_trusted_site_teaches_what_was_typed_there(wire, english_model, ending):
    page = Page(wire, "Quoted Snarfle wrote this.\n", trusted=True).type(LETTER)
    page.send(ending)
    page.put(0, len(page.text), "")  # the message has been sent
    page.report()
    words = learned(wire, english_model)
    assert "Zorblax" in words and "Snarfle" not in words


@pytest.mark.parametrize(
    ("permissions", "private"),
    [({}, False), ({"trusted": True, "learns": False}, False), ({"trusted": True}, True)],
)
def test_nothing_is_learned_elsewhere_or_in_private(wire, english_model, permissions, private):
    Settings.update(private=private)
    Page(wire, **permissions).type(LETTER, ["enter"]).send("blur")
    assert learned(wire, english_model) == set()


def test_text_that_a_page_writes_gets_no_chips_and_teaches_nothing(wire, english_model):
    page = Page(wire, trusted=True)
    for letter in LETTER[:-4]:
        page.put(page.start, page.end, letter)
        page.report()
        wire.settle()
        assert page.words == []
    page.send("blur")
    assert learned(wire, english_model) == set()


def test_a_half_typed_word_is_not_learned_when_the_field_is_left(wire, english_model):
    Page(wire, trusted=True).type("We met Zorblax and Snarf").send("blur")
    words = learned(wire, english_model)
    assert "Zorblax" in words and "Snarf" not in words
