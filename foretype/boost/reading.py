"""The network's answer for one place in a text. It is plain data, so it can cross processes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foretype.forecast import Forecast
from foretype.model import ModelForecast, Vocabulary
from foretype.model.ngrams import top

WEIGHT = 6.0  # beside 1 for all the other sources together


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    """P(word | ``text``), given that a word comes next."""

    text: str
    words: NDArray[np.float32]  # by the vocabulary's ids
    guests: dict[str, float]  # by key, for words in the text that the vocabulary lacks
    spellings: dict[str, str]
    goes_on: float  # the probability that a word comes next, rather than a mark or a line break
    final: bool  # False for a quick reading, which a better one follows

    def forecast(self, base: Forecast, main: ModelForecast) -> Forecast:
        """The reading as a source to mix with ``base``, which holds all the others."""
        return _BoostForecast(self, base, main.vocabulary)

    def spelling(self, key: str) -> str | None:
        """The case that fits here, where a word has two: "US" or "us"."""
        return self.spellings.get(key)


class _BoostForecast:
    origin = "boost"
    weight = WEIGHT

    def __init__(self, reading: Reading, base: Forecast, vocabulary: Vocabulary) -> None:
        self._reading = reading
        self._base = base
        self._vocabulary = vocabulary

    def propose(self, prefix: str, limit: int) -> list[str]:
        start, end = self._vocabulary.span(prefix)
        keys = [
            self._vocabulary.keys[start + i] for i in top(self._reading.words[start:end], limit)
        ]
        return keys + [key for key in self._reading.guests if key.startswith(prefix)]

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        ids = [self._vocabulary.id(key) for key in keys]
        known = self._reading.words.item
        scores = np.array([0.0 if word is None else known(word) for word in ids])
        # A word that the vocabulary lacks needs the document or the profile to vouch for it.
        # If the network has not met it, their figure stands.
        if new := [index for index, word in enumerate(ids) if word is None]:
            vouched = self._base.probabilities([keys[index] for index in new]).tolist()
            for index, score in zip(new, vouched, strict=True):
                scores[index] = score and self._reading.guests.get(keys[index], score)
        return scores
