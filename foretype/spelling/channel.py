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


def likelihoods(differences: Differences) -> Floats:
    """P(typed | word) for each word (row 0), and given that the word is not finished (row 1)."""
    return np.array([_of_whole_word(differences), _of_beginning(differences)])


def _of_whole_word(differences: Differences) -> Floats:
    by_fingers = np.exp(-_slip_cost(differences) - fitted.EDIT_SCALE * differences.edits)
    by_sound = np.exp(-fitted.BY_EAR_COST - fitted.BY_EAR_SOUND_COST * differences.wrong_sounds)
    by_sound += differences.same_metaphone * np.exp(-fitted.BY_METAPHONE_COST)
    by_ear = by_sound * np.exp(-fitted.BY_EAR_SCALE * differences.edits)
    by_habit = differences.is_confused * np.exp(-fitted.CONFUSION_COST)
    return np.asarray(by_fingers + by_ear + by_habit)


def _of_beginning(differences: Differences) -> Floats:
    edits = differences.unfinished_edits
    fingers_cost = _slip_cost(differences) + fitted.UNFINISHED_COST + fitted.EDIT_SCALE * edits
    ear_cost = (
        fitted.BY_EAR_COST
        + fitted.BY_EAR_UNFINISHED_COST
        + fitted.BY_EAR_SCALE * edits
        + fitted.BY_EAR_SOUND_COST * differences.unfinished_wrong_sounds
    )
    return np.asarray(np.exp(-fingers_cost) + np.exp(-ear_cost))


def _slip_cost(differences: Differences) -> Floats:
    """The cost of making any slip at all. Writers seldom get the first letter wrong."""
    return fitted.SLIP_COST + fitted.FIRST_LETTER_COST * differences.wrong_initial
