"""Rules and added words that hold digits or symbols."""

import pytest

from foretype import Predictor
from foretype.profile import Entry, Status
from tests.foretype.session.typist import Field

RULES = {
    ";ty": "thank you",
    "@h": "sam@example.org",
    "w/o": "without",
    "(tm)": "™",
    "->": "→",
    "--": "–",
    "b4": "before",
    "ms": "multiple sclerosis",
    "ty": "thanks a lot",
    "omw": "on my way",
    "hte": "the",
}
WORDS = ["HbA1c", "A417", "AT&T", "B12", "C++", "sam.tolby@example.org"]


@pytest.fixture(scope="module")
def predictor(english):
    with Predictor(english.model.path) as predictor:
        predictor.profile.put(Entry(Status.RULE, name, 0, text) for name, text in RULES.items())
        predictor.profile.put(Entry(Status.ADDED, word) for word in WORDS)
        yield predictor


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("and ;ty ", "and thank you "),
        ("an[and];ty ", "and thank you "),
        ("and ;ty! ", "and thank you! "),
        ("and ;ty <Backspace>", "and ;ty"),
        ("mail @h ", "mail sam@example.org "),
        ("tea w/o ", "tea without "),
        ("W/o tea", "Without tea"),
        ("Brand (tm) ", "Brand ™ "),
        ("Brand (tm). ", "Brand ™. "),
        ("(Brand (tm)) ", "(Brand ™) "),
        ("a -> b", "a → b"),
        ("a -- b", "a – b"),
        ("come b4 noon", "come before noon"),
        ("B4 noon", "Before noon"),
        ("I have ms ", "I have multiple sclerosis "),
        ("Ty for that", "Thanks a lot for that"),
        ("I AM OMW ", "I AM ON MY WAY "),
        ("and ;t[thank you]", "and thank you "),
        ("tea w/[without]", "tea without "),
        ("I am om[on my way]", "I am on my way "),
        ("Check the HbA[HbA1c]", "Check the HbA1c "),
        ("Check the hba1[HbA1c]", "Check the HbA1c "),
        ("Take the A41[A417]", "Take the A417 "),
        ("I work at AT&[AT&T]", "I work at AT&T "),
        ("I take (B1[B12]", "I take (B12 "),
        ("Write to sa[sam.tolby@example.org]", "Write to sam.tolby@example.org "),
        ("Write to sam.[sam.tolby@example.org]", "Write to sam.tolby@example.org "),
        ("Write to sam.tolby@ex<Tab>", "Write to sam.tolby@example.org "),
    ],
)
def test_they_fire_and_are_offered(predictor, script, text):
    assert Field(predictor).play(script).text == text


@pytest.mark.parametrize(
    "text",
    [
        "Dear Ms Jones ",
        "Ms Jones called ",
        "I use MS Word ",
        "I met Ty today ",
        "see show/o and node->next ",
        "mail anna@h ",
        "from A --> B <-> C --- D ",
        "I have seat B4 today ",
        "run `a -> b` now ",
        "the HbA1c, B12, and C++ at AT&T ",
    ],
)
def test_other_text_is_left_alone(predictor, text):
    assert Field(predictor).play(text).text == text


@pytest.mark.parametrize("script", ["I sa", "We are at", "We met (t", "I said ht"])
def test_an_ordinary_word_keeps_the_best_chip(predictor, script):
    best = Field(predictor).play(script).session.candidates.best
    assert best.text.replace("'", "").isalpha()


def test_an_added_word_is_not_underlined(predictor):
    assert predictor.proofread(f"We like {', '.join(WORDS)} and tea.") == []
