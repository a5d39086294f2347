"""The rows that partitioning writes and counting reads: a token and the words before it.

A row is two integers, so that a few sorts and comparisons handle all its words at once:

    near:  1st word before | 2nd word before | the token
    far:   3rd word before | 4th word before | its vote on the token's spelling

A word before is stored as its id plus 1, which leaves 0 for NONE. Where the corpus has count lists,
a third integer is the row's count.
"""

import numpy as np

from foretype_builder.stages.arrays import Floats, Ints, sort_order

NEAR, FAR, COUNT = range(3)
ID_BITS = 20  # a vocabulary has under half as many words; see ``vocabulary.MAX_UNLISTED``
ID_MASK = (1 << ID_BITS) - 1

# For each word before the token, the nearest first: its integer, and its lowest bit there.
_PLACES = [(NEAR, 2 * ID_BITS), (NEAR, ID_BITS), (FAR, 2 * ID_BITS), (FAR, ID_BITS)]


def pack(words: Ints, history: Ints, votes: Ints, counts: Ints | None) -> Ints:
    """Rows from their columns. ``history`` has one for each word before, the nearest first."""
    integers = [words.astype(np.int64), votes.astype(np.int64)]
    for earlier, (integer, shift) in zip(history, _PLACES, strict=False):
        integers[integer] |= np.left_shift(earlier + 1, shift, dtype=np.int64)
    return np.column_stack(integers if counts is None else [*integers, counts])


def tokens(rows: Ints) -> Ints:
    return (rows[:, NEAR] & ID_MASK).astype(np.int32)


def votes(rows: Ints) -> Ints:
    return rows[:, FAR] & ID_MASK


def counts(rows: Ints) -> Floats | None:
    """None where each row counts once."""
    return rows[:, COUNT].astype(float) if rows.shape[1] > COUNT else None


def histories(rows: Ints, length: int) -> Ints:
    """The ``length`` words before each row's token, the nearest first."""
    table = np.empty((len(rows), length), np.int32)
    for column, (integer, shift) in zip(table.T, _PLACES, strict=False):
        column[:] = rows[:, integer] >> shift & ID_MASK
    table -= 1
    return table


def history_lengths(rows: Ints) -> Ints:
    """How many words each row has before its token."""
    lengths = np.ones(len(rows), np.int8)
    for integer, shift in _PLACES[1:]:
        lengths += rows[:, integer] & ID_MASK << shift != 0
    return lengths


def history_order(rows: Ints) -> Ints:
    """The indexes that sort the rows by the nearest word before, then by the next, and so on."""
    order = sort_order(rows[:, FAR] >> ID_BITS)
    return order[sort_order((rows[:, NEAR] >> ID_BITS)[order])]


def shared_history(rows: Ints) -> Ints:
    """How many of its nearest words before each row shares with the row above it.

    The result has a 0 for the first row, and one more 0 for the end.
    """
    differences = [rows[1:, integer] ^ rows[:-1, integer] for integer in (NEAR, FAR)]
    shared = np.zeros(len(rows) + 1, np.int8)
    is_same = np.ones(len(differences[NEAR]), bool)
    for integer, shift in _PLACES:
        is_same &= differences[integer] < 1 << shift
        shared[1:-1] += is_same
    return shared
