"""Stage 5, counting: a part's rows become a table of n-grams for each order from 2 up.

Sorted by history, the rows of a context are neighbours, whatever its length. Sorted by token and
then by history, so are the rows of an n-gram. Those two sorts serve all the orders.
"""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from foretype_builder.stages import rows
from foretype_builder.stages.arrays import (
    Floats,
    Ints,
    Mask,
    group_pairs,
    run_numbers,
    sort_order,
    sums,
)
from foretype_builder.stages.partition import read_slice
from foretype_builder.stages.survey import NO_WORD, STOP_WORD, BySource, Survey
from foretype_builder.stages.vocabulary import USUAL, VARIANT
from foretype_builder.stages.workers import Scratch

_BALLOT = np.zeros(3, np.int32)
_BALLOT[[USUAL, VARIANT]] = -1, 1
_SUMS = ("count", "weight", "adjusted_count", "adjusted_weight")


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
        """In single precision where that keeps the counts exact: a third less to store."""
        if self.count.max(initial=0) >= 2**24:
            return self
        arrays = {id(getattr(self, name)): getattr(self, name) for name in _SUMS}
        single = {key: array.astype(np.float32) for key, array in arrays.items()}
        changes: dict[str, Any] = {name: single[id(getattr(self, name))] for name in _SUMS}
        return replace(self, **changes)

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
    totals = Totals.empty(how.order, how.words)
    bigrams = []
    for number, starts, ends in zip(slices, offsets.T, offsets.T[1:], strict=False):
        levels = count_rows(read_slice(scratch, starts, ends), ends - starts, how, totals)
        for order, level in enumerate(levels[1:], 3):
            totals.tally(order, level.adjusted_count[level.are_ngrams(how.words)])
        if how.order > 2:
            _survey(levels[1], how, totals.survey)
        scratch.save(f"slice-{number}", [level.compact() for level in levels[1:]])
        bigrams.append(levels[0])
        del levels
    merged, places = _merge(bigrams)
    _survey(merged, how, totals.survey)
    scratch.save(f"part-{slices.start}", (merged.compact(), places))
    original = merged.are_ngrams(how.words)
    totals.tally(2, merged.adjusted_count[original])
    if how.continuations:
        totals.repeated_counts, totals.repeated_weights = merged.repeats(how.words, original)
    return totals


def count_rows(table: Ints, sizes: Ints, how: Counting, totals: Totals) -> list[Level]:
    """The levels of some rows, from the bigrams up. They are ``sizes[block]`` of each block."""
    order = rows.history_order(table)
    by_history = table.take(order, axis=0)
    same_context = rows.shared_history(by_history)
    reach = _reach(by_history, same_context, how, totals)

    places = sort_order(by_history[:, rows.NEAR] & rows.ID_MASK)  # of each row in ``by_history``
    table = by_history.take(places, axis=0)
    words = (table[:, rows.NEAR] & rows.ID_MASK).astype(np.int32)
    same_gram = rows.shared_history(table)
    same_gram[1:-1] *= words[1:] == words[:-1]
    gram_reach = reach[places]
    votes = _running_sums(_BALLOT[table[:, rows.FAR] & rows.ID_MASK])
    counts = table[:, rows.COUNT] if table.shape[1] > rows.COUNT else None
    running_counts = None if counts is None else _running_sums(counts)
    weights = sources = None
    if (how.weights != 1).any():
        weights = how.weights.repeat(sizes)[order[places]] * (1 if counts is None else counts)
    if how.sources is not None:
        sources = how.sources.repeat(sizes)[order[places]]

    levels: list[Level] = []
    gram: Ints = words  # by row: its n-gram's index in the level below
    for back in range(1, how.order):
        opens_context = (same_context[:-1] < back) & (reach >= back)
        is_live, is_bound = gram_reach >= back, same_gram < back
        opens_gram = is_bound[:-1] & is_live
        firsts, ends = np.flatnonzero(opens_gram), np.flatnonzero(is_bound[1:] & is_live) + 1
        suffix, gram = gram[firsts], run_numbers(opens_gram)
        if running_counts is None:
            count = (ends - firsts).astype(float)
        else:
            count = (running_counts[ends] - running_counts[firsts]).astype(float)
        weight = count if weights is None else sums(gram[is_live], weights[is_live], len(count))
        level = Level(
            rows.histories(by_history.take(np.flatnonzero(opens_context), axis=0), back),
            run_numbers(opens_context)[places[firsts]],
            words[firsts],
            suffix,
            votes[ends] - votes[firsts],
            *(count, weight) * 2,
        )
        if sources is not None and back < 3:
            each = np.ones(len(table)) if counts is None else counts.astype(float)
            level.by_source = BySource(sources[is_live], gram[is_live], each[is_live]).summed()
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


def _reach(by_history: Ints, shared: Ints, how: Counting, totals: Totals) -> Ints:
    """The length of the longest context that each row is counted in.

    The n-grams of the contexts that are skipped go straight into ``totals``.
    """
    lengths = rows.history_lengths(by_history)
    if not how.skip_lone_contexts:
        return lengths
    reach: Ints = np.minimum(np.maximum(shared[:-1], shared[1:]), lengths)
    reach[reach == 0] = 1
    if by_history.shape[1] > rows.COUNT:
        reach = np.where(by_history[:, rows.COUNT] > 1, lengths, reach)
    is_ngram = rows.histories(by_history, 1)[:, 0] < how.words
    for back in range(2, how.order):
        skipped = is_ngram & (reach < back) & (lengths >= back)
        totals.counts_of_counts[back + 1, 1] += np.count_nonzero(skipped)
    return reach


def _running_sums(values: Ints) -> Ints:
    """The sum of the values before each place, and last the sum of all."""
    running = np.zeros(len(values) + 1, values.dtype)
    values.cumsum(out=running[1:], dtype=values.dtype)
    return running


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
        for name in ("votes", *_SUMS)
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
    kinds = np.minimum(of_context.take(level.context), kinds.take(level.word))
    repeated = np.flatnonzero((kinds > NO_WORD) & (level.count > 1))
    survey.tally(level.history.shape[1] + 1, level.count[repeated])
    if found := level.by_source:
        least = 2 if how.skip_lone_contexts else 1  # some that are met once have gone already
        fit = np.flatnonzero((found.count >= least) & (kinds[found.gram] >= STOP_WORD))
        fit = fit[sort_order(level.context[found.gram[fit]])]  # which settles ties
        gram = found.gram[fit]
        grams = np.column_stack([level.history[level.context[gram], ::-1], level.word[gram]])
        survey.rank(BySource(found.source[fit], gram, found.count[fit]), grams, kinds[gram])
        level.by_source = None
