"""Fits Space: how likely a fix is to be right, and the thresholds that keep it within limits."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.fitting import fitting_half, logistic_regression, samples, store
from benchmarks.run import Run
from foretype import Predictor, fitted
from foretype.text.tokens import key_of
from foretype_builder.evaluate import Misspelling

# Percent, less the sure slips. They leave a margin, since other text will differ by chance.
MOST_MISCORRECTED = {"typos": 1.0, "weak_spellers": 1.9, "learners": 2.9}
MOST_NAMES_OPENING, MOST_NAMES_WITHIN = 0.35, 0.03
# Right text has too few words at risk to set a limit on. Instead, a word of edited news or of
# clinical notes that is changed costs so many fixes, and so does a wrong fix.
HARM_COST, WRONG_FIX_COST = 2, 1

LOG_ODDS = np.arange(0, 4.1, 0.2)
CONTEXT_WEIGHTS = (0.0, 0.2, 0.4, 0.6, 0.8)
FINGER_SLIPS, NEWS_LINES = 600, 4000


class Thresholds(NamedTuple):
    """The constants for a word in lower case."""

    SURE_MISSPELT: float
    CONTEXT_WEIGHT: float
    SURE_FIX: float
    SURE_FIX_UNAIDED: float


class Proposals:
    """What Space would weigh for each of some words, as arrays."""

    def __init__(self, predictor: Predictor, rows: Iterable[Misspelling]) -> None:
        self.words, self.evidence, found = 0, [], []
        for before, typed, right in rows:
            self.words += 1
            if predictor.lexicon.sure_fix(typed) or predictor.lexicon.is_plainly_right(typed):
                continue
            if p := predictor.autocorrect.propose(predictor.next_word(before), typed):
                flags = p.is_unaided, p.is_usual, p.candidate.key == key_of(right)
                found.append((p.misspelt, p.lift, *flags))
                self.evidence.append(p.evidence)
        self._misspelt, self._lift, *columns = np.array(found).reshape(-1, 5).T
        self.is_unaided, self._is_usual, self.is_right = (column > 0 for column in columns)
        self._right: NDArray[np.floating] | None = None

    def applied(self, t: Thresholds) -> NDArray[np.bool_]:
        """``Proposal.is_sure`` for them all."""
        if self._right is None:
            weights = fitted.FIX_WEIGHTS
            self._right = np.array([sum(weights[n] * e[n] for n in e) for e in self.evidence])
        is_clear = self._right >= np.where(self.is_unaided, t.SURE_FIX_UNAIDED, t.SURE_FIX)
        misspelt = self._misspelt + t.CONTEXT_WEIGHT * self._lift
        return np.asarray((is_clear | self._is_usual) & (misspelt >= t.SURE_MISSPELT))

    def percent(self, mask: NDArray[np.bool_]) -> float:
        return 100 * int(mask.sum()) / self.words


def fit(run: Run, predictor: Predictor) -> None:
    news = samples.news(run)[:NEWS_LINES]
    sets = {
        name: Proposals(predictor, fitting_half(samples.spelling_rows(run, name)))
        for name in samples.SPELLING_SETS
    }
    fingers = samples.finger_slips(news, predictor.language.keyboard, FINGER_SLIPS)
    taught = [*sets.values(), Proposals(predictor, fingers)]
    evidence = [row for proposals in taught for row in proposals.evidence]
    labels = np.concatenate([proposals.is_right for proposals in taught]).tolist()
    store({"FIX_WEIGHTS": logistic_regression(evidence, labels, [1.0] * len(labels))})

    lines = news + samples.fitting_lines(run, "clinical.txt")
    odd = {word: before for before, word in samples.odd_words(predictor, lines) if word.islower()}
    right = Proposals(predictor, (Misspelling(before, word, word) for word, before in odd.items()))

    def gain(thresholds: Thresholds) -> float:
        total = -HARM_COST * int(right.applied(thresholds).sum())
        for name, proposals in sets.items():
            applied = proposals.applied(thresholds)
            if proposals.percent(applied & ~proposals.is_right) > MOST_MISCORRECTED[name]:
                return -np.inf
            total += int(np.where(proposals.is_right, 1, -WRONG_FIX_COST)[applied].sum())
        return total

    grid = product(LOG_ODDS, CONTEXT_WEIGHTS, LOG_ODDS, LOG_ODDS)
    best = max((Thresholds(*map(float, values)) for values in grid), key=gain)
    names = samples.fitting_lines(run, "first_names.txt")

    def least_for_names(before: str, most: float, least: float) -> float:
        proposals = Proposals(predictor, (Misspelling(before, name, name) for name in names))
        while proposals.percent(proposals.applied(best._replace(SURE_MISSPELT=least))) > most:
            least += 0.2
        return least

    opening = least_for_names("", MOST_NAMES_OPENING, best.SURE_MISSPELT)
    capital = least_for_names("I met ", MOST_NAMES_WITHIN, opening)
    store(best._asdict() | {"SURE_MISSPELT_OPENING": opening, "SURE_MISSPELT_CAPITAL": capital})
