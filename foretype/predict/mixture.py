"""Linear interpolation of next-word distributions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from foretype.model.distribution import Distribution


class Mixture:
    """The weighted mean of some distributions, which is itself one."""

    origin = "mixture"

    def __init__(self, distributions: Sequence[Distribution], weight: float = 1.0) -> None:
        self.weight = weight
        total = sum(distribution.weight for distribution in distributions)
        self._parts = [
            (distribution, distribution.weight / total) for distribution in distributions
        ]

    def propose(self, prefix: str, limit: int) -> list[str]:
        proposals = [key for part, _ in self._parts for key in part.propose(prefix, limit)]
        return list(dict.fromkeys(proposals))

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        return sum(self.terms(keys).values(), np.zeros(len(keys)))

    def terms(self, keys: Sequence[str]) -> dict[str, NDArray[np.floating]]:
        """What each origin adds to the probabilities of ``keys``."""
        terms: dict[str, NDArray[np.floating]] = {}
        for part, share in self._parts:
            inner = (
                part.terms(keys)
                if isinstance(part, Mixture)
                else {part.origin: part.probabilities(keys)}
            )
            for origin, term in inner.items():
                terms[origin] = terms[origin] + share * term if origin in terms else share * term
        return terms
