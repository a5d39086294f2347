"""The few array operations that the stages are built from."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

NONE = -1  # in place of a word id, where a history is shorter than the order allows


def group_pairs(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """Number the distinct pairs of integers (each at least NONE) in sorted order.

    Returns an index of each distinct pair, and each pair's number.
    """
    second_bits = (int(second.max(initial=0)) + 1).bit_length()
    keys = (first.astype(np.int64) << second_bits) + second + ((1 << second_bits) + 1)
    index_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + index_bits < 64:
        keys <<= index_bits  # sorting keys that carry their index is twice as fast as argsort
        keys |= np.arange(len(keys))
        keys.sort()
        order = keys & ((1 << index_bits) - 1)
        keys >>= index_bits
    else:
        order = keys.argsort()
        keys = keys[order]
    starts = run_starts(keys)
    numbers = np.empty(len(keys), np.int32)
    numbers[order] = np.cumsum(starts, dtype=np.int32) - 1
    return order[np.flatnonzero(starts)], numbers


def group_rows(table: Ints) -> tuple[Ints, Ints]:
    """``group_pairs`` for the rows of a table with any number of columns."""
    examples = numbers = np.zeros(len(table), np.int32)
    for column in table.T:
        examples, numbers = group_pairs(numbers, column)
    return examples, numbers


def run_starts(values: Ints) -> Mask:
    """Where a value differs from the one before it."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def sums(groups: Ints, values: NDArray[Any], size: int) -> Floats:
    """The sum of ``values`` in each of ``size`` groups."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The indexes ``starts[i]`` to ``starts[i] + lengths[i]``, for each i in turn."""
    ends = np.cumsum(lengths)
    indexes: Ints = np.repeat(starts - (ends - lengths), lengths) + np.arange(lengths.sum())
    return indexes
