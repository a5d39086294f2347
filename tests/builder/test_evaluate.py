from contextlib import closing

import pytest

from foretype import Kind, Suggestion
from foretype.model import Model
from foretype.text.tokens import typed_part
from foretype_builder.evaluate import (
    measure_broken,
    measure_fit,
    measure_prediction,
    measure_spelling,
)


class WordList:
    """A predictor simple enough for its measures to be worked out by hand."""

    def suggest(self, before, limit=3):
        words = [
            w for w in ("the", "it's", "a", "zebra") if w.startswith(typed_part(before).lower())
        ]
        return [Suggestion(word, Kind.NEXT, 0) for word in words[:limit]]

    def correct(self, before):
        return {"teh": "the", "i": "I", "zbra": "bra"}.get(typed_part(before))


def test_prediction_measures():
    result = measure_prediction(WordList(), ["It’s the zebra, #1"])
    assert (result.words, result.top1, result.top3) == (4, 25, 50)
    assert result.benchmark == pytest.approx(100 * (2 + 3) / 12)
    assert result.savings == pytest.approx(100 * (1 - (1 + 1 + 2 + 3) / (5 + 4 + 6 + 3)))


def test_spelling_measures():
    rows = [("", "teh", "The"), ("a ", "zbra", "zebra"), ("", "zebr", "zebra"), ("", "x", "y")]
    result = measure_spelling(WordList(), rows)
    assert (result.offered, result.fixed, result.miscorrected) == (25, 25, 25)


def test_a_capital_does_not_break_a_word():
    assert measure_broken(WordList(), ["i saw teh end"]) == 25


def test_more_chips_save_more_keys_and_leave_top3_alone():
    three, four = (measure_prediction(WordList(), ["zebra"], chips) for chips in (3, 4))
    assert (three.top3, three.keys_pressed, four.top3, four.keys_pressed) == (0, 2, 0, 1)


def test_perplexity_is_over_the_known_words(build_model):
    with closing(Model(build_model("uno dos\nuno tres\n", language="und"))) as model:
        first, second = (
            model.next_word(history).probability(model.vocabulary.id(word))
            for history, word in ((["<s>"], "uno"), (["<s>", "uno"], "dos"))
        )
        fit = measure_fit(model, ["Uno dos cuatro, 12 cinco"])
    assert (fit.perplexity, fit.unknown) == (pytest.approx((first * second) ** -0.5), 50)
