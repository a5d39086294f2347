"""P(typed | meant): the sum over the ways of going wrong, by the fingers, by ear and by habit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foretype.base import fitted

Floats = NDArray[np.floating]


class Differences(NamedTuple):
    """How a typed string differs from each of some words; infinitely, where a way cannot apply."""

    edits: Floats  # the cost of the cheapest edits, in nats
    unfinished_edits: Floats  # the same, from the word's beginning
    wrong_initial: Floats  # this and the next two are 0 or 1
    same_metaphone: Floats
    is_confused: Floats  # both are words, which writers take for one another
    wrong_sounds: Floats  # where the two have the same skeleton
    unfinished_wrong_sounds: Floats


def likelihoods(d: Differences) -> Floats:
    """P(typed | word) for each word (row 0), and given that the word is not finished (row 1)."""
    any_slip = fitted.SLIP_COST + fitted.FIRST_LETTER_COST * d.wrong_initial
    slip = any_slip + fitted.EDIT_SCALE * d.edits
    by_sound = np.exp(-fitted.BY_EAR_COST - fitted.BY_EAR_SOUND_COST * d.wrong_sounds)
    by_sound += d.same_metaphone * np.exp(-fitted.BY_METAPHONE_COST)
    by_ear = by_sound * np.exp(-fitted.BY_EAR_SCALE * d.edits)
    whole = np.exp(-slip) + by_ear + d.is_confused * np.exp(-fitted.CONFUSION_COST)

    begun_slip = any_slip + fitted.UNFINISHED_COST + fitted.EDIT_SCALE * d.unfinished_edits
    begun_by_ear = (
        fitted.BY_EAR_COST
        + fitted.BY_EAR_UNFINISHED_COST
        + fitted.BY_EAR_SCALE * d.unfinished_edits
        + fitted.BY_EAR_SOUND_COST * d.unfinished_wrong_sounds
    )
    return np.array([whole, np.exp(-begun_slip) + np.exp(-begun_by_ear)])
