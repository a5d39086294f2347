"""The seam between the sources of predictions: each scores one shared list of candidates."""

from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray


class Forecast(Protocol):
    """One source's opinion on the next word, at one place in a text."""

    @property
    def origin(self) -> str:
        """The source's name, for the inspector."""

    @property
    def weight(self) -> float:
        """Its say in a mixture, where the main model's is 1."""

    def propose(self, prefix: str, limit: int) -> Iterable[str]:
        """Its likeliest keys that start with ``prefix``."""

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        """P(key | context) for each of ``keys``."""


class Mixture:
    """The weighted mean of some forecasts, which is itself a forecast."""

    origin = "mixture"
    weight = 1.0

    def __init__(self, forecasts: Sequence[Forecast]) -> None:
        total = sum(forecast.weight for forecast in forecasts)
        self._parts = [(forecast, forecast.weight / total) for forecast in forecasts]

    def propose(self, prefix: str, limit: int) -> list[str]:
        proposals = (key for part, _ in self._parts for key in part.propose(prefix, limit))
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
