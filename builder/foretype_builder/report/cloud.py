"""Where the words of a word cloud go. The report and the editor's inspector each draw them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

SPOTS = 3000  # places tried for each word; enough to pack a hundred words without visible gaps
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))  # spreads the spots evenly, as in a sunflower
GAP = 0.25  # clear space on each side of a word, as a share of its font size
FILL = 0.7  # of the area, at most, is taken by words; more leaves no room for the last ones
SHRINK = 0.8  # a word that finds no room is tried again this much smaller


@dataclass(frozen=True, slots=True)
class Placed:
    """The word at ``index``, in a font of ``size``, in the box whose top left is ``x``, ``y``."""

    index: int
    size: float
    x: float
    y: float
    width: float
    height: float


def lay_out(
    words: Sequence[tuple[str, float]],
    extent: Callable[[str], tuple[float, float]],
    area: tuple[float, float],
    sizes: tuple[float, float],
) -> list[Placed]:
    """Place weighted words, heaviest first, each as near the middle of ``area`` as there is room.

    ``extent`` gives a word's width and height in a font of size 1. Font sizes lie within
    ``sizes`` and follow the root of the weight, so that a word's ink grows with its weight.
    A word for which there is no room at the smallest size is left out.
    """
    smallest, largest = sizes
    heaviest = max((weight for _, weight in words), default=0) or 1
    extents = [extent(word) for word, _ in words]
    ink = sum(
        (width + 2 * GAP) * height * weight / heaviest
        for (width, height), (_, weight) in zip(extents, words, strict=True)
    )
    if ink:  # crowded words all get smaller, so that sizes stay comparable
        largest = min(largest, (FILL * area[0] * area[1] / ink) ** 0.5)
    middle = np.array(area) / 2
    turn = np.arange(SPOTS)
    # The radius reaches the root of 2, where the ellipse of spots takes in the area's corners.
    spots = np.sqrt(2 * turn / SPOTS) * np.exp(1j * GOLDEN_ANGLE * turn)
    x, y = spots.real * middle[0], spots.imag * middle[1]

    placed: list[Placed] = []
    for index, (_, weight) in enumerate(words):
        size = max(smallest, largest * (weight / heaviest) ** 0.5)
        unit_width, unit_height = extents[index]
        while True:
            width, height = (unit_width + 2 * GAP) * size, unit_height * size
            left, top = middle[0] + x - width / 2, middle[1] + y - height / 2
            free = (np.abs(x) <= middle[0] - width / 2) & (np.abs(y) <= middle[1] - height / 2)
            for other in placed:
                beside = (left >= other.x + other.width) | (left + width <= other.x)
                free &= beside | (top >= other.y + other.height) | (top + height <= other.y)
            if free.any():
                spot = free.argmax()
                placed.append(
                    Placed(index, size, float(left[spot]), float(top[spot]), width, height)
                )
                break
            if size == smallest:
                break
            size = max(smallest, size * SHRINK)
    return placed
