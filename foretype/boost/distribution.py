"""The network's answer for one context. It is plain data, so it can cross processes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foretype.model import ModelDistribution
from foretype.model.distribution import Distribution
from foretype.model.ngrams import top

# Both were chosen by grid search on a sixth of the evaluation lines that is not reported on.
WEIGHT = 40.0  # beside 1 for all the other sources together
# So small a share would drown topics and the far parts of the document. The factor by which they
# raise a word over the main model raises the network's figure too, to this power. A higher one
# counts twice the text that the network has read itself.
LIFT_POWER = 0.15

_COUNTED = 10  # words


@dataclass(frozen=True, slots=True, eq=False)
class NextWordDistribution:
    """P(word | ``text``), given that a word comes next."""

    text: str
    words: NDArray[np.float32]  # by the vocabulary's ids
    oov_words: dict[str, float]  # by key, for words in the text that the vocabulary lacks
    spellings: dict[str, str]
    goes_on: float  # the probability that a word comes next, rather than a mark or a line break
    final: bool  # False for a quick answer, which a better one follows

    def next_word(self, base: Distribution, main: ModelDistribution) -> Distribution:
        """This answer as a source to mix with ``base``, which holds all the others."""
        return _BoostDistribution(self, base, main)

    def spelling(self, key: str) -> str | None:
        """The case that fits here, where a word has two: "US" or "us"."""
        return self.spellings.get(key)


class _BoostDistribution:
    origin = "boost"
    weight = WEIGHT

    def __init__(
        self, boosted: NextWordDistribution, base: Distribution, main: ModelDistribution
    ) -> None:
        self._answer = boosted
        self._base = base
        self._main = main
        self._vocabulary = main.vocabulary
        # Raising words must not take the total over 1. Only the likeliest can add much to it.
        self._total = 1.0
        likeliest = top(boosted.words, _COUNTED)
        raised = self.probabilities([self._vocabulary.keys[word] for word in likeliest])
        self._total += max(0.0, float(raised.sum() - boosted.words[likeliest].sum()))

    def propose(self, prefix: str, limit: int) -> list[str]:
        start, end = self._vocabulary.span(prefix)
        keys = [self._vocabulary.keys[start + i] for i in top(self._answer.words[start:end], limit)]
        return keys + [key for key in self._answer.oov_words if key.startswith(prefix)]

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        scores = self._base.probabilities(keys).tolist()
        return np.array([p / self._total for p in map(self._probability, keys, scores)])

    def _probability(self, key: str, by_others: float) -> float:
        word = self._vocabulary.id(key)
        if word is None:
            # The document or the profile must vouch for it. If it is not in the text that the
            # network read, their figure stands.
            return by_others and self._answer.oov_words.get(key, by_others)
        lift = by_others / (self._main.dense.item(word) or 1)
        return float(self._answer.words.item(word) * lift**LIFT_POWER)
