"""Stage 4, partitioning: each token, with the words before it, is filed under the nearest of them.

An n-gram, its context and its shorter forms down to the bigram all share that word, so the
*parts* can be counted, smoothed and pruned apart. A part that is too large for memory, such as
the one with "the", is cut into *slices* by the word before that; only bigrams span slices.

A row is (word, the word before it, the one before that, ..., mark), with NONE past a sentence's
start. The mark is the row's count times 4, plus its vote on the word's spelling.

Some rows are filed a second time as patterns. There the nearest word's id is raised by the size of
the vocabulary, which keeps patterns apart from n-grams through all the stages.
"""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from foretype.model.schema import PATTERN_WORDS
from foretype_builder.stages import runs
from foretype_builder.stages.arrays import NONE, Floats, Ints, Mask, group_rows, sums
from foretype_builder.stages.survey import MAX_REPETITIVE, Gram
from foretype_builder.stages.vocabulary import ABSTAINS, IdMap
from foretype_builder.stages.workers import Scratch

ROWS_PER_PART = 200_000  # its arrays then stay in the processor's cache
MAX_PARTS = 1000  # beyond this, parts grow, since each costs a read in every block's file
MAX_COUNT = 2**29 - 1


@dataclass
class Plan:
    """Which slices there are. Those of a part are numbered consecutively."""

    part_of_word: Ints
    first_slices: Ints  # by part, and one more for the end
    pattern_share: float  # of each block's rows

    @classmethod
    def for_counts(cls, counts: Ints, outlines: Ints, pattern_words: int) -> "Plan":
        """A plan for words that are met so often. It does not depend on the number of cores."""
        share = min(1.0, pattern_words / max(1, int(counts.sum())))
        counts = np.append(counts, (sums(outlines, counts, len(counts)) * share).astype(np.int64))
        rows = max(ROWS_PER_PART, int(counts.sum()) // MAX_PARTS)
        parts = np.unique((np.cumsum(counts) - counts) // rows, return_inverse=True)[1]
        slices = (np.bincount(parts, counts) // (2 * rows)).astype(int) + 1
        return cls(parts, np.concatenate([[0], np.cumsum(slices)]), share)

    def parts(self) -> list[range]:
        """The slices of each part."""
        return list(map(range, self.first_slices[:-1], self.first_slices[1:]))


@dataclass
class Partitioned:
    """One block's rows, sorted by slice in a scratch file; and its unigrams."""

    offsets: Ints  # by slice, and one more for the end
    counts: Floats  # by word id
    occurrences: list[int]  # of the n-grams of words alone, for each order from 1
    repetitive: Counter[Gram] = field(default_factory=Counter)  # those that are mere repeats


def word_ids(scratch: Scratch, block: int, words: IdMap) -> tuple[Ints, Ints]:
    """The ids of a block's tokens, and their votes."""
    tokens, forms = scratch.load(f"tokens-{block}"), scratch.load(f"forms-{block}")
    return words.ids[forms][tokens], words.votes[forms][tokens]


def file_text(scratch: Scratch, block: int, order: int, copies: Ints | None) -> Partitioned:
    """File the rows of a block of text.

    To deduplicate it, give the numbers of the sentences that are ``copies``. Its runs go too.
    """
    words, plan = scratch.load("plan")
    ids, votes = word_ids(scratch, block, words)
    in_run = np.zeros(len(ids), bool)
    in_run[runs.surplus(ids, words.start)] = True
    first_repetitive = len(ids) - scratch.load(f"repetitive-{block}")  # those lines come last
    if copies is not None:
        sentences = np.cumsum(ids == words.start) - (ids == words.start)  # a START ends one
        kept = ~(np.isin(sentences, copies + 1) | in_run)
        first_repetitive = np.count_nonzero(kept[:first_repetitive])
        ids, votes, in_run = ids[kept], votes[kept], in_run[kept]
    is_word = words.is_word[ids]
    rows = np.empty((len(ids) - 1, order + 1), np.int32)
    rows[:, 0] = ids[1:]
    rows[:, -1] = 4 + np.where(is_word[:-1], votes[1:], ABSTAINS)
    history, all_words = ids[:-1], is_word
    occurrences = [int(np.count_nonzero(all_words))]
    for back in range(1, order):
        rows[:, back] = history
        history = np.where(ids[:-1] == words.start, NONE, np.roll(history, 1))
        all_words = all_words[1:] & all_words[:-1]
        occurrences.append(int(np.count_nonzero(all_words)))
    counts = np.bincount(ids[1:], minlength=len(words.outlines)).astype(float)
    of_lines = _word_ngrams(rows[first_repetitive - 1 :, :-1], words)
    repetitive = _word_ngrams(rows[np.flatnonzero(in_run[1:first_repetitive]), :-1], words)
    repetitive += Counter({gram: count - 2 for gram, count in of_lines.items()})  # as of a run
    return Partitioned(_write(scratch, block, rows, words, plan), counts, occurrences, repetitive)


def file_rows(scratch: Scratch, block: int, rows: Ints, words: IdMap, plan: Plan) -> Partitioned:
    """File the rows of a count list."""
    listed = (rows[:, -1] >> 2).astype(np.int64)
    occurrences = [int(listed[mask].sum()) for mask in _all_words(rows[:, :-1], words).T]
    counts = sums(rows[:, 0], listed, len(words.outlines))
    offsets = _write(scratch, block, rows[rows[:, 1] != NONE], words, plan)
    return Partitioned(offsets, counts, occurrences)


def _all_words(grams: Ints, words: IdMap) -> Mask:
    """For each row and each length from 1: whether so many of its tokens are all words."""
    return np.logical_and.accumulate(np.append(words.is_word, False)[grams], axis=1)


def _word_ngrams(grams: Ints, words: IdMap) -> Counter[Gram]:
    """The commonest n-grams of words alone, of any order, that end in the rows of ``grams``."""
    found = Counter[Gram]()
    for length, mask in enumerate(_all_words(grams, words).T, 1):
        some = grams[mask, length - 1 :: -1]
        examples, numbers = group_rows(some)
        counts = np.bincount(numbers)
        for best in np.argsort(-counts, kind="stable")[:MAX_REPETITIVE].tolist():
            found[tuple(some[examples[best]].tolist())] = int(counts[best])
    return found


def _write(scratch: Scratch, block: int, rows: Ints, words: IdMap, plan: Plan) -> Ints:
    """Write ``rows`` and their patterns, sorted by slice. Returns the slices' offsets."""
    if rows.shape[1] == 2:  # unigrams have no part
        return np.zeros(plan.first_slices[-1] + 1, np.int32)
    patterns = rows[: round(len(rows) * plan.pattern_share)].copy()
    history = patterns[:, 1:-1]
    history[:] = np.append(words.outlines, np.int32(NONE))[history]
    history[:, 0] += len(words.outlines)
    history[:, PATTERN_WORDS:] = NONE
    rows = np.concatenate([rows, patterns])

    parts = plan.part_of_word[rows[:, 1]]
    earlier = rows[:, 2] if rows.shape[1] > 3 else np.full(len(rows), NONE)
    spread = np.where(earlier == NONE, np.arange(len(rows)), earlier)  # a bigram may go anywhere
    slices = (plan.first_slices[parts] + spread % np.diff(plan.first_slices)[parts]).astype("u2")
    with (scratch.folder / f"rows-{block}").open("wb") as file:
        file.write(rows.take(slices.argsort(kind="stable"), axis=0).data)
    sizes = np.bincount(slices, minlength=plan.first_slices[-1])
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)


def read_slice(scratch: Scratch, starts: Ints, ends: Ints, order: int) -> Ints:
    """The rows of a slice, which lie from ``starts[block]`` to ``ends[block]`` in each file."""
    rows = np.empty((int((ends - starts).sum()), order + 1), np.int32)
    filled = 0
    for block in np.flatnonzero(ends > starts).tolist():
        size = int(ends[block] - starts[block])
        with (scratch.folder / f"rows-{block}").open("rb") as file:
            file.seek(int(starts[block]) * rows.strides[0])
            file.readinto(rows[filled : filled + size].data)
        filled += size
    return rows
