"""The cost of typing one string for another, by edits of several letters (Brill and Moore 2000).

An edit replaces a *group* of up to three letters by another: "ph" by "f", "ely$" by "ly$".
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, permutations, starmap

import numpy as np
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
MISSED_ACCENT, WRONG_ACCENT = 0.25, 2.0


class EditCosts:
    """The cost of each group typed for each group meant.

    A group's *code* has its letters as digits. Few pairs of groups are an edit, so only the rows
    that a typed string needs are laid out as a table.
    """

    def __init__(self, alphabet: Alphabet, language: Language) -> None:
        self._alphabet = alphabet
        letters = [chr(point) for point in alphabet.code_points.tolist()]
        meant, typed, nats = zip(
            *_plain_edits(letters, language), *language.fitted_edits(), strict=True
        )
        listed = np.array(
            [self._codes(typed), self._codes(meant), np.multiply(nats, COSTS_PER_NAT)]
        )
        listed = listed[:, (listed[:2] >= 0).all(axis=0)].astype(np.intp)
        edits = np.hstack([listed, _single_edits()])
        edits = edits[:, np.lexsort(edits[::-1])]
        edits = edits[:, np.diff(edits[:2], prepend=-1).any(axis=0)]  # the cheapest of each pair

        groups, columns = np.unique(edits[1], return_inverse=True)
        self._width = len(groups) + 1  # the last column stands for all other groups
        self._column_of = np.full(SIZE**LONGEST_GROUP, len(groups), np.int16)
        self._column_of[groups] = np.arange(len(groups))
        self._columns, self._costs = columns, edits[2].clip(0, _NEVER).astype(np.int16)
        codes, starts = np.unique(edits[0], return_index=True)
        rows = starmap(slice, pairwise([*starts.tolist(), None]))
        self._rows = dict(zip(codes.tolist(), rows, strict=True))
        self._row = lru_cache(maxsize=128)(self._lay_out)  # the next letter needs them again

    def costs(self, typed: str, words: Sequence[str]) -> NDArray[np.floating]:
        """In nats, the cost of ``typed`` for each word (row 0) and for its beginning (row 1).

        This is the usual dynamic programme of edit distance, with one step for each typed letter
        and all the words at once. A step takes the cheapest edit that ends at each cell. Letters
        of the word that were left out are then added by a running minimum along the row.
        """
        strings = list(map(marked, [*words, typed]))
        *lengths, typed_length = map(len, strings)
        groups = self._groups(strings, max(*lengths, typed_length))  # [group length, end, string]
        meant = self._column_of.take(groups[:, : max(lengths) + 1, :-1])
        written = groups[1:, 1 : typed_length + 1, -1].T
        edits = np.array(list(map(self._row, written.ravel().tolist()))).take(meant, axis=1)
        edits = edits.reshape(*written.shape, *meant.shape)
        # The cost of leaving out each word's first j letters.
        skips = self._row(0).take(meant[1]).cumsum(axis=0, dtype=np.int16)

        # best[i, j] is the cheapest way to type i letters for a word's first j. A margin lets
        # earlier[i, t, m, j] be a view of best[i - t, j - m], where each edit would start.
        margin = LONGEST_GROUP
        shape = (len(written) + 1 + margin, meant.shape[1] + margin, len(words))
        padded = np.full(shape, 1 << 13, np.int16)
        best, (row, column, word) = padded[margin:, margin:], padded.strides
        strides = row, -row, -column, column, word
        earlier = np.ndarray(edits.shape, np.int16, padded, margin * (row + column), strides)
        best[0, 0] = 0
        for before, costs, after in zip(earlier, edits, best[1:], strict=True):
            reached = np.minimum.reduce(before + costs, axis=(0, 1))
            np.add(np.minimum.accumulate(reached - skips), skips, out=after)
        whole = best[-1][lengths, np.arange(len(words))]
        return np.asarray(np.array([whole, best[-2].min(axis=0)]) / COSTS_PER_NAT)

    def _lay_out(self, typed: int) -> NDArray[np.int16]:
        """The cost of a typed group, by the column of the one meant."""
        row = np.full(self._width, _NEVER, np.int16)
        if edits := self._rows.get(typed):
            row.put(self._columns[edits], self._costs[edits])
        return row

    def _groups(self, words: Sequence[str], width: int) -> NDArray[np.intp]:
        """[length, end, word]: the code of the group of that length that ends there."""
        groups = np.zeros((LONGEST_GROUP + 1, width + 1, len(words)), np.intp)
        groups[1, 1:] = self._alphabet.encode(words, width).T
        for length in range(2, LONGEST_GROUP + 1):
            groups[length, 1:] = groups[length - 1, :-1] * SIZE + groups[1, 1:]
        return groups

    def _codes(self, groups: Sequence[str]) -> NDArray[np.intp]:
        """Each group's code; -1 if the alphabet lacks one of its letters."""
        letters = self._alphabet.encode(groups, LONGEST_GROUP).astype(np.intp)
        codes = np.zeros(len(groups), np.intp)
        for column in letters.T:
            codes = np.where(column > 0, codes * SIZE + column, codes)
        return np.where((letters == OTHER).any(axis=1), -1, codes)


def _single_edits() -> NDArray[np.intp]:
    """Rows of typed, meant and cost, for every pair of single letters or the empty group 0."""
    nats = np.full((SIZE, SIZE), np.inf)
    nats[OTHER:, OTHER:], nats[OTHER:, 0], nats[0, OTHER:] = SUBSTITUTION, INSERTION, DELETION
    same = np.delete(np.arange(SIZE), [0, OTHER])
    nats[same, same] = 0
    pairs = np.isfinite(nats).nonzero()
    return np.array([*pairs, nats[pairs] * COSTS_PER_NAT], np.intp)


def _plain_edits(letters: list[str], language: Language) -> Iterator[tuple[str, str, float]]:
    """The slips that fingers make in any language, as (meant, typed, cost)."""
    yield "'", "", MISSED_APOSTROPHE
    for letter in letters:
        yield letter, letter * 2, DOUBLING
        yield letter * 2, letter, UNDOUBLING
    usual = language.letters - {"-"} if language.keyboard else set(letters[:36])
    for a, b in permutations(usual, 2):
        yield a + b, b + a, TRANSPOSITION
    for group in language.alike:
        yield from ((a, b, ALIKE_LETTER) for a, b in permutations(group, 2))
    for group in language.accents:
        for a, b in permutations(group, 2):
            yield a, b, MISSED_ACCENT if b == group[0] else WRONG_ACCENT
    for letter, spelt_out in language.spelt_out.items():
        yield letter, spelt_out, MISSED_ACCENT
        yield spelt_out, letter, WRONG_ACCENT
    # Each row of keys sits half a key to the right of the one above.
    keys = [
        (key, x + y / 2, y) for y, row in enumerate(language.keyboard) for x, key in enumerate(row)
    ]
    for (a, ax, ay), (b, bx, by) in permutations(keys, 2):
        if abs(ax - bx) <= 1 and abs(ay - by) <= 1:
            yield a, b, NEIGHBOUR_KEY
            yield a, a + b, STRAY_NEIGHBOUR
            yield a, b + a, STRAY_NEIGHBOUR
