"""Stores the verdicts on the shipped model's rare words, which follow from the other parts.

Run it also after that model or the word lists change. A stale file is ignored, and fails a test.
"""

from benchmarks.run import Run
from foretype import Predictor
from foretype.spelling import rare_words
from foretype.spelling.lexicon import VERDICTS


def fit(_run: Run, predictor: Predictor) -> None:
    lexicon = predictor.lexicon
    lexicon.stored_verdicts = None
    rare_words.write(
        predictor.model,
        lambda word, opens: VERDICTS.index(lexicon.general_verdict(word, opens_sentence=opens)),
    )
