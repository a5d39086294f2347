"""P(word | context) from a model file."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foretype.language import language_for
from foretype.model import schema
from foretype.model.file import ModelFile
from foretype.model.vocabulary import Vocabulary
from foretype.tokens import START, is_word

STUPID_BACKOFF = 0.4
CACHED_CONTEXTS = 4096
RARE_COUNT = 100  # a word seen less often backs off to its class before the unigrams
SKIP_TRUST = 0.2  # in what follows the words before an unknown word, as if it were not there


@dataclass(frozen=True, slots=True)
class Followers:
    """The words that were kept after one context."""

    order: int
    ids: NDArray[np.intp]  # ascending
    shares: NDArray[np.float32]
    total: float
    records: NDArray[np.void]


class Model:
    """An n-gram model. Its vocabulary is held in memory; contexts are looked up as needed."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.file = ModelFile(self.path)
        try:
            self.info = self.file.info()
            self.vocabulary = Vocabulary(self.file)
        except BaseException:
            self.file.close()
            raise
        self.language = language_for(self.info["language"])
        self.is_interpolated = self.info["options"]["smoothing"] != "stupid-backoff"
        self._longest = self.info["options"]["order"] - 1
        self._cache: OrderedDict[str, Followers | None] = OrderedDict()

    def forecast(self, words: Sequence[str]) -> "ModelForecast":
        """What follows ``words``: keys, or spellings, whose shape gives an unknown word's class."""
        chain = self._chain(words[-self._longest :] if self._longest else ())
        self._fetch([prefix for prefix, _ in chain])
        found = [(self._cache[prefix], trust) for prefix, trust in chain]
        return ModelForecast(self, [(level, trust) for level, trust in found if level])

    def close(self) -> None:
        self.file.close()

    def _chain(self, words: Sequence[str]) -> list[tuple[str, float]]:
        """The contexts to consult, from the vaguest to the most exact, and the trust in each."""
        keys = [word.lower() for word in words]
        for index, key in enumerate(keys):
            if is_word(key) and self.vocabulary.id(key) is None:
                keys[index] = self.language.word_class(words[index])
        chain = [(prefix, 1.0) for prefix in _suffixes(keys)]
        if keys and is_word(last := words[-1].lower()):
            word = self.vocabulary.id(last)
            if word is None:
                return [(prefix, SKIP_TRUST) for prefix in _suffixes(keys[:-1])[:2]] + chain
            if self.vocabulary.counts[word] < RARE_COUNT:
                classed = [*keys[:-1], self.language.word_class(self.vocabulary.spelling(word))]
                return [(prefix, 1.0) for prefix in _suffixes(classed)[:3]] + chain
        return chain

    def _fetch(self, prefixes: list[str]) -> None:
        missing = [prefix for prefix in dict.fromkeys(prefixes) if prefix not in self._cache]
        found = self.file.followers(missing)
        for prefix in missing:
            self._cache[prefix] = self._decode(prefix, found[prefix]) if prefix in found else None
        for prefix in prefixes:
            self._cache.move_to_end(prefix)
        while len(self._cache) > CACHED_CONTEXTS:
            self._cache.popitem(last=False)

    def _decode(self, prefix: str, records: NDArray[np.void]) -> Followers:
        ids, shares = schema.unpack(records)
        if not len(ids) or ids.max() >= len(self.vocabulary.keys):
            raise self.file.damaged()
        return Followers(prefix.count(" ") + 2, ids, shares, float(shares.sum()), records)


class ModelForecast:
    """A model's probabilities after one context. It is a ``foretype.forecast.Forecast``."""

    origin = "model"
    weight = 1.0

    def __init__(self, model: Model, levels: list[tuple[Followers, float]]) -> None:
        self.vocabulary = model.vocabulary
        self._is_interpolated = model.is_interpolated
        # Each level is scaled by the back-off weights of all that are more exact.
        self._levels: list[tuple[Followers, float]] = []
        self._backoff = 1.0
        for level, trust in reversed(levels):
            self._levels.insert(0, (level, self._backoff * trust))
            left = max(1 - level.total * trust, 1e-6)
            self._backoff *= left if model.is_interpolated else STUPID_BACKOFF

    @cached_property
    def dense(self) -> NDArray[np.float32]:
        """P(word | context), by id."""
        return self._scores(0, len(self.vocabulary.keys))

    def probability(self, word: int) -> float:
        """One word's probability, without the cost of ``dense``."""
        return float(self._scores(word, word + 1)[0])

    def propose(self, prefix: str, limit: int) -> list[str]:
        start, end = self.vocabulary.span(prefix)
        return [self.vocabulary.keys[start + i] for i in top(self.dense[start:end], limit)]

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        score = self.dense.item
        return np.array([0.0 if w is None else score(w) for w in map(self.vocabulary.id, keys)])

    def evidence(self, word: int) -> tuple[int, int, bool]:
        """The longest n-gram that ends in ``word``: its order, count and use of the variant."""
        for level, _ in reversed(self._levels):
            index = level.ids.searchsorted(word)
            if index < len(level.ids) and level.ids[index] == word:
                record = level.records[index]
                return level.order, int(record["count"]), schema.takes_variant(record)
        return 1, int(self.vocabulary.counts[word]), False

    def _scores(self, start: int, end: int) -> NDArray[np.float32]:
        scores = self.vocabulary.base[start:end] * self._backoff
        for level, scale in self._levels:
            first, last = level.ids.searchsorted((start, end)).tolist()
            if first < last:
                ids = level.ids[first:last] - start if start else level.ids[first:last]
                if not self._is_interpolated:
                    scores[ids] *= 1e-3  # replaced, but for enough to settle ties
                np.add.at(scores, ids, level.shares[first:last] * scale)
        return scores


def top(scores: NDArray[np.floating], limit: int) -> list[int]:
    """The indexes of the ``limit`` highest scores, in no order."""
    if len(scores) <= limit:
        return list(range(len(scores)))
    near = np.flatnonzero(scores > scores.max() / 200) if len(scores) > 2000 else ()
    if len(near) >= limit:  # far fewer to select from
        chosen = np.take(near, scores[near].argpartition(-limit)[-limit:])
    else:
        chosen = scores.argpartition(-limit)[-limit:]
    indexes: list[int] = chosen.tolist()
    return indexes


def _suffixes(keys: Sequence[str]) -> list[str]:
    """The prefixes that end with the last of ``keys``, shortest first, back to a START."""
    prefixes: list[str] = []
    for key in reversed(keys):
        prefixes.append(f"{key} {prefixes[-1]}" if prefixes else key)
        if key == START:
            break
    return prefixes
