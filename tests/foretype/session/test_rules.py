import pytest

from foretype.text.tokens import is_word, key_of
from tests.foretype.session.rules import EDITS, KEPT, rows


@pytest.mark.parametrize(("start", "script", "expected", "settings"), rows(EDITS))
def test_edits(field, start, script, expected, settings):
    assert field(start, **settings).play(script).marked == expected


@pytest.mark.parametrize(("start", "script", "expected", "settings"), rows(KEPT))
def test_text_to_learn(field, start, script, expected, settings):
    typist = field(start, **settings).play(script)
    assert typist.typed_text() == expected
    assert typist.typed_text() == ""


@pytest.mark.parametrize("script", ["", "@8!! ", "ask Zxqvy ", "she was zorbling ", "Mr. Qwaltz "])
def test_chips_are_never_empty_between_words(field, predictor, script):
    keys = {key_of(text) for text in field().play(script).chips}
    assert len(keys) == 3
    assert all(is_word(key) and not predictor.language.is_blocked(key) for key in keys)


@pytest.mark.parametrize(
    ("script", "chip"),
    [
        ("Th", "The"),
        ("TH", "THE"),
        ("in lond", "London"),
        ("It rained. ", "I"),
        ("thank you verry ", "much"),
        ("tomorw", "tomorrow"),
        ("it is definat", "definitely"),
        ("a follow-", "up"),
        ("my fone", "phone"),
        ("my nolij", "knowledge"),
        ("Tomorrow ill", "I'll"),
        ("it is to", "too"),
        ("well thankyou", "thank you"),
        ("I will seebyou", "see you"),
    ],
)
def test_is_a_chip(field, script, chip):
    assert chip in field(autocorrect="offer").play(script).chips


def test_an_abbreviation_ends_no_sentence(field):
    assert all(text.islower() or text == "I" for text in field().play("fruit, e.g. ").chips)


@pytest.mark.parametrize("script", ["oh fuc", "oh fukc", "oh shi", "what the "])
def test_blocked_words_are_not_offered(field, predictor, script):
    assert not any(
        predictor.language.is_blocked(key_of(c)) for c in field().play(script).chips if c
    )


@pytest.mark.parametrize(("script", "chip"), [("the vagin", "vagina"), ("sexual assa", "assault")])
def test_clinical_and_legal_terms_are_offered(field, script, chip):
    assert chip in field().play(script).chips
