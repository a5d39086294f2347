import pytest

from foretype import Predictor
from foretype.text.language import language_for, match_case

GERMAN = """\
Wir essen heute in der Stadt, und das Essen ist gut. Das Essen war nicht teuer.
Ich weiß, dass die Straße lang ist. Wir essen gern Obst, z.B. Äpfel, bzw. das Brot.
Die Straße ist groß. Ich wohne in der Straße, und das Essen kommt mit der Post.
"""
RUSSIAN = "Я не знаю, что он сказал. Мы были в городе, и это было хорошо. Спасибо за помощь.\n" * 3
FINNISH = "Hän on kotona ja se on hyvä. Me menemme kauppaan, koska ei ole leipää.\n" * 3


@pytest.mark.parametrize(
    ("typed", "spelling", "shown"),
    [
        ("th", "the", "the"),
        ("Th", "the", "The"),
        ("TH", "the", "THE"),
        ("I", "it", "It"),
        ("I'", "I'm", "I'm"),
        ("lond", "London", "London"),
        ("Iph", "iPhone", "iPhone"),
    ],
)
def test_case_follows_the_typist(typed, spelling, shown):
    assert match_case(typed, spelling) == shown


def test_blocking_is_by_whole_words():
    blocked = language_for("en").is_blocked
    assert all(map(blocked, ["shit", "fucking", "shit's", "dumb-ass"]))
    assert not any(map(blocked, ["class", "assess", "scunthorpe", "cocktail", "penis", "rape"]))


@pytest.mark.parametrize(
    ("before", "starts"),
    [
        *((text, True) for text in ("", "Go. ", "Why? ", 'He said "go." ', "a\n", "Go. (")),
        *((text, True) for text in ("Come in. ", '"Stop!"\n', '"Stop!" "', "So I am. ")),
        *((text, False) for text in ('"Stop!" ', "“Is it?” ", "it rained (again!) ", "so ")),
        *((text, False) for text in ("two tbsp. ", "the govt. ", "a 5 in. ", "see fig. ")),
    ],
)
def test_a_capital_is_forced_only_where_a_sentence_surely_starts(before, starts):
    assert language_for("en").starts_sentence(before) is starts


def test_a_word_that_both_countries_use_is_not_respelt():
    respellings = language_for("en").respellings
    assert respellings["american"]["cheque"] == "check"
    assert "check" not in respellings["british"]
    assert respellings["british"]["gray"] == "grey"


def test_an_unknown_language_gets_neutral_rules():
    language = language_for("xx")
    assert not language.stop_words
    assert language.dictionary() == ([], [])
    assert language.tokeniser.keys("Mr. X") == ["mr", "<s>", "x"]


def test_german_case_goes_by_context_and_english_rules_do_not_fire(build_model):
    with Predictor(build_model(GERMAN)) as german:
        assert german.language.code == "de"
        assert german.suggest("Wir es")[0].text == "essen"
        assert german.suggest("Das es")[0].text == "Essen"
        assert german.suggest("in der stra")[0].text == "Straße"
        assert not german.starts_sentence("Obst bzw. ")
        assert german.correct("Punkt i") is None
        assert german.correct("die Straßen") is None


@pytest.mark.parametrize(
    ("text", "code", "slip", "word"),
    [(RUSSIAN, "ru", "Спасибо за помошь", "помощь"), (FINNISH, "fi", "ei ole leipaa", "leipää")],
)
def test_other_alphabets_have_their_own_slips(build_model, text, code, slip, word):
    with Predictor(build_model(text)) as predictor:
        assert predictor.language.code == code
        assert predictor.suggest(slip)[0].text == word
