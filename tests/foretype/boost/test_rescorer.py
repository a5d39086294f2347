"""Scores of alternatives, against an independent forward pass."""

import numpy as np
import pytest

from foretype.base.questions import Question, Rewording, SentenceQuestion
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
    assert boost.score(Question("We thank ", words, " for it.")) == pytest.approx(
        expected, abs=ROUNDING
    )


def test_with_nothing_after_it_the_word_must_end(boost, llama):
    expected = [exact(llama, "", word, must_end=True) for word in ("it", "its")]
    assert boost.score(Question("", ["it", "its"], "")) == pytest.approx(expected, abs=ROUNDING)


def test_typography_and_the_next_paragraph_do_not_count(boost):
    plain = boost.score(Question("So it's ", ["it's", "its"], " to you"))
    assert boost.score(Question("So  it’s ", ["it’s", "its"], "  to you\nSee")) == pytest.approx(
        plain
    )


@pytest.mark.parametrize("words", [[], [""], ["\ud83c", "x" * 5000]])
def test_any_alternatives_get_finite_scores(boost, words):
    scores = boost.score(Question("9" * 4000, words, ""))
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
    assert len(list(boost.score_steps(Question("to see it " * 40, words, " to you")))) == len(
        passes
    )
    assert max(passes) <= STEP + 2
    assert next(boost.steps(caret + "you ")) is not None


SENTENCE = "We thank you for the letter that you sent to us, and we hope to see you there soon."


def rewording(old, new, last, least_lead=-np.inf):
    start, stop = SENTENCE.index(old), SENTENCE.index(last) + len(last)
    return Rewording(start, start + len(old), new, stop, least_lead)


def test_rewordings_of_one_sentence_do_not_see_each_other_or_what_follows(boost, llama):
    rewordings = (
        rewording("We", "Then we", "you for"),
        rewording("for ", "", "letter that"),
        rewording("letter", "letters", "you sent"),
        rewording("letter", "let", "you sent"),
        rewording(", and", ". And", "hope to"),
        rewording("there", "here", "soon."),
    )
    expected = [
        exact(llama, "", SENTENCE[:start] + text + SENTENCE[end:stop])
        - exact(llama, "", SENTENCE[:stop])
        for start, end, text, stop, _ in rewordings
    ]
    for _ in range(2):  # the second time, the sentence is in the cache
        answer = boost.score(SentenceQuestion(SENTENCE, rewordings))
        assert answer == pytest.approx(expected, abs=2 * ROUNDING)


def test_a_rewording_that_starts_badly_is_not_read(boost):
    hopeless, other = rewording("for", "of", "that", 1000), rewording("sent", "send", "us")
    first, second = boost.score(SentenceQuestion(SENTENCE, (hopeless, other)))
    assert first == -np.inf < second


@pytest.mark.parametrize("sentence", ["", "a", "\ud83c b", "🎉 " * 300])
def test_any_sentence_gets_an_answer(boost, sentence):
    ends = 0, len(sentence) // 2, len(sentence)
    rewordings = tuple(Rewording(end, end, "the ", len(sentence), -99) for end in ends)
    assert len(boost.score(SentenceQuestion(sentence, rewordings))) == len(ends)
