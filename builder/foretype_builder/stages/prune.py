"""Stage 7, pruning: of all the parts' n-grams, those that gain the most fit into the budget."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foretype.model import schema
from foretype_builder.recipe import Recipe
from foretype_builder.stages import smooth
from foretype_builder.stages.arrays import NONE, Floats, Ints, Mask, run_numbers, sums
from foretype_builder.stages.blocklist import holds_phrase
from foretype_builder.stages.level import Level
from foretype_builder.stages.vocabulary import IdMap
from foretype_builder.stages.workers import Scratch

# What a gain is worth to the chips, chosen by top-1 and savings on the capstone samples.
TAG_WORTH = 0.3  # tags and punctuation are never offered
LONE_WORTH = 0.3  # an n-gram that was met once gains less on new text than on its own
PATTERN_WORTH = 0.1  # patterns are the lesser part of a mixture
LIKELIHOOD_POWER = 0.15  # likely words reach a chip sooner
LEAST_GAIN = 1e-20  # above 0, so that a budget with room for all keeps all


@dataclass
class Kept:
    """N-grams of any order, with those of a context in the order of their words."""

    history: Ints  # by context: its words in reading order, then NONE
    context: Ints
    word: Ints
    count: Ints
    cost: NDArray[np.uint8]
    takes_variant: Mask
    gain: Floats

    @classmethod
    def empty(cls) -> "Kept":
        history = np.zeros((0, schema.MAX_ORDER - 1), np.int32)
        kinds = (np.int32, np.int32, np.int32, np.uint8, np.bool_, np.float32)
        columns: list[NDArray[Any]] = [np.zeros(0, kind) for kind in kinds]
        return cls(history, *columns)

    @classmethod
    def join(cls, pieces: list["Kept"]) -> "Kept":
        offsets = np.cumsum([0, *(len(piece.history) for piece in pieces)]).tolist()
        contexts = [piece.context + offset for piece, offset in zip(pieces, offsets, strict=False)]
        rest = zip(*([*piece.columns(), piece.gain] for piece in pieces), strict=True)
        history = np.concatenate([piece.history for piece in pieces])
        return cls(history, np.concatenate(contexts), *map(np.concatenate, rest))

    def columns(self) -> list[NDArray[Any]]:
        """What the model file holds of each n-gram, besides its context."""
        return [self.word, self.count, self.cost, self.takes_variant]

    def where(self, wanted: Mask) -> "Kept":
        if wanted.all():
            return self
        kept = np.flatnonzero(wanted)
        history, context = _renumber(self.history, self.context[kept])
        return Kept(history, context, *(column[kept] for column in [*self.columns(), self.gain]))


class Budget:
    """Collects the best ``size`` n-grams of a stream, holding at most about half as many again."""

    def __init__(self, size: int) -> None:
        self.floor = 0.0  # an n-gram that gains no more than this cannot be among them
        self._size = size
        self._pieces = [Kept.empty()]

    def add(self, piece: Kept) -> None:
        self._pieces.append(piece)
        if sum(len(each.gain) for each in self._pieces) > self._size * 1.5:
            self._trim()

    def best(self) -> Kept:
        self._trim()
        return Kept.join(self._pieces)

    def _trim(self) -> None:
        gains = np.concatenate([piece.gain for piece in self._pieces])
        if len(gains) > self._size:
            self.floor = max(
                self.floor, float(np.partition(gains, -self._size - 1)[-self._size - 1])
            )
        for index, piece in enumerate(self._pieces):  # one by one, so as not to hold them twice
            self._pieces[index] = piece.where(piece.gain > self.floor)


def prune_part(
    scratch: Scratch, slices: range, recipe: Recipe, floor: float, blocked_phrases: list[list[int]]
) -> Kept:
    """Smooth a counted part, and return its n-grams that gain more than ``floor``."""
    unigrams, discounts = scratch.shared("smoothing")
    words, _ = scratch.shared("plan")
    pieces = []

    def score(level: Level, below: Floats) -> Floats:
        level.context = level.context.astype(np.intp)  # or each use would convert it
        share = smooth.shares(level, discounts[level.history.shape[1] + 1])
        lower = below.take(level.suffix)
        probability = share + smooth.backoffs(level, share) * lower
        gain = _likelihood_gains(level, share, probability, lower)
        some = _candidates(level, gain, floor)
        gain = _worth(level, some, gain[some], probability[some], lower[some], words, recipe)
        kept = np.flatnonzero(gain > floor)
        pieces.append(_keep(level, some[kept], share, gain[kept], words))
        return probability

    bigrams, places = scratch.load(f"level-{slices.start}-2")
    bigram_probabilities = score(bigrams, unigrams)
    for number, place in zip(slices, places, strict=True):
        probabilities = bigram_probabilities[place]
        for order in range(3, recipe.order + 1):
            level = scratch.load(f"level-{number}-{order}")
            probabilities = score(level, probabilities)
    kept = Kept.join(pieces)
    if blocked_phrases:
        return kept.where(~holds_phrase(kept.history[kept.context], kept.word, blocked_phrases))
    return kept


def _likelihood_gains(level: Level, share: Floats, probability: Floats, lower: Floats) -> Floats:
    """What each n-gram adds to the corpus's log-likelihood (after Stolcke 1998)."""
    without = probability - share * (1 - lower)  # were its share left to the back-off
    uses = sums(level.context, level.weight, len(level.history))[level.context]
    gains: Floats = uses * (probability * np.log(probability / without) - (probability - without))
    return gains


def _candidates(level: Level, gain: Floats, floor: float) -> Ints:
    """The n-grams of the contexts in which one may pass ``floor``, as worth is never above gain."""
    is_open = np.full(len(level.history), floor <= LEAST_GAIN * 2)
    is_open[level.context[np.flatnonzero(gain > floor * 0.999)]] = True  # a margin for rounding
    return np.flatnonzero(is_open[level.context])


def _worth(
    level: Level,
    some: Ints,
    gain: Floats,
    probability: Floats,
    lower: Floats,
    words: IdMap,
    recipe: Recipe,
) -> Floats:
    """What the gains of ``some`` n-grams, all those of their contexts, are worth; 0 if barred."""
    context, count = level.context[some], level.count[some]
    is_word = words.is_word.take(level.word[some])
    gain *= np.where(is_word, 1, TAG_WORTH) * np.where(count > 1, 1, LONE_WORTH)
    gain = np.maximum(gain * probability**LIKELIHOOD_POWER, LEAST_GAIN).astype(np.float32)
    gain[count < recipe.min_count] = 0

    # Words rank before tags; then by count; and among equals the commoner word is the likelier.
    standing = is_word * (count + lower)
    if recipe.top_k:
        order = np.lexsort((-standing, context))
        ranks = np.arange(len(order)) - context[order].searchsorted(context[order])
        gain[order[ranks >= recipe.top_k]] = 0

    # A context's commonest word is kept for as long as the context is.
    best = np.flatnonzero(is_word & (standing == _highest(context, standing)[context]))
    best = best[len(some) - best == _highest(context[best], len(some) - best)[context[best]]]
    best = best[gain[best] > 0]
    gain[best] = _highest(context, gain)[context[best]]
    gain *= np.where(level.are_ngrams(len(words.outlines))[some], 1, PATTERN_WORTH)
    return gain


def _highest(groups: Ints, values: NDArray[Any]) -> NDArray[Any]:
    """The highest of ``values``, which are not negative, in each group."""
    highest = np.zeros(groups.max(initial=0) + 1, values.dtype)
    np.maximum.at(highest, groups, values)
    return highest


def _keep(level: Level, kept: Ints, share: Floats, gain: Floats, words: IdMap) -> Kept:
    nearest_first, context = _renumber(level.history, level.context[kept])
    history = np.full((len(nearest_first), schema.MAX_ORDER - 1), NONE, np.int32)
    history[:, : nearest_first.shape[1]] = nearest_first[:, ::-1]
    if (is_pattern := nearest_first[:, 0] >= len(words.outlines)).any():
        history[is_pattern, nearest_first.shape[1] - 1] -= len(words.outlines)
        history[is_pattern] = np.insert(history[is_pattern, :-1], 0, words.pattern, axis=1)
    word, raw = level.word[kept], level.count[kept]
    count: Ints = raw.astype(np.int32 if raw.max(initial=0) < 2**31 else np.int64)  # less to hold
    costs, takes_variant = schema.costs_of(share[kept]), level.votes[kept] > 0
    return Kept(history, context, word, count, costs, takes_variant, gain)


def _renumber(history: Ints, context: Ints) -> tuple[Ints, Ints]:
    """Drop the contexts that have no n-gram left."""
    is_used = np.zeros(len(history), bool)
    is_used[context] = True
    return history.take(np.flatnonzero(is_used), axis=0), run_numbers(is_used).take(context)
