"""Linear interpolation of next-word distributions."""

from collections.abc import Sequence
from operator import add

import numpy as np
from numpy.typing import NDArray

from foretype.model.distribution import Distribution


class Mixture:
    """The weighted mean of some distributions, which is itself one."""

    origin = "mixture"

    def __init__(self, distributions: Sequence[Distribution], weight: float = 1.0) -> None:
        self.weight = weight
        total = sum([distribution.weight for distribution in distributions])
        self.sources: list[tuple[Distribution, float]] = []  # and their shares; none is a mixture
        for part in distributions:
            inner = part.sources if isinstance(part, Mixture) else [(part, 1.0)]
            self.sources += [(source, share * part.weight / total) for source, share in inner]

    def propose(self, prefix: str, limit: int) -> list[str]:
        proposals = [key for source, _ in self.sources for key in source.propose(prefix, limit)]
        return list(dict.fromkeys(proposals))

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        return np.array([probability for probability, _ in self.explained(keys)])

    def explained(self, keys: Sequence[str]) -> list[tuple[float, str]]:
        """The probability of each key, and the origin that gives the most of it."""
        terms: dict[str, list[float]] = {}
        for source, share in self.sources:
            own = [share * p for p in source.probabilities(keys).tolist()]
            others = terms.get(source.origin)
            terms[source.origin] = list(map(add, others, own)) if others else own
        origins = list(terms)
        return [(sum(t), origins[t.index(max(t))]) for t in zip(*terms.values(), strict=True)]
