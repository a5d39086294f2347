"""Fits Space's thresholds: the most fixes that keep the harm and miscorrection within limits."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.fitting import fitting_half, samples, store
from benchmarks.run import Run
from foretype import Predictor, fitted
from foretype.spelling.shapes import Case
from foretype.text.tokens import key_of
from foretype_builder.evaluate import WORD, Misspelling

# Percent. They are the project's limits less a margin, since other text will differ by chance.
MOST_MISCORRECTED = {"typos": 1.0, "weak_spellers": 2.0, "learners": 2.8}
MOST_CHANGED = {"names opening": 0.35, "names within": 0.03}
# Right text has too few words at risk to set a limit on. Instead, a word of edited news that is
# changed costs so many fixes.
HARM_COST = 3.0
WRONG_FIX_COST = 2  # and so does a wrong fix, which is worse than none

LEAST_LOG_ODDS = np.arange(0, 6.1, 0.25)
SHARES = np.arange(0.7, 0.99, 0.02)
CONTEXT_WEIGHTS = (0.0, 0.15, 0.3, 0.45, 0.6)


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
            if predictor.lexicon.sure_fix(typed):
                continue
            if p := predictor.autocorrect.propose(predictor.next_word(before), typed):
                is_right = p.candidate.key == key_of(right)
                flags = p.is_unaided, p.is_listed, is_right, p.case is Case.LOWER
                found.append((p.log_odds, p.lift, p.share, *flags))
        self._log_odds, self._lift, self._share, *flags = np.array(found).reshape(-1, 7).T
        self.is_unaided, self.is_listed, self.is_right, self.is_lower = (flag > 0 for flag in flags)

    def applied(self, t: Thresholds) -> NDArray[np.bool_]:
        """``Proposal.is_sure`` for them all."""
        share = np.where(self.is_unaided, t.SURE_SHARE_UNAIDED, t.SURE_SHARE)
        is_clear = self._share >= np.where(self.is_listed, fitted.SURE_SHARE_LISTED, share)
        log_odds = self._log_odds + t.CONTEXT_WEIGHT * self._lift
        return np.asarray(is_clear & (log_odds >= t.SURE_MISSPELT))

    def percent(self, mask: NDArray[np.bool_]) -> float:
        return 100 * int(mask.sum()) / self.words


def fit(run: Run, predictor: Predictor) -> None:
    sets = {
        name: Proposals(predictor, fitting_half(samples.spelling_rows(run, name)))
        for name in samples.SPELLING_SETS
    }
    lines = samples.news(run)[:4000] + samples.fitting_lines(run, "clinical.txt")
    odd = {word: before for before, word in samples.odd_words(predictor, lines) if word.islower()}
    right = Proposals(predictor, (Misspelling(before, word, word) for word, before in odd.items()))

    def gain(thresholds: Thresholds) -> float:
        total = -HARM_COST * int(right.applied(thresholds).sum())
        for name, proposals in sets.items():
            applied = proposals.applied(thresholds) & proposals.is_lower
            if proposals.percent(applied & ~proposals.is_right) > MOST_MISCORRECTED[name]:
                return -np.inf
            total += int(np.where(proposals.is_right, 1, -WRONG_FIX_COST)[applied].sum())
        return total

    grid = product(LEAST_LOG_ODDS, CONTEXT_WEIGHTS, SHARES, SHARES)
    best = max((Thresholds(*map(float, values)) for values in grid), key=gain)
    names = [name for name in samples.fitting_lines(run, "first_names.txt") if WORD.fullmatch(name)]

    def least_for_names(before: str, most: float, least: float) -> float:
        proposals = Proposals(predictor, (Misspelling(before, name, name) for name in names))
        while proposals.percent(proposals.applied(best._replace(SURE_MISSPELT=least))) > most:
            least += 0.25
        return least

    opening = least_for_names("", MOST_CHANGED["names opening"], best.SURE_MISSPELT)
    capital = least_for_names("I met ", MOST_CHANGED["names within"], opening)
    store(best._asdict() | {"SURE_MISSPELT_OPENING": opening, "SURE_MISSPELT_CAPITAL": capital})
