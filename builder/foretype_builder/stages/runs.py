"""Finds text that says the same over and over: a *run* within a sentence, or a whole line."""

import numpy as np

from foretype_builder.stages.arrays import Ints, run_starts, spans

LONGEST_PHRASE = 8  # tokens

# Prose has over half as many distinct words as words in a window of this size.
WINDOW = 2000  # characters
MOST_DISTINCT = 0.4
SHORTEST_LINE, LONG_LINE = 30, 1000  # characters
PROBE, LEAST_PROBES = 8, 4  # a shorter line is examined if its middle characters recur so often


def surplus(ids: Ints, start: int) -> Ints:
    """The places in ``ids`` where a sentence says a phrase a third time in a row, and any more.

    Without them "a a a a a" is "a a". ``start`` is the id of a sentence's start.
    """
    places = []
    for period in range(1, LONGEST_PHRASE + 1):
        echoes = np.flatnonzero(ids[period:] == ids[:-period])
        echoes = echoes[ids[echoes] != start]
        firsts = np.flatnonzero(run_starts(echoes - np.arange(len(echoes))))
        extra = np.diff(firsts, append=len(echoes)) // period - 1  # copies after the second
        places.append(spans(echoes[firsts[extra > 0]] + 2 * period, extra[extra > 0] * period))
    return np.unique(np.concatenate(places))


def repetitive_lines(lines: list[str]) -> set[str]:
    """The lines that have few distinct words, as "Buy now! Buy now! Buy now! Buy now!" has."""
    suspects = (
        line
        for line in lines
        if (size := len(line)) >= SHORTEST_LINE
        and (size >= LONG_LINE or line.count(line[size // 2 : size // 2 + PROBE]) >= LEAST_PROBES)
    )
    return set(filter(_has_few_words, suspects))


def _has_few_words(line: str) -> bool:
    start = max(0, len(line) - WINDOW) // 2
    words = line[start : start + WINDOW].split()
    return len(set(words)) < MOST_DISTINCT * len(words)
