import random

import numpy as np

from foretype import Predictor
from foretype.spelling import rare_words

REMEDY = "Run: python -m benchmarks.tune DATA rare_words"


def test_the_stored_verdicts_are_those_that_would_be_worked_out(english, english_model):
    stored = english.lexicon.stored_verdicts
    assert stored is not None, REMEDY
    ids = np.flatnonzero(stored[:, 0] != rare_words.NOT_STORED).tolist()
    with Predictor(english_model) as fresh:
        fresh.lexicon.stored_verdicts = None
        for key in english.model.vocabulary.keys.take(np.array(random.Random(0).sample(ids, 200))):
            for word in (key, key.capitalize(), key.upper()):
                for opens in (False, True):
                    expected = fresh.lexicon.verdict(word, opens_sentence=opens)
                    assert english.lexicon.verdict(word, opens_sentence=opens) is expected, REMEDY


def test_another_model_does_not_take_them(tiny_model):
    with Predictor(tiny_model) as predictor:
        assert predictor.lexicon.stored_verdicts is None
