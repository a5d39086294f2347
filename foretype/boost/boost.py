"""The boost as the engine holds it."""

from collections.abc import Iterator
from pathlib import Path

from foretype.boost.install import prepared
from foretype.boost.libraries import libraries
from foretype.boost.reading import Reading
from foretype.model import Model


class Boost:
    """``"small"``, ``"large"`` or the model in a folder, reading for ``model``'s words."""

    def __init__(self, choice: str | Path, model: Model) -> None:
        folder = prepared(choice)
        with libraries():
            from foretype.boost.reader import Reader
        self._reader = Reader(folder, model)
        self._last: Reading | None = None

    def read(self, text: str) -> Reading:
        """What is likely to follow ``text``, which ends where a word would start."""
        if self._last is None or self._last.text != text:
            *_, self._last = filter(None, self._reader.steps(text))
            self._reader.read_ahead()
        return self._last

    def steps(self, text: str) -> Iterator[Reading | None]:
        """``read`` a pass at a time, for a caller that has to stay free to drop the text.

        A quick reading comes before the final one. Other items are None.
        """
        yield from self._reader.steps(text)
        while self._reader.read_ahead():
            yield None

    def close(self) -> None:
        """Give back the network's memory."""
        vars(self).clear()
