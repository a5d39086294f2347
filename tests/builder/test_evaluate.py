import pytest

from foretype import Kind, Suggestion
from foretype.text.tokens import typed_part
from foretype_builder.evaluate import measure_broken, measure_prediction, measure_spelling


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
