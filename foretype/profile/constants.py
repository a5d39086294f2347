"""The profile's formulas, each one a method of the fitted constants that it needs.

They take arrays as well as numbers, so that the tuner runs the very same ones.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from foretype.profile.counts import CONTEXT_KEYS

RAREST = 7e-8  # added to a word's frequency in the model, so that its favour stays finite
TRUST_TOKENS = 70  # of the history, that show whether the text is like the user's


class Constants(NamedTuple):
    """One set from ``foretype.base.fitted``: for the main model, or for the boost."""

    prior_words: float  # the model counts as this many words of the user's
    favour_power: float
    new_word: float  # stands in for the model's probability of a word that it lacks
    trust_odds: float  # on an empty page
    trust_slope: float
    discount: float  # a phrase with far fewer uses than this says little
    strength: float  # the model counts as this many uses of the words before the caret
    variety: tuple[float, ...]  # and as so many more for each different follower of 1, 2, 3 words

    @classmethod
    def of(cls, values: Mapping[str, float]) -> Self:
        """From a flat table, in which "variety_2" is the variety after two words."""
        variety = tuple(values[f"variety_{length}"] for length in range(1, CONTEXT_KEYS + 1))
        return cls(**{name: values[name] for name in cls._fields[:-1]}, variety=variety)

    def share(self, uses: Any, followers: Any, length: int) -> Any:
        """What a follower of ``length`` words gains at full trust, as a share of the total so far.

        ``followers`` is the number of different words that have followed them.
        """
        discounted = uses * uses / (uses + self.discount)
        return discounted / (self.strength + self.variety[length - 1] * followers)

    def favour(self, ratio: Any) -> Any:
        """What a word gains, as a share of its probability. See ``usage_ratio``."""
        return (1 + ratio / self.prior_words) ** self.favour_power - 1

    def trust(self, evidence: Any, words: Any) -> Any:
        """From 0 to 1. ``evidence`` is log P(the last ``words`` | user) / P(the same | anyone)."""
        log_odds = np.log(self.trust_odds) + self.trust_slope * evidence / np.sqrt(1 + words)
        return (1 + np.tanh(log_odds / 2)) / 2


def usage_ratio(uses: Any, frequency: Any) -> Any:
    """In how many words the model would expect as many uses as the user has made."""
    return uses / (frequency + RAREST)
