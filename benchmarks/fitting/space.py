"""Fits Space's thresholds: the most fixes that keep harm and miscorrection within limits."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.fitting import fitting_half, samples, store
from benchmarks.run import Run
from foretype import Predictor
from foretype.text.tokens import key_of
from foretype_builder.evaluate import Misspelling

# Percent, less the sure slips. They leave a margin, since other text will differ by chance.
MOST_MISCORRECTED = {"typos": 1.0, "weak_spellers": 1.9, "learners": 2.7}
LEAST_FIXED = {"typos": 20.0, "weak_spellers": 22.5, "learners": 68.0}
SHORTFALL_COST = 20  # fixes, for each point under one of those
MOST_NAMES_OPENING, MOST_NAMES_WITHIN = 0.35, 0.03
# Right text has too few words at risk to set a limit on. Instead, a word of edited news or of
# clinical notes that is changed costs so many fixes, and so does a wrong fix.
HARM_COST, WRONG_FIX_COST = 1, 1

LOG_ODDS = np.arange(0, 2.1, 0.2)
CONTEXT_WEIGHTS = (0.0, 0.2, 0.4, 0.6, 0.8)
SHARES = np.arange(0.8, 0.98, 0.01)
NEWS_LINES = 4000


class Thresholds(NamedTuple):
    """The constants for a word in lower case."""

    SURE_MISSPELT: float
    CONTEXT_WEIGHT: float
    SURE_SHARE: float
    SURE_SHARE_UNAIDED: float


class Proposals:
    """What Space would weigh for each of some words, as arrays."""

    def __init__(self, predictor: Predictor, rows: Iterable[Misspelling]) -> None:
        self.words, found = 0, []
        for before, typed, right in rows:
            self.words += 1
            if predictor.lexicon.sure_fix(typed) or predictor.lexicon.is_plainly_right(typed):
                continue
            if p := predictor.corrector.autocorrect.propose(predictor.next_word(before), typed):
                flags = p.is_unaided, p.is_usual, p.candidate.key == key_of(right)
                found.append((p.suspicion.misspelt, p.suspicion.lift, p.share, *flags))
        self._misspelt, self._lift, self._share, *columns = np.array(found).reshape(-1, 6).T
        self.is_unaided, self._is_usual, self.is_right = (column > 0 for column in columns)

    def applied(self, t: Thresholds) -> NDArray[np.bool_]:
        """``Proposal.is_sure`` for them all."""
        is_clear = self._share >= np.where(self.is_unaided, t.SURE_SHARE_UNAIDED, t.SURE_SHARE)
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
    lines = news + samples.fitting_lines(run, "clinical.txt")
    odd = {word: before for before, word in samples.odd_words(predictor, lines) if word.islower()}
    right = Proposals(predictor, (Misspelling(before, word, word) for word, before in odd.items()))

    def gain(thresholds: Thresholds) -> float:
        total: float = -HARM_COST * int(right.applied(thresholds).sum())
        for name, proposals in sets.items():
            applied = proposals.applied(thresholds)
            if proposals.percent(applied & ~proposals.is_right) > MOST_MISCORRECTED[name]:
                return -np.inf
            short = LEAST_FIXED[name] - proposals.percent(applied & proposals.is_right)
            total -= SHORTFALL_COST * max(0.0, short)
            total += int(np.where(proposals.is_right, 1, -WRONG_FIX_COST)[applied].sum())
        return total

    grid = product(LOG_ODDS, CONTEXT_WEIGHTS, SHARES, SHARES)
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
