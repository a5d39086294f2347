"""Figures for ``stats`` that only the unpruned counts can give. They are of words alone.

They are gathered on the way through partitioning and counting, and go into the model's record.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from foretype.text.language import Language
from foretype_builder.stages.arrays import Floats, Ints, Mask, group_pairs, run_starts, sums

COVERAGE_SHARES = (50, 90, 95, 99)
SURVEYED_ORDERS = (2, 3)
LISTED = 25  # of each source's commonest n-grams
CANDIDATES = 2 * LISTED  # some may yet be struck off as repetitive
MAX_REPETITIVE = 1500
MAX_SOURCES = 64  # more get no lists of their own

# A word's kind, and an n-gram's, which is the lowest of its words'. It says which lists it is for.
NO_WORD, BLOCKED, STOP_WORD, CONTENT_WORD = range(4)
LISTS = {"commonest": STOP_WORD, "commonest_without_stop_words": CONTENT_WORD}

Gram = tuple[int, ...]  # word ids, in reading order


def word_kinds(keys: list[str], is_counted_word: Mask, language: Language | None) -> Ints:
    """Each word's kind. With no ``language``, words are only told from other tokens."""
    kinds = np.where(is_counted_word, CONTENT_WORD, NO_WORD).astype(np.int8)
    if language:
        for word in np.flatnonzero(kinds).tolist():
            if language.is_blocked(keys[word]):
                kinds[word] = BLOCKED
            elif keys[word] in language.stop_words:
                kinds[word] = STOP_WORD
    return kinds


@dataclass
class BySource:
    """How often each source has each of some n-grams, which are known by their numbers."""

    source: Ints
    gram: Ints
    count: Floats

    def summed(self) -> "BySource":
        """With one entry for each pair of a source and an n-gram."""
        examples, pairs = group_pairs(self.source, self.gram)
        counts = sums(pairs, self.count, len(examples))
        return BySource(self.source[examples], self.gram[examples], counts)


@dataclass
class Survey:
    """The figures of some of the corpus. Those of the whole are their sum."""

    occurrences: Counter[int] = field(default_factory=Counter)  # by order
    counts_of_counts: Counter[tuple[int, int]] = field(default_factory=Counter)  # order, count > 1
    commonest: dict[tuple[int, int, int], dict[Gram, int]] = field(default_factory=dict)
    repetitive: Counter[tuple[int, Gram]] = field(default_factory=Counter)  # by source and n-gram

    def add_block(self, source: int, occurrences: list[int], repetitive: Counter[Gram]) -> None:
        """Take in a block's number of n-grams of each order from 1, and its mere repeats."""
        self.occurrences.update(dict(enumerate(occurrences, 1)))
        self.repetitive.update({(source, gram): count for gram, count in repetitive.items()})
        if len(self.repetitive) > 20 * MAX_REPETITIVE:
            self.repetitive = Counter(_best(self.repetitive.items(), 10 * MAX_REPETITIVE))

    def add_part(self, part: "Survey") -> None:
        """Take in what was tallied and ranked in counting a part."""
        self.counts_of_counts.update(part.counts_of_counts)
        for name, counts in part.commonest.items():
            self._offer(name, counts.items())

    def strike(self, phrases: list[list[int]]) -> None:
        """Forget the n-grams that hold any of ``phrases``."""
        blocked = set(map(tuple, phrases))

        def is_allowed(gram: Gram) -> bool:
            return blocked.isdisjoint(gram[i:j] for i, j in combinations(range(len(gram) + 1), 2))

        self.repetitive = Counter({k: n for k, n in self.repetitive.items() if is_allowed(k[1])})
        for name, counts in self.commonest.items():
            self.commonest[name] = {gram: n for gram, n in counts.items() if is_allowed(gram)}

    def tally(self, order: int, counts: Floats) -> None:
        """Take in the counts of some distinct n-grams."""
        values, times = np.unique(counts[counts > 1].astype(np.int64), return_counts=True)
        for value, number in zip(values.tolist(), times.tolist(), strict=True):
            self.counts_of_counts[order, value] += number

    def rank(self, found: BySource, grams: Ints, kinds: Ints) -> None:
        """Take in each source's commonest of ``found``. ``grams`` has each one's words in a row."""
        for kind in LISTS.values():
            fit = np.flatnonzero(kinds >= kind)
            fit = fit[np.lexsort((-found.count[fit], found.source[fit]))]
            starts = np.flatnonzero(run_starts(found.source[fit])).tolist()
            for start, end in zip(starts, [*starts[1:], len(fit)], strict=False):
                best = fit[start : min(end, start + CANDIDATES)]
                name = (int(found.source[best[0]]), grams.shape[1], kind)
                counts = found.count[best].astype(np.int64).tolist()
                self._offer(name, zip(map(tuple, grams[best].tolist()), counts, strict=True))

    def record(self, keys: list[str], order: int) -> dict[str, Any]:
        """The figures of the whole corpus, as the model records them."""
        repetitive = Counter[Gram]()
        for (_, gram), count in self.repetitive.items():
            repetitive[gram] += count
        return {
            "totals": {str(n): self.occurrences[n] for n in range(1, order + 1)},
            "ngram_coverage": {
                str(n): self._coverage(n) for n in SURVEYED_ORDERS if self.occurrences[n]
            },
            "repetitive": {
                _phrase(gram, keys): count
                for gram, count in _best(repetitive.items(), MAX_REPETITIVE).items()
            },
        }

    def source_record(self, source: int, keys: list[str]) -> dict[str, Any]:
        """A source's lists by order, less its mere repeats. Empty where none were made."""
        lists: dict[str, Any] = defaultdict(dict)
        for name, kind in LISTS.items() if self.commonest else ():
            for order in (1, *SURVEYED_ORDERS):
                counts = self.commonest.get((source, order, kind), {}).items()
                best = _best(((g, n - self.repetitive[source, g]) for g, n in counts), LISTED)
                lists[name][str(order)] = [[_phrase(gram, keys), n] for gram, n in best.items()]
        return lists

    def _offer(self, name: tuple[int, int, int], counts: Iterable[tuple[Gram, int]]) -> None:
        """``name`` is a list's source, order and kind."""
        self.commonest[name] = _best([*self.commonest.get(name, {}).items(), *counts], CANDIDATES)

    def _coverage(self, order: int) -> dict[str, int]:
        times = {count: n for (each, count), n in self.counts_of_counts.items() if each == order}
        times[1] = self.occurrences[order] - sum(count * n for count, n in times.items())
        return coverage(times)


def coverage(counts_of_counts: Mapping[int, int]) -> dict[str, int]:
    """For some percentages of all occurrences, how many of the commonest items make them up."""
    total = sum(count * times for count, times in counts_of_counts.items())
    needed = {}
    for share in COVERAGE_SHARES:
        left, items = -(-total * share // 100), 0
        for count, times in sorted(counts_of_counts.items(), reverse=True):
            taken = min(times, max(0, -(-left // count)))
            left, items = left - taken * count, items + taken
        needed[str(share)] = items
    return needed


def _best(counts: Iterable[tuple[Any, int]], limit: int) -> dict[Any, int]:
    return dict(sorted(counts, key=lambda item: (-item[1], item[0]))[:limit])


def _phrase(gram: Gram, keys: list[str]) -> str:
    return " ".join(keys[word] for word in gram)
