"""A remembered sentence as grey text, key by key."""

import pytest

from foretype import Predictor
from foretype.session.chips import SEEN
from tests.foretype.session.typist import Field

ASK = "Please let me know if you have any questions."


@pytest.fixture(scope="module")
def predictor(english_model):
    with Predictor(english_model, sentences=True) as predictor:
        predictor.learn(f"{ASK} {ASK}")
        yield predictor


@pytest.mark.parametrize(
    ("typed", "script", "expected"),
    [
        ("Please let ", "<Right>", f"{ASK} "),
        ("Please let m", "<Right>", f"{ASK} "),
        ("Please let ", "<Right>. Go", f"{ASK} Go"),
        ("Please let ", "<Right>...", f"{ASK}.."),
        ("Please let ", "<CtrlRight>", "Please let me "),
        ("Please let ", "<Right><Undo>", "Please let "),
        ("Please let u", "<Right>", "Please let u"),
    ],
)
def test_the_right_arrow_accepts_it(predictor, typed, script, expected):
    typist = Field(predictor).play(typed)
    assert typist.chips
    typist.now += SEEN
    assert typist.play(script).text == expected


def test_esc_drops_it_until_the_next_sentence(predictor):
    typist = Field(predictor).play("Please let <Esc>")
    for character in "me know.\nPlease let":
        assert typist.play(character).session.candidates.continuation == ""
    assert typist.play(" ").session.candidates.continuation == ASK.removeprefix("Please let ")


def test_the_boost_does_not_bring_back_what_esc_dropped(predictor):
    offers = Field(predictor).play("Please let <Esc>m").session.offers
    offers.seek_continuation(lambda _text: None)
    assert offers.candidates.continuation == ""


@pytest.mark.parametrize(("text", "settings"), [("", {"grey_text": False}), ("‸ more", {})])
def test_there_is_none_when_it_is_off_or_within_a_line(predictor, text, settings):
    typist = Field(predictor, text, **settings).play("Please let ")
    assert typist.session.candidates.continuation == ""
