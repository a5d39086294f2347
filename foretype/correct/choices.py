"""A choice between the words as they stand and their rivals, made by a log-linear model.

The odds of a rival against the text as it stands are exp(weights · features). With a weight of 1
on ``ngrams`` and ``channel`` and no other, that is the noisy channel: P(rival, following | before)
P(typed | rival) / P(typed, following | before). The other weights correct it.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from foretype.base.suggestion import FindingKind
from foretype.correct.rulebook import FOLDER

WEIGHTS_FILE = FOLDER / "weights.json"  # written by ``python -m benchmarks.fit_proofreading``

Features = dict[str, float]


class Task(StrEnum):
    """The two kinds of spelling mistake. Each has weights of its own."""

    REAL_WORD = "real_word"  # it is underlined only if its rivals win
    NON_WORD = "non_word"  # it is always underlined, and only the order of its rivals is open


@dataclass(frozen=True, slots=True)
class Rival:
    """What may have been meant."""

    key: str  # two keys with a space between them, for a missed space
    text: str  # as it would be written here
    kind: FindingKind
    features: Features

    def adding(self, features: Features) -> "Rival":
        """The same rival with more features."""
        return Rival(self.key, self.text, self.kind, self.features | features)


@dataclass(frozen=True, slots=True)
class Choice:
    """``typed`` and its rivals for ``[start:end]`` of a passage."""

    start: int
    end: int
    typed: str
    task: Task
    rivals: Sequence[Rival]
    allowed: Sequence[str] = ()  # the keys that the protections let it be changed to unasked
    sound_alikes: Sequence[str] = ()  # all are offered once one is, however badly they fit
    corrected_to: str = ""  # the key that stands there now, if Space has corrected ``typed``


@dataclass(frozen=True, slots=True)
class Weights:
    """The fitted values for the n-grams alone, or for the n-grams and the boost."""

    real_word: Features
    non_word: Features
    threshold: float  # a real word is underlined if it is at least so likely to be wrong

    def log_odds(self, task: Task, features: Features) -> float:
        """The log-odds of a rival with these features, against the text as it stands."""
        weights = self.real_word if task is Task.REAL_WORD else self.non_word
        return sum(weights.get(name, 0.0) * value for name, value in features.items())

    def probabilities(self, choice: Choice) -> NDArray[np.floating]:
        """The probability that each rival was meant. They sum to less than 1, as none may be."""
        scores = np.array([0.0, *(self.log_odds(choice.task, r.features) for r in choice.rivals)])
        odds = np.exp(scores - scores.max())
        return np.asarray(odds[1:] / odds.sum())


@cache
def fitted_weights() -> dict[str, Weights]:
    """The weights for "ngrams" and for "boosted"."""
    fitted = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    return {name: Weights(**values) for name, values in fitted.items()}
