"""Stage 4, partitioning: each token, with the words before it, is filed under the nearest of them.

An n-gram, its context and its shorter forms down to the bigram all share that word, so the
*parts* can be counted, smoothed and pruned apart. A part that is too large for memory, such as
the one with "the", is cut into *slices* by the word before that; only bigrams span slices.

Some rows are filed a second time as patterns. There the nearest word's id is raised by the size of
the vocabulary, which keeps patterns apart from n-grams through all the stages.
"""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from foretype.model.schema import PATTERN_WORDS
from foretype_builder.stages import rows, runs
from foretype_builder.stages.arrays import (
    NONE,
    Floats,
    Ints,
    Mask,
    group_rows,
    run_numbers,
    run_starts,
    sums,
)
from foretype_builder.stages.survey import MAX_REPETITIVE, Gram
from foretype_builder.stages.tokenise import forget_cache
from foretype_builder.stages.vocabulary import ABSTAINS, IdMap
from foretype_builder.stages.workers import Scratch

ROWS_PER_PART = 200_000  # its arrays then stay in the processor's cache
MAX_PARTS = 1000  # beyond this, parts grow, since each costs a read in every block's file


@dataclass
class Plan:
    """Which slices there are. Those of a part are numbered consecutively."""

    part_of_word: Ints
    first_slices: Ints  # by part, and one more for the end
    pattern_share: float  # of each block's rows
    has_lists: bool  # then the rows hold counts

    @classmethod
    def for_counts(
        cls, counts: Ints, outlines: Ints, pattern_words: int, has_lists: bool
    ) -> "Plan":
        """A plan for words that are met so often. It does not depend on the number of cores."""
        assert len(counts) < rows.ID_MASK
        share = min(1.0, pattern_words / max(1, int(counts.sum())))
        counts = np.append(counts, (sums(outlines, counts, len(counts)) * share).astype(np.int64))
        size = max(ROWS_PER_PART, int(counts.sum()) // MAX_PARTS)
        parts = run_numbers(run_starts((np.cumsum(counts) - counts) // size))
        slices = (np.bincount(parts, counts) // (2 * size)).astype(int) + 1
        return cls(parts, np.cumsum([0, *slices], dtype=np.int32), share, has_lists)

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


def prepare(scratch: Scratch) -> None:
    """A task for while the words are chosen. To run it, a worker imports what it will need."""
    forget_cache(scratch)


def word_ids(scratch: Scratch, block: int, words: IdMap) -> tuple[Ints, Ints]:
    """The ids of a block's tokens, and their votes."""
    tokens, forms = scratch.load(f"tokens-{block}"), scratch.load(f"forms-{block}")
    return words.ids[forms].take(tokens), words.votes[forms].take(tokens)


def file_text(scratch: Scratch, block: int, order: int, copies: Ints | None) -> Partitioned:
    """File the rows of a block of text.

    To deduplicate it, give the numbers of the sentences that are ``copies``. Its runs go too.
    """
    words, _ = scratch.shared("plan")
    ids, votes = word_ids(scratch, block, words)
    in_run = np.zeros(len(ids), bool)
    in_run[runs.surplus(ids, words.start)] = True
    first_repetitive = len(ids) - scratch.load(f"repetitive-{block}")  # those lines come last
    if copies is not None:
        sentences = np.cumsum(ids == words.start) - (ids == words.start)  # a START ends one
        kept = ~(np.isin(sentences, copies + 1) | in_run)
        first_repetitive = np.count_nonzero(kept[:first_repetitive])
        ids, votes, in_run = ids[kept], votes[kept], in_run[kept]
    all_words = words.is_word.take(ids)
    votes = np.where(all_words[:-1], votes[1:], ABSTAINS)
    occurrences = [int(np.count_nonzero(all_words))]
    grams = np.empty((order, len(ids) - 1), np.int32)
    grams[0], grams[1:2] = ids[1:], ids[:-1]
    starts = np.flatnonzero(ids[:-1] == words.start)
    for back in range(1, order):
        if back > 1:
            grams[back, 1:] = grams[back - 1, :-1]
            grams[back, starts] = NONE
        all_words = all_words[1:] & all_words[:-1]
        occurrences.append(int(np.count_nonzero(all_words)))
    counts = np.bincount(ids[1:], minlength=len(words.outlines)).astype(float)
    of_lines = _word_ngrams(grams.T[first_repetitive - 1 :], words)
    repetitive = _word_ngrams(grams.T[np.flatnonzero(in_run[1:first_repetitive])], words)
    repetitive += Counter({gram: count - 2 for gram, count in of_lines.items()})  # as of a run
    offsets = _write(scratch, block, grams, votes, np.ones(len(votes), np.int8))
    return Partitioned(offsets, counts, occurrences, repetitive)


def file_list(scratch: Scratch, block: int, grams: Ints, listed: Ints) -> Partitioned:
    """File the n-grams of a count list. Each row of ``grams`` has the last word first."""
    words, _ = scratch.shared("plan")
    occurrences = [int(listed[mask].sum()) for mask in _all_words(grams, words).T]
    counts = sums(grams[:, 0], listed, len(words.outlines))
    longer = (grams[:, 1:2] != NONE).all(axis=1)
    votes = np.full(np.count_nonzero(longer), ABSTAINS)
    offsets = _write(scratch, block, grams[longer].T, votes, listed[longer])
    return Partitioned(offsets, counts, occurrences)


def _all_words(grams: Ints, words: IdMap) -> Mask:
    """For each row and each length from 1: whether so many of its tokens are all words."""
    answers: Mask = np.logical_and.accumulate(np.append(words.is_word, False)[grams], axis=1)
    return answers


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


def _write(scratch: Scratch, block: int, grams: Ints, votes: Ints, counts: Ints) -> Ints:
    """Write rows and their patterns, sorted by slice. Returns the slices' offsets.

    ``grams[0]`` has the tokens, ``grams[1]`` the words before them, and so on.
    """
    words, plan = scratch.shared("plan")
    if len(grams) == 1:  # unigrams have no part
        return np.zeros(plan.first_slices[-1] + 1, np.int32)
    patterns = round(len(votes) * plan.pattern_share)
    outlines = np.append(words.outlines, np.int32(NONE))[grams[1:, :patterns]]
    outlines[0] += len(words.outlines)
    outlines[PATTERN_WORDS:] = NONE
    history = np.hstack([grams[1:], outlines])
    tokens, votes, counts = (np.append(each, each[:patterns]) for each in (grams[0], votes, counts))
    packed = rows.pack(tokens, history, votes, counts if plan.has_lists else None)

    parts = plan.part_of_word.take(history[0]).astype(np.intp)
    spread = np.arange(len(packed), dtype=np.int32)  # a bigram may go to any slice of its part
    if len(history) > 1:
        spread = np.where(history[1] == NONE, spread, history[1])
    slices = (plan.first_slices[parts] + spread % np.diff(plan.first_slices)[parts]).astype("u2")
    with (scratch.folder / f"rows-{block}").open("wb") as file:
        file.write(packed.take(slices.argsort(kind="stable"), axis=0).data)
    sizes = np.bincount(slices, minlength=plan.first_slices[-1])
    return np.cumsum([0, *sizes], dtype=np.int32)


def read_slice(scratch: Scratch, starts: Ints, ends: Ints) -> Ints:
    """The rows of a slice, which lie from ``starts[block]`` to ``ends[block]`` in each file."""
    _, plan = scratch.shared("plan")
    table = np.empty((int((ends - starts).sum()), 2 + plan.has_lists), np.int64)
    filled = 0
    for block, (start, size) in enumerate(np.column_stack([starts, ends - starts]).tolist()):
        if size:
            with open(f"{scratch.folder}/rows-{block}", "rb") as file:  # noqa: PTH123
                file.seek(start * table.strides[0])
                file.readinto(table[filled : filled + size].data)
            filled += size
    return table
