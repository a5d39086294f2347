"""The counted n-grams of one order, as counting leaves them for smoothing and pruning."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from foretype_builder.stages.arrays import Floats, Ints, Mask, group_pairs, sums
from foretype_builder.stages.survey import BySource

_COUNTS, _WEIGHTS = ("count", "adjusted_count"), ("weight", "adjusted_weight")


@dataclass
class Level:
    """The n-grams of one order, with those of a context in the order of their words.

    Where no source has a weight, the weights are the very arrays of the counts.
    """

    history: Ints  # by context: its words, the nearest first. Sorted
    context: Ints
    word: Ints
    suffix: Ints  # the n-gram without its first word: an index into the level below
    votes: Ints  # for the variant spelling, less those for the usual one
    count: Floats  # raw
    weight: Floats  # the count, with each occurrence at its source's weight
    adjusted_count: Floats  # see ``repeats``
    adjusted_weight: Floats
    by_source: BySource | None = None  # its n-grams' counts, until they are surveyed

    def compact(self) -> "Level":
        """In the smallest types that pruning needs, since the levels are most of the scratch."""
        most = int(self.count.max(initial=0))
        kinds: dict[str, Any] = dict.fromkeys(_WEIGHTS, np.float32 if most < 2**24 else float)
        kinds |= dict.fromkeys(_COUNTS, np.min_scalar_type(most))
        # By identity, so that an array which is in several fields stays one.
        wanted = {id(getattr(self, name)): name for name in kinds}
        small = {key: getattr(self, name).astype(kinds[name]) for key, name in wanted.items()}
        changes = {name: small[id(getattr(self, name))] for name in kinds}
        return replace(self, votes=np.sign(self.votes).astype(np.int8), **changes)

    def are_ngrams(self, words: int) -> Mask:
        """False for patterns, whose contexts come last. The vocabulary has so many ``words``."""
        return self.context < int(np.count_nonzero(self.history[:, 0] < words))

    def repeats(self, size: int, among: Mask | bool = True) -> tuple[Floats, Floats]:
        """How many occurrences of each suffix only repeat an n-gram here; and their weight.

        Kneser-Ney counts a shorter n-gram once for each distinct word before it. That is its raw
        count less these repeats, which holds too where nothing comes before it.
        """
        extra = (self.count - 1) * among
        counts = sums(self.suffix, extra, size)
        if self.weight is self.count:
            return counts, counts
        return counts, sums(self.suffix, self.weight * extra / self.count, size)


def merge_bigrams(levels: list[Level]) -> tuple[Level, list[Ints]]:
    """The sum of the slices' bigrams, and where each slice's bigrams are in it."""
    if len(levels) == 1:
        return levels[0], [np.arange(len(levels[0].word), dtype=np.int32)]
    before = np.concatenate([level.history[level.context, 0] for level in levels])
    word = np.concatenate([level.word for level in levels])
    examples, gram = group_pairs(before, word)
    history, context = np.unique(before[examples], return_inverse=True)
    added: dict[str, Any] = {
        name: sums(gram, np.concatenate([getattr(level, name) for level in levels]), len(examples))
        for name in ("votes", *_COUNTS, *_WEIGHTS)
    }
    if levels[0].weight is levels[0].count:
        added["weight"], added["adjusted_weight"] = added["count"], added["adjusted_count"]
    merged = Level(
        history[:, None], context.astype(np.int32), word[examples], word[examples], **added
    )
    places = np.split(gram, np.cumsum([len(level.word) for level in levels])[:-1])
    pieces = [
        (some.source, place[some.gram], some.count)
        for level, place in zip(levels, places, strict=True)
        if (some := level.by_source)
    ]
    if pieces:
        merged.by_source = BySource(*map(np.concatenate, zip(*pieces, strict=True))).summed()
    return merged, places
