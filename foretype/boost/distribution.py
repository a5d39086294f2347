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
# That weight would drown out the topics and the far parts of the document. So where they make a
# word likelier than the main model does, by a factor called its *lift*, the network's figure is
# multiplied by the lift to this power. A higher power counts twice what the network has read.
LIFT_POWER = 0.15

_COUNTED = 10  # of the likeliest words, whose lift is added to the total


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
        added = float(raised.sum() - boosted.words[likeliest].sum())
        self._total += max(0.0, added)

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
            if not by_others:  # neither the document nor the profile offers it
                return 0.0
            # If it is not in the text that the network read, the other sources' figure stands.
            return self._answer.oov_words.get(key, by_others)
        lift = by_others / (self._main.dense.item(word) or 1)
        return float(self._answer.words.item(word) * lift**LIFT_POWER)
