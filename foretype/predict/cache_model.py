"""A cache model: the words and phrases that a document has had are likely to come again."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from foretype import fitted
from foretype.model import ModelDistribution
from foretype.predict.document_index import DocumentIndex
from foretype.text.history import History
from foretype.text.tokens import START

# The weights of the words, and of the followers of 1, 2 and 3 words, are reached by degrees: with
# n tokens to go by, each is its full weight times n / (n + HALF_WEIGHT_AT).
HALF_WEIGHT_AT = (120.0, 1.5, 0.7, 0.7)
RECENCY_TOKENS = 25.0  # over so many, the bonus for a recent use falls by a factor of e
BEST_FIT, NEW_WORD_FIT = 30.0, 0.5  # the most that P(word | context) / P(word) counts; if unknown
FAR_SHARE = 0.3  # of the words' weight again, for the whole of a longer document
FAR_PROPOSALS = 200


class CacheModel:
    """What the text near the caret, and the rest of the document, make likely."""

    origin = "document"

    def __init__(
        self,
        history: History,
        following: list[str],
        document: DocumentIndex,
        base: ModelDistribution,
    ) -> None:
        """``following`` are the tokens behind the caret, as spelt."""
        self.index, self._base = document, base
        self._tokens = [START, *history.tokens, *([START, *following] if following else ())]
        self._keys = keys = list(map(str.lower, self._tokens))
        self._is_long = document.size > 2 * len(keys)

        self.weight = _weight(0, len(keys))
        uses: dict[str, float] = {}
        distances = abs(np.arange(len(keys)) - len(history.tokens))
        nearness = _nearness(fitted.RECENCY_BONUS, fitted.JUST_USED).take(distances, mode="clip")
        for key, near in zip(keys, nearness.tolist(), strict=True):
            uses[key] = uses.get(key, 0.0) + near
        evidence = self._fitted(uses, self.weight / len(keys))
        for followers, weight in self._phrases(history):
            self.weight += weight
            each = weight / followers.total()
            for key, count in followers.items():
                evidence[key] = evidence.get(key, 0.0) + count * each
        self._evidence = evidence
        self._ranked = sorted(evidence, key=evidence.__getitem__, reverse=True)

    def propose(self, prefix: str, limit: int) -> Iterator[str]:
        yield from islice((k for k in self._ranked if k.startswith(prefix) and k != START), limit)
        if self._is_long:
            yield from self.index.commonest(prefix, limit)

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        evidence: NDArray[np.floating] = np.array([self._evidence.get(key, 0.0) for key in keys])
        if self._is_long:
            uses = {key: self.index.count(key) for key in keys}
            far = self._fitted(uses, fitted.CACHE_WORDS * FAR_SHARE / self.index.size)
            evidence += [far[key] for key in keys]
        return evidence / self.weight

    def spelling(self, key: str) -> str | None:
        """How the document last spelt ``key``; within a sentence, if it has it there."""
        places = [i for i, other in enumerate(self._keys) if other == key]
        inner = [i for i in places if self._keys[i - 1] != START]
        if inner:
            return self._tokens[inner[-1]]
        if self._base.vocabulary.id(key) is not None:
            return None
        return self.index.spelling(key) or (self._tokens[places[-1]] if places else None)

    def has(self, key: str) -> bool:
        """Whether the document has the word."""
        return key in self._keys or self.index.count(key) > 0

    def is_name(self, key: str) -> bool:
        """Whether the document gives ``key`` a capital within a sentence."""
        if key in self._evidence:
            places = (i for i, other in enumerate(self._keys) if other == key)
            if any(self._keys[i - 1] != START and self._tokens[i] != key for i in places):
                return True
        return self.index.spelling(key, or_opening=False) not in (None, key)

    def _phrases(self, history: History) -> Iterator[tuple[Counter[str], float]]:
        """What followed the context's last word, last two words and so on; and their weights."""
        keys, vocabulary = self._keys, self._base.vocabulary
        last = vocabulary.id(history.keys[-1])
        rarity = 1e-3 / max(1e-6, 0 if last is None else vocabulary.unigram.item(last))
        places: Sequence[int] = range(len(keys))
        for length, word in enumerate(history.keys[: -len(HALF_WEIGHT_AT) : -1], 1):
            places = [i for i in places if i >= length and keys[i - length] == word]
            followers = Counter([keys[i] for i in places])
            if self._is_long:
                far = self.index.followers(history.keys[-length:])
                followers.update(dict(far.most_common(FAR_PROPOSALS)))
            if not followers:
                return
            weight = _weight(length, followers.total())
            yield followers, weight * rarity**fitted.RARITY_POWER if length == 1 else weight

    def _fitted(self, uses: Mapping[str, float], weight: float) -> dict[str, float]:
        """Each word's uses, times ``weight`` and its fit."""
        vocabulary, dense = self._base.vocabulary, self._base.dense
        ids = np.array([-1 if word is None else word for word in map(vocabulary.id, uses)], np.intp)
        frequency = vocabulary.unigram[ids]
        fit = np.minimum(dense[ids] / frequency, BEST_FIT) ** fitted.FIT_POWER
        fit = np.where(ids < 0, NEW_WORD_FIT, fit)
        return dict(zip(uses, (fit * list(uses.values()) * weight).tolist(), strict=True))


def _weight(history: int, tokens: int) -> float:
    after = (fitted.CACHE_AFTER_ONE, fitted.CACHE_AFTER_TWO, fitted.CACHE_AFTER_THREE)
    return (fitted.CACHE_WORDS, *after)[history] * tokens / (tokens + HALF_WEIGHT_AT[history])


@lru_cache(maxsize=1)
def _nearness(bonus: float, just_used: float) -> NDArray[np.floating]:
    """What a use of a word counts for, by its distance from the caret in tokens."""
    nearness = 1 + bonus * np.exp(-np.arange(200) / RECENCY_TOKENS)
    nearness[:2] = just_used
    return nearness
