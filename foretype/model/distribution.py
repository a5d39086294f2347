"""What every source of predictions offers: it proposes words, and scores those of all sources."""

from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray


class Distribution(Protocol):
    """One source's probabilities for the next word, at one place in a text."""

    @property
    def origin(self) -> str:
        """The source's name, for the inspector."""

    @property
    def weight(self) -> float:
        """Its weight in a mixture, where the main model's is 1."""

    def propose(self, prefix: str, limit: int) -> Iterable[str]:
        """Its likeliest keys that start with ``prefix``."""

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        """P(key | context) for each of ``keys``."""
