"""Scores of alternatives, against an independent forward pass."""

import numpy as np
import pytest

from foretype.boost import Boost
from foretype.boost.network import STEP, KVCache
from foretype.boost.prompt import PRIMER
from foretype.boost.subwords import SubwordTokeniser
from foretype.model import Model
from tests.tiny_llama import forward

ROUNDING = 0.6  # nats, over a dozen tokens of 8-bit arithmetic, which varies with the runtime


@pytest.fixture(scope="module")
def boost(llama, tiny_model):
    return Boost(llama, Model(tiny_model))


def exact(llama, prompt, ending, must_end=False):
    subwords = SubwordTokeniser(llama / "tokenizer.json")
    start, rest = [0, *subwords.encode(PRIMER), *subwords.encode(prompt)], subwords.encode(ending)
    rows = forward(llama, start + rest)[len(start) - 1 :]
    ends = rows[-1] @ subwords.ends_word if must_end else 1
    return np.log(rows[range(len(rest)), rest]).sum() + np.log(ends)


def test_each_alternative_is_scored_with_the_words_after_it(boost, llama):
    words = ["the", "then", "to see", "it's", "the", "thanking", "Zxqvy", "abcdefg", "hijklmn"]
    expected = [exact(llama, "We thank", f" {word} for it.") for word in words]
    assert boost.score("We thank ", words, " for it.") == pytest.approx(expected, abs=ROUNDING)


def test_with_nothing_after_it_the_word_must_end(boost, llama):
    expected = [exact(llama, "", word, must_end=True) for word in ("it", "its")]
    assert boost.score("", ["it", "its"], "") == pytest.approx(expected, abs=ROUNDING)


def test_typography_and_the_next_paragraph_do_not_count(boost):
    plain = boost.score("So it's ", ["it's", "its"], " to you")
    assert boost.score("So  it’s ", ["it’s", "its"], "  to you\nSee") == pytest.approx(plain)


@pytest.mark.parametrize("words", [[], [""], ["\ud83c", "x" * 5000]])
def test_any_alternatives_get_finite_scores(boost, words):
    scores = boost.score("9" * 4000, words, "")
    assert len(scores) == len(words)
    assert np.isfinite(scores).all()


def test_passes_are_short_and_leave_the_carets_cache_alone(boost, monkeypatch):
    caret = "Thank you for the " * 20
    boost.read(caret)
    passes, run = [], KVCache._run

    def counted(cache, new, *rest, **named):
        passes.append(len(new))
        return run(cache, new, *rest, **named)

    monkeypatch.setattr(KVCache, "_run", counted)
    words = [letter * 6 for letter in "abcdefghij"]
    assert len(list(boost.score_steps("to see it " * 40, words, " to you"))) == len(passes)
    assert max(passes) <= STEP + 2
    assert next(boost.steps(caret + "you ")) is not None
