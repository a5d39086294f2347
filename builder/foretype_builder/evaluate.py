"""The measures of a predictor; ``benchmarks/accuracy.md`` defines them."""

import math
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple, Protocol

import numpy as np

from foretype.base.suggestion import CHIPS, Suggestion
from foretype.model import Model
from foretype.model.schema import MAX_ORDER
from foretype.text.tokens import START, is_word, key_of
from foretype_builder.corpus.misspellings import Misspelling as Misspelling
from foretype_builder.corpus.misspellings import misspellings as misspellings

WORD = re.compile(r"[\w'@#‘’‛]+")
RANKS = 3  # top-3 and the capstone's score look no further, however many chips there are


class Suggester(Protocol):
    """A ``Predictor``, or an adapter that gives a peer the same methods."""

    def suggest(self, before: str, limit: int = 3) -> Sequence[Suggestion]: ...

    def correct(self, before: str) -> str | None: ...


class Guess(NamedTuple):
    """A word, and what was on the chips before any of it was typed."""

    expected: str
    predicted: list[str]


@dataclass
class Prediction:
    """The tallies of a simulated typist. The measures are in percent."""

    guesses: list[Guess] = field(default_factory=list)
    hits: list[int] = field(default_factory=lambda: [0] * RANKS)  # by rank
    keys_pressed: int = 0
    keys_unaided: int = 0
    latencies: list[float] = field(default_factory=list)  # of each call, in seconds

    def type(self, predictor: Suggester, before: str, word: str, chips: int = CHIPS) -> None:
        """Type ``word`` after the text ``before``, taking it as soon as a chip shows it."""
        pressed = len(word)
        for typed in range(len(word)):
            text = before + word[:typed]
            started = time.perf_counter()
            suggestions = predictor.suggest(text, chips)[:chips]
            self.latencies.append(time.perf_counter() - started)
            rank = _rank(word, suggestions)
            if not typed:
                self.guesses.append(Guess(word, [each.text for each in suggestions]))
            if rank is not None:
                if not typed and rank < RANKS:
                    self.hits[rank] += 1
                pressed = typed
                break
        self.keys_pressed += pressed + 1
        self.keys_unaided += len(word) + 1

    @property
    def words(self) -> int:
        return len(self.guesses)

    @property
    def top1(self) -> float:
        return _percent(self.hits[0], self.words)

    @property
    def top3(self) -> float:
        return _percent(sum(self.hits), self.words)

    @property
    def savings(self) -> float:
        return _percent(self.keys_unaided - self.keys_pressed, self.keys_unaided)

    @property
    def benchmark(self) -> float:
        """The capstone's score: 3, 2 or 1 points for a hit at rank 1, 2 or 3."""
        points = sum((RANKS - rank) * hits for rank, hits in enumerate(self.hits))
        return _percent(points, RANKS * self.words)

    def latency(self, percentile: float) -> float:
        """In milliseconds."""
        return float(np.percentile(self.latencies or [0], percentile)) * 1000


@dataclass
class Spelling:
    """In percent of the rows."""

    rows: int
    offered: float
    fixed: float
    miscorrected: float


@dataclass
class Fit:
    """How well a model fits a text's words."""

    perplexity: float | None  # over the words that it knows; None where scores are no probabilities
    unknown: float  # the percentage of the words that it lacks


def measure_prediction(
    predictor: Suggester, lines: Iterable[str], chips: int = CHIPS
) -> Prediction:
    """Type each line as a document of its own."""
    result = Prediction()
    for line, match in _words(lines):
        result.type(predictor, line[: match.start()], match[0], chips)
    return result


def measure_spelling(
    predictor: Suggester, rows: Iterable[Sequence[str]], chips: int = CHIPS
) -> Spelling:
    """``rows`` hold the text before a word, the word as typed, and the word meant."""
    count = offered = fixed = miscorrected = 0
    for before, wrong, right in rows:
        count += 1
        offered += _rank(right, predictor.suggest(before + wrong, chips)[:chips]) is not None
        result = key_of(predictor.correct(before + wrong) or wrong)
        if result != key_of(wrong):
            fixed += result == key_of(right)
            miscorrected += result != key_of(right)
    return Spelling(count, *(_percent(n, count) for n in (offered, fixed, miscorrected)))


def measure_broken(predictor: Suggester, lines: Iterable[str]) -> float:
    """The percentage of the words of correct text that are changed, other than in case."""
    broken = [
        key_of(predictor.correct(line[: match.end()]) or match[0]) != key_of(match[0])
        for line, match in _words(lines)
    ]
    return _percent(sum(broken), len(broken))


def measure_fit(model: Model, lines: Iterable[str]) -> Fit:
    """How well the n-gram model alone fits ``lines``, each read from its start."""
    vocabulary, surprisals, unknown = model.vocabulary, [], 0
    for line in lines:
        tokens = [START, *model.language.tokeniser.spellings(line)]
        for index, token in enumerate(tokens):
            if not is_word(token):
                continue
            if (word := vocabulary.id(token.lower())) is None:
                unknown += 1
            else:
                history = tokens[max(0, index - MAX_ORDER) : index]
                surprisals.append(-math.log(model.next_word(history).probability(word)))
    has_probabilities = model.is_interpolated and surprisals
    perplexity = math.exp(fmean(surprisals)) if has_probabilities else None
    return Fit(perplexity, _percent(unknown, unknown + len(surprisals)))


def _words(lines: Iterable[str]) -> Iterator[tuple[str, re.Match[str]]]:
    return ((line, match) for line in lines for match in WORD.finditer(line))


def _rank(word: str, suggestions: Sequence[Suggestion]) -> int | None:
    keys = [None if each.reach else key_of(each.text) for each in suggestions]
    return keys.index(key_of(word)) if key_of(word) in keys else None


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0
