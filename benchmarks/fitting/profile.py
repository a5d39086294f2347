"""Fits the profile's constants for savings and top-1, over the main model and over the boost.

Only the first four fifths of each writer's text are used; the last is for the report. The text is
typed once, and each trial of the constants then takes a few hundredths of a second.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from benchmarks.fitting import fitting_half, store
from benchmarks.fitting.profile_samples import COUNTS, RATIOS, Recorder, Samples, joined
from benchmarks.run import GENRES, Run
from benchmarks.writers import BLOGGERS, SENDERS, Trial, first_words, trial
from foretype import Predictor
from foretype.base import fitted
from foretype.base.suggestion import CHIPS
from foretype.boost import Boost
from foretype.profile.constants import Constants
from foretype.profile.counts import CONTEXT_KEYS, Floats

GROWN, YOUNG = 0.6, 0.1  # shares of a writer's text that a profile has learned
OWN_WORDS, BOOSTED_WORDS, SIDE_WORDS = 2500, 1000, 500
WORDS_OF_A_MAIL = 150
WRITERS = (*SENDERS, *BLOGGERS)
MAIL_WEIGHT = 0.25  # mail gains so much that, with equal weights, the bloggers would lose
SIDE_WEIGHT = 0.2  # of a young profile's savings, and of those on unrelated text

SOFTNESS = 0.25  # in nats; it makes "is among the chips" a smooth step
STIFFNESS = 0.002  # points of savings for each squared nat that a constant moves
TOP1_WEIGHT = 0.5  # of a point of top-1, beside a point of savings
ROUNDS = 14


def fit(run: Run, predictor: Predictor) -> None:
    """The set for the boost is fitted too, if the small boost is installed."""
    store({"PROFILE": best(joined(plain_samples(run, predictor)), fitted.PROFILE)})
    if run.boost:
        samples = joined(boosted_samples(run, predictor, Boost(run.boost, predictor.model)))
        store({"PROFILE_BOOSTED": best(samples, fitted.PROFILE_BOOSTED)})


def plain_samples(run: Run, predictor: Predictor) -> Iterator[Samples]:
    """Each writer's text after a grown and a young profile, and unrelated text after the first."""
    for number, writer in enumerate(WRITERS):
        weight = _weight(writer)
        genre = list(fitting_half(run.test_lines(f"{GENRES[number % len(GENRES)]}.txt")))
        unrelated = first_words(genre, SIDE_WORDS // 2)
        unrelated += _trial(run, WRITERS[number - len(SENDERS)], YOUNG, SIDE_WORDS // 2).typed
        learned, typed = _trial(run, writer, GROWN, OWN_WORDS)
        recorder = _after_learning(predictor, learned)
        yield recorder.record(typed, weight)
        yield recorder.record(unrelated, weight * SIDE_WEIGHT)
        learned, typed = _trial(run, writer, YOUNG, SIDE_WORDS)
        yield _after_learning(predictor, learned).record(typed, weight * SIDE_WEIGHT)


def boosted_samples(run: Run, predictor: Predictor, boost: Boost) -> Iterator[Samples]:
    """Fewer words, since the network reads each of them."""
    for writer in WRITERS:
        learned, typed = _trial(run, writer, GROWN, BOOSTED_WORDS)
        yield _after_learning(predictor, learned, boost).record(typed, _weight(writer))


def best(samples: Samples, start: Mapping[str, float]) -> dict[str, float]:
    """Climb from ``start`` on the constants' logarithms, each with its own step (Rprop)."""

    def values(moves: Floats) -> dict[str, float]:
        return dict(zip(start, np.multiply([*start.values()], np.exp(moves)).tolist(), strict=True))

    def objective(moves: Floats) -> float:
        savings, top1 = measures(samples, Constants.of(values(moves)))
        return savings + TOP1_WEIGHT * top1 - STIFFNESS * float(moves @ moves)

    moves, signs = np.zeros((2, len(start)), np.float32)
    steps = np.full(len(start), 0.15, np.float32)
    for _ in range(ROUNDS):
        here = objective(moves)
        slopes = np.array([objective(moves + nudge) - here for nudge in 0.02 * np.eye(len(start))])
        steps *= np.where(slopes * signs < 0, 0.5, 1.2)
        signs = np.sign(slopes)
        moves = moves + steps * signs
    return values(moves)


def measures(
    samples: Samples, constants: Constants, softness: float = SOFTNESS
) -> tuple[float, float]:
    """The expected savings and top-1, if a word's chance of a chip grows with its lead."""
    scores = _scores(samples, constants)[samples.runners] * samples.likelihood
    rivals = np.sort(scores[:, 1:])

    def log_chance_of_missing(rival: Floats) -> Floats:
        lead = np.log((scores[:, 0] + 1e-15) / (rival + 1e-14)).astype(float)
        return np.asarray(-np.logaddexp(0, (lead / softness).clip(-30, 30)))

    missed = np.append(0, log_chance_of_missing(rivals[:, -CHIPS]).cumsum())
    on_a_chip = 1 - np.exp(missed[1:] - missed[samples.first])
    is_best = 1 - np.exp(log_chance_of_missing(rivals[:, -1]))
    return float(on_a_chip @ samples.worth), float(is_best @ samples.top1_worth)


def _scores(samples: Samples, constants: Constants) -> Floats:
    """Each runner's score in the mixture, as ``Adaptation.next_word`` would make it."""
    favours, word = constants.favour(RATIOS), samples.word
    words = samples.recent.sum(1)
    evidence = samples.recent @ np.log1p(favours) - words * np.log1p(samples.usual @ favours)
    trust = constants.trust(evidence, words).astype(np.float32)
    weight = samples.mass @ favours
    scale = trust / (1 + (1 - trust) * weight)
    adapted = np.where(samples.is_new, constants.new_word, samples.base)
    gains = constants.favour(samples.ratio) * adapted * scale[word]
    weight *= scale
    for length in range(1, CONTEXT_KEYS + 1):
        histogram = samples.followers[:, length - 1]
        followers = histogram.sum(1)
        scale = trust * (1 + weight)
        uses = samples.counts[:, length - 1]
        gains += constants.share(uses, followers[word], length) * scale[word]
        weight += (histogram * constants.share(COUNTS, followers[:, None], length)).sum(1) * scale
    scores: Floats = (samples.base + gains) / (1 + weight)[word] + samples.others
    return scores


def _weight(writer: str) -> float:
    return MAIL_WEIGHT / len(SENDERS) if writer in SENDERS else (1 - MAIL_WEIGHT) / len(BLOGGERS)


def _trial(run: Run, writer: str, share: float, words: int) -> Trial:
    """Only the start of each mail is typed, so that one long mail cannot fill a sample."""
    return trial(run, writer, share, words, WORDS_OF_A_MAIL if writer in SENDERS else 0)


def _after_learning(predictor: Predictor, lines: list[str], boost: Boost | None = None) -> Recorder:
    predictor.profile.erase()
    predictor.learn("\n".join(lines))
    return Recorder(predictor, boost)
