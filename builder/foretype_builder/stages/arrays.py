"""The few array operations that the stages are built from."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

NONE = -1  # in place of a word id, where a history is shorter than the order allows


class Numbering(dict[str, int]):
    """Numbers strings in the order in which they are first looked up."""

    def __missing__(self, text: str) -> int:
        self[text] = number = len(self)
        return number

    def numbers(self, texts: list[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, texts), np.int32, len(texts))


def sort_order(keys: Ints) -> Ints:
    """The indexes that sort ``keys``, of which none is negative. Equal keys keep their order."""
    index_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + index_bits > 63:
        return keys.argsort(kind="stable")
    order = np.left_shift(keys, index_bits, dtype=np.int64)
    order |= np.arange(len(keys))
    order.sort()  # sorting keys that carry their index is several times as fast as argsort
    order &= (1 << index_bits) - 1
    return order


def group_pairs(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """Number the distinct pairs of integers (each at least NONE) in sorted order.

    Returns an index of each distinct pair, and each pair's number.
    """
    second_bits = (int(second.max(initial=0)) + 1).bit_length()
    keys = (first.astype(np.int64) << second_bits) + second + ((1 << second_bits) + 1)
    order = sort_order(keys)
    starts = run_starts(keys[order])
    numbers = np.empty(len(keys), np.int32)
    numbers[order] = run_numbers(starts)
    return order[np.flatnonzero(starts)], numbers


def group_rows(table: Ints) -> tuple[Ints, Ints]:
    """``group_pairs`` for the rows of a table with any number of columns."""
    numbers: Ints = np.zeros(len(table), np.int32)
    examples = numbers
    for column in table.T:
        examples, numbers = group_pairs(numbers, column)
    return examples, numbers


def run_starts(values: Ints) -> Mask:
    """Where a value differs from the one before it."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def run_numbers(starts: Mask) -> Ints:
    """For each place, the number from 0 of the last start up to it."""
    numbers = starts.astype(np.int32)
    numbers[:1] -= 1
    return numbers.cumsum(out=numbers)


def sums(groups: Ints, values: NDArray[Any], size: int) -> Floats:
    """The sum of ``values`` in each of ``size`` groups."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The indexes ``starts[i]`` to ``starts[i] + lengths[i]``, for each i in turn."""
    ends = np.cumsum(lengths)
    indexes: Ints = np.repeat(starts - (ends - lengths), lengths) + np.arange(lengths.sum())
    return indexes
