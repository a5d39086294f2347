import pytest

from foretype.text.inflections import Tag, inflections_of


@pytest.mark.parametrize(
    ("word", "tag", "form"),
    [
        ("think", Tag.PAST, "thought"),
        ("bought", Tag.VERB, "buy"),
        ("ruin", Tag.PARTICIPLE, "ruined"),
        ("run", Tag.PARTICIPLE, "run"),
        ("child", Tag.PLURAL, "children"),
        ("good", Tag.SUPERLATIVE, "best"),
        ("were", Tag.THIRD_PERSON, "is"),
    ],
)
def test_the_first_form_is_the_usual_one(word, tag, form):
    paradigms = inflections_of("en").paradigms(word)
    assert form in [paradigm[tag][0] for paradigm in paradigms if tag in paradigm]


def test_a_word_can_be_several_forms():
    assert inflections_of("en").tags("walks") == {Tag.PLURAL, Tag.THIRD_PERSON}


def test_a_misspelling_and_a_language_without_a_table_have_no_forms():
    assert inflections_of("en").paradigms("thinked") == []
    assert inflections_of("fi").paradigms("think") == []
