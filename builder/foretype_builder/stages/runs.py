"""Finds *runs*: a word or phrase that a sentence says over and over, as in "ha ha ha ha ha"."""

import numpy as np

from foretype_builder.stages.arrays import Ints, run_starts, spans

LONGEST_PHRASE = 8  # tokens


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
