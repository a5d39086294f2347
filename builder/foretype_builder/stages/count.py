"""Stage 5, counting: a part's rows become a table of n-grams for each order from 2 up.

Sorted by history, the rows of a context are neighbours, whatever its length. Sorted by token and
then by history, so are the rows of an n-gram. Those two sorts serve all the orders.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from foretype_builder.stages import rows
from foretype_builder.stages.arrays import (
    Floats,
    Ints,
    run_numbers,
    sort_order,
    sums,
)
from foretype_builder.stages.level import Level, merge_bigrams
from foretype_builder.stages.partition import read_slice
from foretype_builder.stages.survey import NO_WORD, STOP_WORD, SURVEYED_ORDERS, BySource, Survey
from foretype_builder.stages.vocabulary import USUAL, VARIANT
from foretype_builder.stages.workers import Scratch

_BALLOT = np.zeros(3, np.int32)
_BALLOT[[USUAL, VARIANT]] = -1, 1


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
        piece = _Slice(read_slice(scratch, starts, ends), ends - starts, how)
        totals.counts_of_counts[:, 1] += piece.skipped
        levels = piece.levels()
        bigrams.append(next(levels))
        for order, level in enumerate(levels, 3):
            totals.tally(order, level.adjusted_count[level.are_ngrams(how.words)])
            if order in SURVEYED_ORDERS:
                _survey(level, how, totals.survey)
            scratch.save(f"level-{number}-{order}", level.compact())
            del level  # before the next is made
        del piece
    merged, places = merge_bigrams(bigrams)
    _survey(merged, how, totals.survey)
    scratch.save(f"level-{slices.start}-2", (merged.compact(), places))
    original = merged.are_ngrams(how.words)
    totals.tally(2, merged.adjusted_count[original])
    if how.continuations:
        totals.repeated_counts, totals.repeated_weights = merged.repeats(how.words, original)
    return totals


class _Slice:
    """Some rows, which are ``sizes[block]`` of each block, sorted for counting."""

    def __init__(self, table: Ints, sizes: Ints, how: Counting) -> None:
        self._how = how
        # These are in the order of the histories.
        order = rows.history_order(table)
        self._rows = table = table.take(order, axis=0)
        self._shared = rows.shared_history(table)
        self._reach = rows.history_lengths(table)  # the longest context that a row is counted in
        self.skipped = np.zeros(how.order + 1, np.int64)  # n-grams, by order
        if how.skip_lone_contexts:
            self._skip_lone_contexts()

        # These are in the order of the tokens, and then of the histories.
        self._places = sort_order(rows.tokens(table))  # in the order above
        table = table.take(self._places, axis=0)
        self._tokens = rows.tokens(table)
        self._gram_shared = rows.shared_history(table)
        self._gram_shared[1:-1] *= self._tokens[1:] == self._tokens[:-1]
        self._gram_reach = self._reach[self._places]
        self._running_votes = _running_sums(_BALLOT.take(rows.votes(table)))
        self._counts = rows.counts(table)
        self._weights = self._sources = None
        if (how.weights != 1).any():
            self._weights = how.weights.repeat(sizes)[order[self._places]]
            self._weights *= 1 if self._counts is None else self._counts
        if how.sources is not None:
            self._sources = how.sources.repeat(sizes)[order[self._places]]

    def levels(self) -> Iterator[Level]:
        """From the bigrams up. Each comes once the next has given it its adjusted counts."""
        below, grams = self._level(1, self._tokens)
        for length in range(2, self._how.order):
            level, grams = self._level(length, grams)
            if self._how.continuations:
                counts, weights = level.repeats(len(below.word))
                below.adjusted_count = below.adjusted_weight = below.count - counts
                if self._weights is not None:
                    below.adjusted_weight = below.weight - weights
            yield below
            below = level
        yield below

    def _level(self, length: int, suffixes: Ints) -> tuple[Level, Ints]:
        """The n-grams whose contexts are of ``length``, and each row's index among them.

        ``suffixes`` is each row's index in the level below.
        """
        opens_context = (self._shared[:-1] < length) & (self._reach >= length)
        is_live, is_bound = self._gram_reach >= length, self._gram_shared < length
        opens_gram = is_bound[:-1] & is_live
        grams = run_numbers(opens_gram)
        firsts, ends = np.flatnonzero(opens_gram), np.flatnonzero(is_bound[1:] & is_live) + 1

        def added(values: Floats) -> Floats:
            return sums(grams[is_live], values[is_live], len(firsts))

        count = (ends - firsts).astype(float) if self._counts is None else added(self._counts)
        weight = count if self._weights is None else added(self._weights)
        level = Level(
            history=rows.histories(self._rows.take(np.flatnonzero(opens_context), axis=0), length),
            context=run_numbers(opens_context)[self._places[firsts]],
            word=self._tokens[firsts],
            suffix=suffixes[firsts],
            votes=self._running_votes[ends] - self._running_votes[firsts],
            count=count,
            weight=weight,
            adjusted_count=count,
            adjusted_weight=weight,
        )
        if self._sources is not None and length + 1 in SURVEYED_ORDERS:
            counts = np.ones(len(grams)) if self._counts is None else self._counts
            found = BySource(self._sources[is_live], grams[is_live], counts[is_live])
            level.by_source = found.summed()
        return level, grams

    def _skip_lone_contexts(self) -> None:
        """Count no row in a context of two words or more that is met only once."""
        lengths = self._reach
        met_again = np.maximum(np.maximum(self._shared[:-1], self._shared[1:]), 1)
        self._reach = np.minimum(met_again, lengths)
        if (counts := rows.counts(self._rows)) is not None:
            self._reach = np.where(counts > 1, lengths, self._reach)
        is_ngram = rows.histories(self._rows, 1)[:, 0] < self._how.words  # and no pattern
        for length in range(2, self._how.order):
            is_skipped = is_ngram & (self._reach < length) & (lengths >= length)
            self.skipped[length + 1] = np.count_nonzero(is_skipped)


def _running_sums(values: Ints) -> Ints:
    """The sum of the values before each place, and last the sum of all."""
    running = np.zeros(len(values) + 1, values.dtype)
    values.cumsum(out=running[1:], dtype=values.dtype)
    return running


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
