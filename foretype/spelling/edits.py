"""The cost of typing one string for another, by edits of several letters (Brill and Moore 2000).

An edit replaces a *group* of up to three letters by another: "ph" by "f", "ely$" by "ly$".
"""

from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from foretype.spelling.alphabet import OTHER, SIZE, Alphabet, marked
from foretype.text.language import Language

LONGEST_GROUP = 3
COSTS_PER_NAT = 8
_NEVER = 255

# In nats, given that the word has a slip. They apply where a fitted cost is higher or missing.
SUBSTITUTION, INSERTION, DELETION = 9.5, 8.0, 6.0
NEIGHBOUR_KEY, STRAY_NEIGHBOUR, ALIKE_LETTER = 6.0, 6.5, 3.0
TRANSPOSITION, DOUBLING, UNDOUBLING = 4.5, 5.0, 2.5
MISSED_APOSTROPHE = 0.5


class EditCosts:
    """A table of the cost of each group typed for each group meant."""

    def __init__(self, alphabet: Alphabet, language: Language) -> None:
        self._alphabet = alphabet
        letters = [chr(point) for point in alphabet.code_points.tolist()]
        edits = [*_plain_edits(letters, language), *language.fitted_edits()]
        meant, typed = self._codes([e[0] for e in edits]), self._codes([e[1] for e in edits])
        costs = np.array([edit[2] * COSTS_PER_NAT for edit in edits]).clip(0, _NEVER)
        known = (meant >= 0) & (typed >= 0)
        self._meant, self._typed = _numbering(meant[known]), _numbering(typed[known])

        # Single letters, and the empty group 0, are their own numbers.
        table = np.full((self._typed.max() + 1, self._meant.max() + 1), _NEVER, np.uint8)
        table[OTHER:SIZE, OTHER:SIZE] = SUBSTITUTION * COSTS_PER_NAT
        table[OTHER:SIZE, 0] = INSERTION * COSTS_PER_NAT
        table[0, OTHER:SIZE] = DELETION * COSTS_PER_NAT
        places = self._typed[typed[known]], self._meant[meant[known]]
        np.minimum.at(table, places, costs[known].astype(np.uint8))
        same = np.delete(np.arange(SIZE), [0, OTHER])
        table[same, same] = 0
        self._table = table

    def costs(self, typed: str, words: Sequence[str]) -> NDArray[np.floating]:
        """In nats, the cost of ``typed`` for each word (row 0) and for its beginning (row 1)."""
        words = [marked(word) for word in words]
        lengths = list(map(len, words))
        meant = self._meant[self._groups(words, max(lengths))]  # [group length, end, word]
        written = self._typed[self._groups([marked(typed)], len(marked(typed)))[1:, 1:, 0]].T
        edits = self._table[written].astype(np.int16).take(meant, axis=2)
        skips = self._table[0][meant[1]].cumsum(axis=0, dtype=np.int16)

        # best[i, j] is the cheapest way to type i letters for a word's first j. A margin lets
        # earlier[i, t, m, j] be a view of best[i - t, j - m], where each edit would start.
        margin = LONGEST_GROUP
        shape = (len(written) + 1 + margin, meant.shape[1] + margin, len(words))
        best = np.full(shape, 1 << 13, np.int16)[margin:, margin:]
        row, column, word = best.strides
        earlier = as_strided(best, edits.shape, (row, -row, -column, column, word))
        best[0, 0] = 0
        for i in range(len(written)):
            reached = (earlier[i] + edits[i]).reshape(-1, *skips.shape).min(axis=0)
            best[i + 1] = np.minimum.accumulate(reached - skips) + skips
        whole = best[-1][lengths, np.arange(len(words))]
        return np.asarray(np.array([whole, best[-2].min(axis=0)]) / COSTS_PER_NAT)

    def _groups(self, words: Sequence[str], width: int) -> NDArray[np.intp]:
        """[length, end, word]: the code of the group of that length that ends there."""
        letters = self._alphabet.encode(words, width).T
        groups = np.zeros((LONGEST_GROUP + 1, width + 1, len(words)), np.intp)
        groups[1:] = SIZE**LONGEST_GROUP - 1  # a group that no edit has
        groups[1, 1:] = np.where(letters > 0, letters, groups[1, 1:])
        for length in range(2, LONGEST_GROUP + 1):
            groups[length, length:] = groups[length - 1, length - 1 : -1] * SIZE
            groups[length, length:] += letters[length - 1 :]
        return groups.clip(max=SIZE**LONGEST_GROUP - 1)

    def _codes(self, groups: list[str]) -> NDArray[np.intp]:
        """Each group's letters as the digits of a number; -1 if the alphabet lacks one."""
        letters = self._alphabet.encode(groups, LONGEST_GROUP).astype(np.intp)
        codes = np.zeros(len(groups), np.intp)
        for column in letters.T:
            codes = np.where(column > 0, codes * SIZE + column, codes)
        return np.where((letters == OTHER).any(axis=1), -1, codes)


def _numbering(codes: NDArray[np.intp]) -> NDArray[np.int16]:
    """Consecutive numbers for ``codes``; one more stands for all other groups."""
    present = np.zeros(SIZE**LONGEST_GROUP, bool)
    present[:SIZE] = present[codes] = True
    present[-1] = False
    return np.asarray(np.where(present, present.cumsum() - 1, present.sum()), np.int16)


def _plain_edits(letters: list[str], language: Language) -> Iterator[tuple[str, str, float]]:
    """The slips that fingers make in any language, as (meant, typed, cost)."""
    yield "'", "", MISSED_APOSTROPHE
    for letter in letters:
        yield letter, letter * 2, DOUBLING
        yield letter * 2, letter, UNDOUBLING
    usual = {*"".join(language.keyboard), "'"} if language.keyboard else set(letters[:36])
    for a, b in permutations(usual, 2):
        yield a + b, b + a, TRANSPOSITION
    for group in language.alike:
        yield from ((a, b, ALIKE_LETTER) for a, b in permutations(group, 2))
    # Each row of keys sits half a key to the right of the one above.
    keys = [
        (key, x + y / 2, y) for y, row in enumerate(language.keyboard) for x, key in enumerate(row)
    ]
    for (a, ax, ay), (b, bx, by) in permutations(keys, 2):
        if abs(ax - bx) <= 1 and abs(ay - by) <= 1:
            yield a, b, NEIGHBOUR_KEY
            yield a, a + b, STRAY_NEIGHBOUR
            yield a, b + a, STRAY_NEIGHBOUR
