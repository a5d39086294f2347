"""What the profile adds to the main model's probabilities."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from foretype.profile.counts import Floats
from foretype.profile.memory import Memory, span_of

if TYPE_CHECKING:
    from foretype.model import ModelForecast, Vocabulary

ORIGIN = "profile"
REPEATED = 1.01  # uses: one never reaches it, and two stay above it for a half-life

NEW_WORD = 2e-7
PRIOR_WORDS = 10_000.0
POWER = 0.6
DISCOUNTS = (0.5, 0.5, 0.5)
STRENGTHS = (20.0, 10.0, 5.0)
NOVELTY = (2.0, 2.0, 2.0)

ADDED_WORD = 2e-5
ADDED_WORDS = 0.01


class Habits:
    def __init__(self, memory: Memory, may_offer: Callable[[str], bool]) -> None:
        self.memory = memory
        self.may_offer = cache(may_offer)
        self._vocabulary: Vocabulary | None = None
        self._last: tuple[Sequence[str], ModelForecast, HabitForecast] | None = None

    def forecast(self, context: Sequence[str], base: "ModelForecast") -> "HabitForecast":
        if self._last is None or self._last[0] != context or self._last[1] is not base:
            self._last = context, base, HabitForecast(self, self._gains(context, base))
        return self._last[2]

    def _gains(self, context: Sequence[str], base: "ModelForecast") -> Floats:
        if self._vocabulary is not base.vocabulary:
            self._compare_with(base.vocabulary)
        gains = base.dense.take(self._model_ids) * self._favour + self._new_words
        mass = 1 + float(gains.sum())
        for order, (ids, counts) in enumerate(self.memory.followers(context)):
            counts = counts * counts / (counts + DISCOUNTS[order])
            counts *= mass / (STRENGTHS[order] + NOVELTY[order] * len(ids))
            gains[ids] += counts
            mass += float(counts.sum())
        return gains

    def _compare_with(self, vocabulary: "Vocabulary") -> None:
        ids = self.memory.ids_in(vocabulary)
        known, uses = ids >= 0, self.memory.uses
        self._model_ids = ids.clip(0)
        usual = np.where(known, vocabulary.unigram[self._model_ids], 0) + np.float32(NEW_WORD)
        favour = (1 + uses / (PRIOR_WORDS * usual)) ** POWER - 1
        self._favour = favour * known
        self._new_words = favour * ~known * NEW_WORD
        self._vocabulary = vocabulary


class HabitForecast:
    origin = ORIGIN

    def __init__(self, habits: Habits, gains: Floats) -> None:
        self._memory, self._may_offer = habits.memory, habits.may_offer
        self._gains = gains
        self.weight = float(gains.sum())

    def propose(self, prefix: str, limit: int) -> Iterable[str]:
        best = []
        for span in self._memory.spans(prefix):
            gains = self._gains[span]
            spare = len(gains) - 2 * limit
            top = gains.argpartition(spare)[spare:] if spare > 0 else np.arange(len(gains))
            best += zip(gains[top].tolist(), (top + span.start).tolist(), strict=True)
        keys = (self._memory.keys[at] for gain, at in sorted(best, reverse=True) if gain)
        return islice(filter(self._may_offer, keys), limit)

    def probabilities(self, keys: Sequence[str]) -> Floats:
        ids = self._memory.ids(keys)
        ids = [at if at and self._may_offer(key) else 0 for at, key in zip(ids, keys, strict=True)]
        return self._gains[ids] / (self.weight or 1)


class AddedWords:
    """The words that the user added, all equally likely in any context."""

    origin = ORIGIN

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = sorted(keys)
        self._members = frozenset(self._keys)
        self.weight = min(ADDED_WORD * len(self._keys), ADDED_WORDS)

    def __bool__(self) -> bool:
        return bool(self._keys)

    def propose(self, prefix: str, limit: int) -> Iterable[str]:
        span = span_of(prefix, self._keys)
        return self._keys[span.start : min(span.stop, span.start + limit)]

    def probabilities(self, keys: Sequence[str]) -> Floats:
        return np.array([key in self._members for key in keys], float) / len(self._keys)
