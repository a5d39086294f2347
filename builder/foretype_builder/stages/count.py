"""Stage 5, counting: a part's rows become a table of n-grams for each order from 2 up."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from foretype_builder.stages.arrays import NONE, Floats, Ints, Mask, group_pairs, sums
from foretype_builder.stages.partition import read_slice
from foretype_builder.stages.survey import NO_WORD, STOP_WORD, BySource, Survey
from foretype_builder.stages.tokenise import forget_runs
from foretype_builder.stages.vocabulary import USUAL, VARIANT
from foretype_builder.stages.workers import Scratch

LARGE_SLICE = 1_000_000  # rows; only the commonest pairs of words in a huge corpus make one

_BALLOT = np.zeros(4, np.float32)
_BALLOT[[USUAL, VARIANT]] = -1, 1
_SUMS = ("votes", "count", "weight", "adjusted_count", "adjusted_weight")


@dataclass
class Level:
    """The n-grams of one order, sorted by context and then by word.

    Where no source has a weight, the weights are the very arrays of the counts.
    """

    history: Ints  # by context: its words, the nearest first
    context: Ints
    word: Ints
    suffix: Ints  # the n-gram without its first word: an index into the level below
    votes: Floats  # for the variant spelling, less those for the usual one
    count: Floats  # raw
    weight: Floats  # the count, with each occurrence at its source's weight
    adjusted_count: Floats  # see ``repeats``
    adjusted_weight: Floats
    by_source: BySource | None = None  # its n-grams' counts, until they are surveyed

    def compact(self) -> "Level":
        """In single precision where that keeps the counts exact: a third less to store."""
        if self.count.max(initial=0) >= 2**24:
            return self
        arrays = {id(getattr(self, name)): getattr(self, name) for name in _SUMS}
        single = {key: array.astype(np.float32) for key, array in arrays.items()}
        changes: dict[str, Any] = {name: single[id(getattr(self, name))] for name in _SUMS}
        return replace(self, **changes)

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


@dataclass(frozen=True)
class Counting:
    """How to count."""

    order: int
    kinds: Ints  # by word id; see ``survey``
    weights: Floats  # by block
    sources: Ints | None  # by block, where each source's commonest n-grams are wanted
    continuations: bool  # adjust the lower orders' counts, for Kneser-Ney
    skip_lone_contexts: bool  # the corpus is so large that pruning would drop them all

    @property
    def words(self) -> int:
        return len(self.kinds)


@dataclass
class Totals:
    """What the stages after need to know of all the parts together."""

    counts_of_counts: Ints  # [order, adjusted count], the last column for 5 and more
    repeated_counts: Floats  # by word id: ``repeats`` of the bigrams
    repeated_weights: Floats
    survey: Survey = field(default_factory=Survey)

    @classmethod
    def empty(cls, order: int, words: int) -> "Totals":
        return cls(np.zeros((order + 1, 6), np.int64), np.zeros(words), np.zeros(words))

    def add(self, other: "Totals") -> None:
        self.counts_of_counts += other.counts_of_counts
        self.repeated_counts += other.repeated_counts
        self.repeated_weights += other.repeated_weights
        self.survey.add_part(other.survey)

    def tally(self, order: int, adjusted_counts: Floats) -> None:
        capped = np.minimum(adjusted_counts, 5).astype(np.intp)
        self.counts_of_counts[order] += np.bincount(capped, minlength=6)


def count_part(scratch: Scratch, slices: range, offsets: Ints, how: Counting) -> Totals:
    """Count a part into the scratch folder. ``offsets[block]`` bounds its slices in that file."""
    forget_runs()
    totals = Totals.empty(how.order, how.words)
    bigrams = []
    for number, starts, ends in zip(slices, offsets.T, offsets.T[1:], strict=False):
        rows = read_slice(scratch, starts, ends, how.order)
        levels = count_rows(rows, ends - starts, how)
        if how.order > 2:
            _survey(levels[1], how, totals.survey)
        uses = (rows[:, -1] >> 2) * (rows[:, 1] < how.words)  # patterns stay out of the totals
        for order, level in enumerate(levels[1:], 3):
            original = (level.history[:, 0] < how.words)[level.context]
            totals.tally(order, level.adjusted_count[original])
            uses *= rows[:, order - 1] != NONE
            skipped = uses.sum(dtype=np.int64) - level.count[original].sum(dtype=np.float64)
            totals.counts_of_counts[order, 1] += max(0, round(skipped))
        scratch.save(f"slice-{number}", [level.compact() for level in levels[1:]])
        bigrams.append(levels[0])
        del rows, levels
    merged, places = _merge(bigrams)
    _survey(merged, how, totals.survey)
    scratch.save(f"part-{slices.start}", (merged.compact(), places))
    original = (merged.history[:, 0] < how.words)[merged.context]
    totals.tally(2, merged.adjusted_count[original])
    if how.continuations:
        totals.repeated_counts, totals.repeated_weights = merged.repeats(how.words, original)
    return totals


def count_rows(rows: Ints, sizes: Ints, how: Counting) -> list[Level]:
    """The levels of some rows, from the bigrams up. They are ``sizes[block]`` of each block."""
    counts = rows[:, -1] >> 2
    weights = how.weights.repeat(sizes) * counts if (how.weights != 1).any() else None
    votes = _BALLOT[rows[:, -1] & 3] * counts.astype(np.float32)
    columns = rows.T if len(rows) > LARGE_SLICE else rows.T.copy()  # a copy is quicker to read
    live = np.arange(len(rows))  # the rows whose history reaches this far
    context: Ints = np.zeros(len(rows), np.int32)
    gram: Ints = columns[0]
    levels: list[Level] = []
    for back in range(1, how.order):
        earlier = columns[back][live]
        examples, context = group_pairs(context, earlier)
        wanted = earlier[examples] != NONE
        if how.skip_lone_contexts and back > 1:
            wanted &= sums(context, counts[live], len(examples)) > 1
        history = rows.take(live[examples[wanted]], axis=0)[:, 1 : back + 1].copy()
        kept = np.flatnonzero(wanted[context])
        live, suffix = live[kept], gram[kept]
        context = (np.cumsum(wanted, dtype=np.int32) - 1)[context[kept]]

        word = columns[0][live]
        examples, gram = group_pairs(context, word)
        gram = gram.astype(np.intp)
        vote, count = (sums(gram, each[live], len(examples)) for each in (votes, counts))
        weight = count if weights is None else sums(gram, weights[live], len(examples))
        level = Level(
            history, context[examples], word[examples], suffix[examples].astype(np.int32),
            vote, count, weight, count, weight,
        )  # fmt: skip
        if how.sources is not None and back < 3:
            by_source = BySource(how.sources.repeat(sizes)[live], gram, counts[live].astype(float))
            level.by_source = by_source.summed()
        if levels and how.continuations:
            below = levels[-1]
            repeated_counts, repeated_weights = level.repeats(len(below.word))
            below.adjusted_count = below.adjusted_weight = below.count - repeated_counts
            if weights is not None:
                below.adjusted_weight = below.weight - repeated_weights
            if back > 2:  # it is complete; the bigrams are still to be merged
                levels[-1] = below.compact()
        levels.append(level)
    return levels


def _merge(levels: list[Level]) -> tuple[Level, list[Ints]]:
    """The sum of the slices' bigrams, and where each slice's bigrams are in it."""
    if len(levels) == 1:
        return levels[0], [np.arange(len(levels[0].word), dtype=np.int32)]
    before = np.concatenate([level.history[level.context, 0] for level in levels])
    word = np.concatenate([level.word for level in levels])
    examples, gram = group_pairs(before, word)
    history, context = np.unique(before[examples], return_inverse=True)
    added: dict[str, Any] = {
        name: sums(gram, np.concatenate([getattr(level, name) for level in levels]), len(examples))
        for name in _SUMS
    }
    merged = Level(history[:, None], context, word[examples], word[examples], **added)
    places = np.split(gram, np.cumsum([len(level.word) for level in levels])[:-1])
    pieces = [
        (some.source, place[some.gram], some.count)
        for level, place in zip(levels, places, strict=True)
        if (some := level.by_source)
    ]
    if pieces:
        merged.by_source = BySource(*map(np.concatenate, zip(*pieces, strict=True))).summed()
    return merged, places


def _survey(level: Level, how: Counting, survey: Survey) -> None:
    """Add a complete level's n-grams of words alone to ``survey``."""
    kinds = np.append(how.kinds, np.int8(NO_WORD))  # the last is for the ids of patterns
    of_context = np.minimum.reduce(kinds.take(level.history.T, mode="clip"))
    kinds = np.minimum(of_context[level.context], kinds[level.word])
    survey.tally(level.history.shape[1] + 1, level.count[(kinds > NO_WORD) & (level.count > 1)])
    if found := level.by_source:
        least = 2 if how.skip_lone_contexts else 1  # some that are met once have gone already
        fit = np.flatnonzero((found.count >= least) & (kinds[found.gram] >= STOP_WORD))
        gram = found.gram[fit]
        grams = np.column_stack([level.history[level.context[gram], ::-1], level.word[gram]])
        survey.rank(BySource(found.source[fit], gram, found.count[fit]), grams, kinds[gram])
        level.by_source = None
