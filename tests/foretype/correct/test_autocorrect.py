"""What Space changes. The rules run on the tiny model, so that a new fit leaves them true."""

import pytest

from foretype import Predictor
from foretype.base.suggestion import CHIP_COUNTS
from foretype.predict.document_index import DocumentIndex
from foretype.profile import Entry, Status


@pytest.fixture(scope="module")
def tiny(tiny_model):
    with Predictor(tiny_model) as predictor:
        yield predictor


def after_space(predictor, text, **options):
    fix = predictor.fix(text, **options)
    return text[: fix.start] + fix.text + text[fix.end :] if fix else text


FIXED = {
    "the commonest slips": [
        *(("I have teh", "I have the"), ("im", "I'm"), ("but shes", "but she's")),
        ("I will recieve it. I will recieve", "I will recieve it. I will receive"),
    ],
    "shift": [
        *(("THe", "The"), ("on MOnday", "on Monday"), ("tHANKS", "Thanks"), ("HAs", "Has")),
        *(("BEcuase", "Because"), ("PLEASE DONT", "PLEASE DON'T"), ("IN TEH", "IN THE")),
        ("WE WILL RECIEVE", "WE WILL RECEIVE"),
    ],
    "the key beside the apostrophe": [
        *(("I don;t", "I don't"), ("i;m", "I'm"), ("We;ll,", "We'll,"), ("CAN;T", "CAN'T")),
    ],
    "closing marks": [
        *(("'it is wierd'", "'it is weird'"), ("‘a wierd’", "‘a weird’")),
        *(("_a wierd_", "_a weird_"), ("a wierd—", "a weird—"), ("**a wierd**", "**a weird**")),
    ],
    "a word that no space followed": [
        *(("a wierd—and", "a weird—and"), ("a wierd...and", "a weird...and")),
        *(("a wierd-looking", "a weird-looking"), ("a wierd/odd", "a weird/odd")),
    ],
    "a slip of two words run together": [("thankyuo", "thank you")],
    "a capital that a word must have": [("and i", "and I"), ("in febuary", "in February")],
}
LEFT = {
    "acronyms": ["IDs", "TVs", "GHz", "iOS", "ADN", "IM", "an ECT"],
    "code": ["`a becuase", "```\nbecuase", "a;b", "for i", "x = i", "src/becuase", "rep9rt"],
    "secrets": ["Password: becuase", "my password is teh"],
    "parts of words": ["[s]uch", "**S**tructured", "(b)ecause", "goin'", "'I didn'"],
    "drawn out": ["waaay", "sooo", "thank youuu", "thank youu", "I am singin"],
    "spaces missed": ["alot", "thankyou", "atleast"],
    "other languages": ["prima facie", "guten morgen", "muchas gracias", "le régime"],
    "blocked words": ["fukcing", "SHit"],
}


@pytest.mark.parametrize(("typed", "fixed"), [row for rows in FIXED.values() for row in rows])
def test_fixed(tiny, typed, fixed):
    assert after_space(tiny, typed) == fixed


@pytest.mark.parametrize("typed", [text for texts in LEFT.values() for text in texts])
def test_left(tiny, typed):
    assert tiny.fix(typed) is None


@pytest.mark.parametrize("limit", [1, 2, *CHIP_COUNTS])
@pytest.mark.parametrize("typed", ["im", "teh", "THe", "and i", "I don;t", "becuase", "hes"])
def test_the_pending_fix_is_a_chip_for_any_limit(tiny, typed, limit):
    chips = tiny.suggest(typed, limit)
    assert len(chips) == limit
    assert tiny.correct(typed) in [chip.text for chip in chips]


@pytest.mark.parametrize("word", ["teh", "THe", "don;t", "becuase"])
def test_a_kept_word_is_not_fixed(tiny, word):
    document = DocumentIndex()
    document.ignored.add(word.lower())
    assert tiny.fix(word, document=document) is None


def test_the_users_own_words_and_rules(tiny_model):
    with Predictor(tiny_model) as tiny:
        added = [Entry(Status.ADDED, word) for word in ("teh", "zymoplast")]
        tiny.profile.put([*added, Entry(Status.RULE, "addr1", replacement="Mill Lane")])
        assert tiny.correct("a teh") is None
        assert tiny.correct("a zymolpast") == "zymoplast"
        assert tiny.correct("a zymoplasts") is None
        assert after_space(tiny, "at addr1,") == "at Mill Lane,"
        assert [(chip.text, chip.reach) for chip in tiny.suggest("at addr1", 1)] == [
            ("Mill Lane", 5)
        ]


def test_a_fix_adds_a_capital_only_where_there_is_no_form_without(build_model):
    with Predictor(build_model("We met the Senator in February.\n" * 9 + "He is a senator.")) as p:
        assert p.correct("We met the senaotr") == "senator"
        assert p.correct("in febuary") == "February"
