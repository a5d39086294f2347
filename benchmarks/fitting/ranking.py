"""Fits the constants of ranking and of the cache model, by typing a sample of text with each value.

These decide which words are weighed at all, so a trial must run the predictor itself.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from benchmarks.fitting import coordinate_search, fitting_half, samples, store
from benchmarks.run import GENRES, Run
from foretype import Predictor
from foretype_builder.evaluate import measure_prediction, measure_spelling

OF_TYPED_LETTERS = (
    *("CORRECTION_WEIGHT", "MISSED_SPACE", "STRAY_CAPITAL", "MISSED_CAPITAL", "EITHER_CASE"),
)
OF_THE_CACHE = (
    *("CACHE_WORDS", "CACHE_AFTER_ONE", "CACHE_AFTER_TWO", "CACHE_AFTER_THREE", "RECENCY_BONUS"),
    *("FIT_POWER", "CACHE_WORDS_HALF_AT", "BEST_FIT", "CACHE_RESCALING"),
)
LINE_WORDS, DOCUMENT_WORDS = 500, 500  # of each genre, and of each writer
CACHE_SAMPLE_WORDS = 10_000  # of each writer: on a few hundred, the cache's weights are chance
OFFERED_WORTH = 0.15  # points of savings, for a point of misspellings whose word is offered
LEAST_GAIN = 0.03  # points; less is chance


class Scores(NamedTuple):
    """In percent."""

    lines: float  # savings
    documents: float
    offered: float


class Sample:
    """Lines, documents and misspellings from the fitting halves."""

    def __init__(self, run: Run) -> None:
        self.lines = [
            line
            for genre in GENRES
            for line in samples.beginnings(samples.fitting_lines(run, f"{genre}.txt"), LINE_WORDS)
        ]
        self.documents = _documents(run, DOCUMENT_WORDS)
        self.misspellings = [
            row
            for name in samples.SPELLING_SETS[:2]
            for row in fitting_half(samples.spelling_rows(run, name))
        ]

    def scores(self, predictor: Predictor) -> Scores:
        return Scores(
            measure_prediction(predictor, self.lines).savings,
            measure_prediction(predictor, self.documents).savings,
            measure_spelling(predictor, self.misspellings).offered,
        )


def fit(run: Run, predictor: Predictor) -> None:
    sample, documents = Sample(run), _documents(run, CACHE_SAMPLE_WORDS)
    predictor.speller.slips = cache(predictor.speller.slips)  # no constant here changes them

    def with_spelling() -> float:
        predictor.speller.splits.cache_clear()
        offered = measure_spelling(predictor, sample.misspellings).offered
        return measure_prediction(predictor, sample.lines).savings + OFFERED_WORTH * offered

    def of_documents() -> float:
        result = measure_prediction(predictor, documents)
        return (2 * result.savings + result.top1 + result.top3) / 4

    store(coordinate_search(OF_TYPED_LETTERS, with_spelling, _steps, 1, LEAST_GAIN))
    store(coordinate_search(OF_THE_CACHE, of_documents, _steps, 1, LEAST_GAIN))


def _documents(run: Run, words: int) -> list[str]:
    fitting_parts = (posts[: len(posts) * 4 // 5] for posts in samples.writers(run))
    return [post for posts in fitting_parts for post in samples.beginnings(posts, words)]


def _steps(name: str, value: float, number: int) -> Sequence[float]:
    factor = 1.25 if name == "FIT_POWER" else 1.6 if name in OF_THE_CACHE else 2.5
    return value * factor, value / factor
