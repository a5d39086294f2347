"""Round weights to 8 bits, in a form that plain integer matrix products can use.

Such a product allows one scale for each output and one for each token. That is too coarse for a
transformer, in which a few coordinates are far larger than the rest. So inputs and weights are
both turned by a Hadamard matrix, which spreads each large value over a block of coordinates and
leaves their product unchanged. Long passes are twice as quick as with a scale for each block.
"""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

BLOCK = 64  # coordinates that are turned together; the largest size that divides every width
LARGEST = 127  # the size of the largest code

# Symmetric and orthogonal, so it is its own inverse.
HADAMARD = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 6) / BLOCK**0.5).astype(np.float32)

_ROWS_AT_ONCE = 2048  # bounds the memory that quantising takes


def turned(rows: NDArray[np.floating]) -> NDArray[np.float32]:
    """``rows`` with each block multiplied by the Hadamard matrix."""
    blocks: NDArray[np.float32] = rows.astype(np.float32).reshape(-1, BLOCK) @ HADAMARD
    return blocks.reshape(rows.shape)


def quantise(
    matrix: NDArray[np.floating], centre: NDArray[np.float32] | float = 0.0
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """A column of codes and a scale for each row: ``turned(row - centre)`` = codes * scale.

    Without VNNI, x86 processors add each two neighbouring products in 16 bits, and clip the sum.
    The scale keeps the sum of two neighbouring codes within 128, so nothing is ever clipped.
    """
    codes = np.empty(matrix.shape[::-1], np.int8)
    scales = np.empty(len(matrix), np.float32)
    for start in range(0, len(matrix), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        part = turned(matrix[rows].astype(np.float32) - centre)
        sizes = np.hstack([part, part[:, 0::2] + part[:, 1::2]])
        scales[rows] = np.maximum(np.abs(sizes).max(axis=1), 1e-12) / LARGEST
        codes[:, rows] = np.rint(part / scales[rows, None]).T
    return codes, scales
