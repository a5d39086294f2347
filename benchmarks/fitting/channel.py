"""Fits the channel: the costs under which the words that were meant are likeliest.

Beside the test sets it uses Mitton's misspellings, generated slips, and rightly typed beginnings of
words. Each misspelling is compared with its candidates once, so a trial is a few array operations.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.fitting import coordinate_search, fitting_half, samples, store
from benchmarks.run import Run
from foretype import Predictor
from foretype.spelling.channel import Differences, Floats, likelihoods
from foretype.spelling.index import SHORTEST_UNFINISHED
from foretype.text.tokens import START, key_of
from foretype_builder.evaluate import WORD, Misspelling

CONSTANTS = (
    *("SLIP_COST", "EDIT_SCALE", "FIRST_LETTER_COST", "UNFINISHED_COST", "BY_EAR_COST"),
    *("BY_EAR_SCALE", "BY_EAR_SOUND_COST", "BY_METAPHONE_COST", "BY_EAR_UNFINISHED_COST"),
    "CONFUSION_COST",
)
FINGER_SLIPS, RIGHT_BEGINNINGS = 600, 2500
# Each rightly typed beginning stands for so many, which makes about one in twenty of all a slip.
RIGHT_WEIGHT = 25.0


class Trial(NamedTuple):
    """A typed string and its candidates."""

    differences: Differences
    priors: Floats
    is_meant: Floats
    is_unfinished: bool
    as_typed: float  # the prior of all the words that begin with the string
    is_right: bool
    weight: float


def fit(run: Run, predictor: Predictor) -> None:
    news, chance = samples.news(run), random.Random(0)
    rows = [
        r for name in samples.SPELLING_SETS for r in fitting_half(samples.spelling_rows(run, name))
    ]
    rows += samples.finger_slips(news, predictor.language.keyboard, FINGER_SLIPS)
    rows += samples.listed_misspellings(run)[:1000]
    # Space knows that a word has ended, and the chips do not.
    found = [_trial(predictor, row, may_grow, 1.0) for row in rows for may_grow in (False, True)]
    for before, wrong, right in rows:  # the same, cut short after the slip
        cut = wrong[: chance.randint(SHORTEST_UNFINISHED, max(len(wrong) - 2, SHORTEST_UNFINISHED))]
        if len(cut) < len(wrong) and not right.lower().startswith(cut.lower()):
            found.append(_trial(predictor, Misspelling(before, cut, right), True, 0.5))
    for line in chance.sample(news, RIGHT_BEGINNINGS):
        if matches := [match for match in WORD.finditer(line) if len(match[0]) > 2]:
            match = chance.choice(matches)
            cut = match[0][: chance.randint(3, len(match[0]))]
            row = Misspelling(line[: match.start()], cut, match[0])
            found.append(_trial(predictor, row, True, RIGHT_WEIGHT))
    trials = [trial for trial in found if trial]

    differences = Differences(
        *map(np.concatenate, zip(*(t.differences for t in trials), strict=True))
    )
    owners = np.repeat(np.arange(len(trials)), [len(trial.priors) for trial in trials])
    priors = np.concatenate([trial.priors for trial in trials])
    is_meant = np.concatenate([trial.is_meant for trial in trials])
    is_unfinished, as_typed, is_right, weights = np.array([trial[3:] for trial in trials]).T

    def log_likelihood() -> float:
        whole, partial = likelihoods(differences)
        scores = priors * (whole + partial * is_unfinished[owners])
        meant = np.bincount(owners, scores * is_meant) + as_typed * is_right
        posteriors = meant / (np.bincount(owners, scores) + as_typed)
        return float(np.average(np.log(posteriors + 1e-4), weights=weights))

    store(coordinate_search(CONSTANTS, log_likelihood, _steps, rounds=18, least_gain=1e-6))


def _trial(
    predictor: Predictor, row: Misspelling, is_unfinished: bool, weight: float
) -> Trial | None:
    typed, right, vocabulary = key_of(row.wrong), key_of(row.right), predictor.model.vocabulary
    ids, keys, differences = predictor.speller.candidates(typed)
    if differences is None or (typed == right and weight != RIGHT_WEIGHT):
        return None
    history = [START, *predictor.language.tokeniser.spellings(row.before)]
    priors = predictor.model.next_word(history).dense if row.before else vocabulary.unigram
    start, end = vocabulary.span(typed)
    as_typed = float(priors[start:end].sum())
    is_right = is_unfinished and right.startswith(typed)
    if not is_unfinished:
        own = vocabulary.id(typed)
        is_real = own is not None and predictor.lexicon.is_plainly_right(typed)
        as_typed = float(priors[own]) if is_real else 0.0
    is_slip = np.array([not (is_unfinished and key.startswith(typed)) for key in keys])
    is_meant = np.array([key == right for key in keys], float)
    if not (as_typed if is_right else is_meant.any()):
        return None
    return Trial(
        differences, priors[ids] * is_slip, is_meant, is_unfinished, as_typed, is_right, weight
    )


def _steps(name: str, value: float, number: int) -> Sequence[float]:
    step = (0.1 if name.endswith("SCALE") else 0.8) * 0.85**number
    return value + step, max(0.01, value - step)
