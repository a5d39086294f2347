"""Letters as small numbers, so that many words can be compared in one array operation."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

SIZE = 64
PADDING, OPEN, CLOSE, OTHER = range(4)  # OPEN and CLOSE mark a word's ends
OPEN_MARK, CLOSE_MARK = "^", "$"
WIDTH = 32  # letters; the rest of a longer word is ignored

Letters = NDArray[np.uint8]


class Alphabet:
    """A vocabulary's commonest characters. All others are the same letter, OTHER."""

    def __init__(self, code_points: NDArray[np.uint32]) -> None:
        self.code_points = code_points
        self._numbers = np.full(int(code_points.max(initial=127)) + 2, OTHER, np.uint8)
        self._numbers[code_points] = np.arange(OTHER + 1, OTHER + 1 + len(code_points))
        self._numbers[[0, ord(OPEN_MARK), ord(CLOSE_MARK)]] = PADDING, OPEN, CLOSE

    @classmethod
    def of(cls, words: Sequence[str]) -> "Alphabet":
        counts = np.bincount(np.frombuffer("".join(words).encode("utf-32-le"), "<u4"))
        commonest = np.argsort(-counts, kind="stable")[: SIZE - OTHER - 1]
        return cls(commonest[counts[commonest] > 0].astype("<u4"))

    def numbers(self, word: str) -> list[int]:
        """The letters of one word."""
        numbers, last = self._numbers.data, len(self._numbers) - 1
        return [numbers[min(ord(letter), last)] for letter in word]

    def encode(self, words: Sequence[str], width: int = WIDTH) -> Letters:
        """A row of ``width`` letters for each word."""
        code_points = np.array(words, f"U{width}").view(np.uint32).reshape(len(words), width)
        return self._numbers.take(code_points, mode="clip")


def marked(word: str) -> str:
    """``word`` between the marks for its ends."""
    return f"{OPEN_MARK}{word[: WIDTH - 2]}{CLOSE_MARK}"
