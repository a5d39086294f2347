"""Which end of a long text the network reads.

A cache is good only while the window's first token stays put, so the window must not creep
forward with each word. Its start is chosen by content: of all the tokens at the right distance
from the caret, the one with the lowest hash. That token wins for about a hundred words, the same
text always gets the same window, and the next winner is known before it is needed.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

SHORTEST, LONGEST = 192, 512  # tokens in the window of a text that does not fit whole
# The user's earlier passages go before the window, which is then shorter, so that both fit a cache.
PASSAGE_TOKENS, LONGEST_AFTER_PASSAGES = 256, 400
LOOKAHEAD = 64  # tokens before a slide at which the next window starts to be read

_HASHED = 4  # tokens, from a possible start on, that decide its rank
_MULTIPLIER = np.uint32(2_654_435_761)  # Knuth's multiplicative hash


def window_starts(
    tokens: Sequence[int], ends_sentence: NDArray[np.bool_], longest: int = LONGEST
) -> tuple[int, int]:
    """Where the window starts now, and where it will after a slide that is near (else the same)."""
    length = len(tokens)
    if length + LOOKAHEAD <= longest:
        return 0, 0
    ranks = _ranks(np.array(tokens, np.uint32), ends_sentence)

    def start(length: int) -> int:
        first = length - longest
        return first + int(ranks[first : length - SHORTEST].argmin()) if first > 0 else 0

    now = start(length)
    coming = (start(length + more) for more in range(1, LOOKAHEAD + 1))
    return now, next((later for later in coming if later != now), now)


def _ranks(tokens: NDArray[np.uint32], ends_sentence: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Lower is a better start. The start of any sentence beats every other token."""
    hashes = np.zeros_like(tokens)
    for offset in range(_HASHED):
        hashes = (hashes + np.roll(tokens, -offset)) * _MULTIPLIER
    inside_sentence = ~ends_sentence[np.roll(tokens, 1)]
    return hashes + (inside_sentence.astype(np.int64) << 32)
