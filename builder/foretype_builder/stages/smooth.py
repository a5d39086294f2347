"""Stage 6, smoothing: counts become *shares*.

Interpolated modified Kneser-Ney (Chen and Goodman 1998) is

    P(w | h) = share(w | h) + (1 - sum of the shares of h) * P(w | h without its first word)
    share(w | h) = (c(h w) - D(c(h w))) / c(h)

where c is the adjusted count. A pruned share goes to the back-off, so any subset still sums to 1.
Source weights scale each n-gram's counts by the mean weight of its occurrences.

Stupid Backoff (Brants et al. 2007) has no discount, and its shares replace the lower order's score.
"""

import numpy as np

from foretype_builder.recipe import Smoothing
from foretype_builder.stages.arrays import Floats, Ints, sums
from foretype_builder.stages.level import Level

# Discounts for the counts 0, 1, 2 and 3 or more.
SMALL_CORPUS_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
ABSOLUTE_DISCOUNTS = (0.0, 0.75, 0.75, 0.75)


def discounts(counts_of_counts: Ints, smoothing: Smoothing) -> Floats:
    """One order's discounts: D(k) = k - (k + 1) Y n(k + 1) / n(k), with Y = n1 / (n1 + 2 n2)."""
    if smoothing == Smoothing.STUPID_BACKOFF:
        return np.zeros(4)
    if smoothing == Smoothing.ABSOLUTE:
        return np.array(ABSOLUTE_DISCOUNTS)
    n, k = counts_of_counts, np.arange(1, 4)
    if n[1:5].min() >= 10:
        estimates = k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k]
        if (estimates > 0).all():
            return np.concatenate([[0], estimates])
    return np.array(SMALL_CORPUS_DISCOUNTS)


def shares(level: Level, discount: Floats) -> Floats:
    """share(w | h) for each n-gram of ``level``."""
    totals = sums(level.context, level.adjusted_weight, len(level.history))
    kept = _discounted(level.adjusted_count, level.adjusted_weight, discount)
    return kept / totals[level.context]


def backoffs(level: Level, share: Floats) -> Floats:
    """For each n-gram, the weight that its context leaves to the order below."""
    left = 1 - sums(level.context, share, len(level.history))
    return np.maximum(left, 1e-6)[level.context]


def unigrams(counts: Floats, weights: Floats, prior: Floats, discount: Floats) -> Floats:
    """P(w). What is discounted is spread by ``prior``, over the dictionary's unseen words too."""
    share = _discounted(counts, weights, discount) / weights.sum()
    spread = prior / prior.sum() * max(1 - float(share.sum()), 1e-4)
    probabilities: Floats = (share + spread) / (share + spread).sum()
    return probabilities


def _discounted(counts: Floats, weights: Floats, discount: Floats) -> Floats:
    taken = discount[np.minimum(counts, 3).astype(np.intp)]
    return weights * (1 - taken / np.maximum(counts, 1))
