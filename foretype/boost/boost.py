"""The boost as the engine holds it."""

from collections.abc import Iterator
from pathlib import Path

from foretype.boost.distribution import NextWordDistribution
from foretype.boost.setup.install import prepared
from foretype.boost.setup.libraries import libraries
from foretype.model import Model


class Boost:
    """``"small"``, ``"large"`` or the model in a folder, reading for ``model``'s words."""

    def __init__(self, choice: str | Path, model: Model) -> None:
        folder = prepared(choice)
        with libraries():
            from foretype.boost.scorer import NeuralScorer
        self._scorer = NeuralScorer(folder, model)
        self._last: NextWordDistribution | None = None

    def read(self, text: str) -> NextWordDistribution:
        """What is likely to follow ``text``, which ends where a word would start."""
        if self._last is None or self._last.text != text:
            *_, self._last = filter(None, self._scorer.steps(text))
            self._scorer.read_ahead()
        return self._last

    def steps(self, text: str) -> Iterator[NextWordDistribution | None]:
        """``read`` a pass at a time, for a caller that has to stay free to drop the text.

        A quick reading comes before the final one. Other items are None.
        """
        yield from self._scorer.steps(text)
        while self._scorer.read_ahead():
            yield None

    def close(self) -> None:
        """Give back the network's memory."""
        vars(self).clear()
