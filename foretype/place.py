"""One place in a text, and what every source expects there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from foretype.context import Context
from foretype.document import DocumentForecast
from foretype.forecast import Mixture
from foretype.model import ModelForecast

if TYPE_CHECKING:
    from foretype.boost import Reading

TOPIC_WEIGHT = 0.5  # beside the main model's 1; see docs/accuracy.md
COMPOUND_PRIOR = 3  # uses of a compound's first part, before its known endings count for much


@dataclass(frozen=True, slots=True)
class Place:
    """Where a word is about to be typed. It serves for all of that word's letters."""

    context: Context
    main: ModelForecast
    topics: list[ModelForecast]
    document: DocumentForecast
    mixture: Mixture
    reading: "Reading | None"


class TopicForecast:
    """A topic model's forecast, as a lesser voice beside the main model's."""

    origin = "topic"
    weight = TOPIC_WEIGHT

    def __init__(self, forecast: ModelForecast) -> None:
        self.propose = forecast.propose
        self.probabilities = forecast.probabilities


class CompoundForecast:
    """After "follow-": the endings of the compounds that the model has, such as "up"."""

    origin = "compound"

    def __init__(self, head: str, base: ModelForecast) -> None:
        """``head`` is a key with its hyphen, and ``base`` the forecast before it."""
        self._head, self._base = head, base
        start, end = base.vocabulary.span(head)
        uses = int(base.vocabulary.counts[start:end].sum())
        self._total = float(base.dense[start:end].sum()) or 1.0
        self.weight = min(uses / COMPOUND_PRIOR, 4.0)

    def propose(self, prefix: str, limit: int) -> list[str]:
        compounds = self._base.propose(self._head + prefix, limit)
        return [key.removeprefix(self._head) for key in compounds]

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        return self._base.probabilities([self._head + key for key in keys]) / self._total
