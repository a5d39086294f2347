"""How likely a string is as a word that the model has never seen: a letter trigram model."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from foretype.spelling.alphabet import OPEN_MARK, PADDING, SIZE, WIDTH, Alphabet, marked

COSTS_PER_NAT = 8
PRIOR_COUNT = 5  # the weight of each order's back-off to the one below


def letter_costs(alphabet: Alphabet, words: Sequence[str]) -> NDArray[np.uint8]:
    """-log P(letter | the two before it), over the distinct ``words``."""
    counts = np.bincount(_trigrams(alphabet, words), minlength=SIZE**3).reshape(SIZE, SIZE, SIZE)
    probability = np.full(SIZE, 1 / SIZE)
    for table in (counts.sum((0, 1)), counts.sum(0), counts):
        totals = table.sum(-1, keepdims=True)
        probability = (table + PRIOR_COUNT * probability) / (totals + PRIOR_COUNT)
    costs: NDArray[np.uint8] = (-np.log(probability) * COSTS_PER_NAT).clip(0, 255).astype(np.uint8)
    return costs.ravel()


def spelling_cost(alphabet: Alphabet, costs: NDArray[np.uint8], key: str) -> float:
    """-log P(key | it is a new word), in nats."""
    letters = alphabet.numbers(OPEN_MARK + marked(key))
    trigrams = zip(letters, letters[1:], letters[2:], strict=False)
    total: int = sum(costs.item((a * SIZE + b) * SIZE + c) for a, b, c in trigrams if c != PADDING)
    return total / COSTS_PER_NAT


def _trigrams(alphabet: Alphabet, words: Sequence[str]) -> NDArray[np.int32]:
    text = [OPEN_MARK + marked(word) for word in words]
    letters = alphabet.encode(text, WIDTH + 1).astype(np.int32)
    trigrams = (letters[:, :-2] * SIZE + letters[:, 1:-1]) * SIZE + letters[:, 2:]
    return np.asarray(trigrams[letters[:, 2:] != PADDING])
