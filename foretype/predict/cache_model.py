"""A cache model: the words and phrases that a document has had are likely to come again."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from foretype.base import fitted
from foretype.model import ModelDistribution
from foretype.predict.document_index import DocumentIndex
from foretype.spelling.channel import Floats
from foretype.text.history import History
from foretype.text.tokens import START

# The weights of the followers of 1, 2 and 3 words are reached by degrees: with n tokens to go by,
# each is its full weight times n / (n + HALF_WEIGHT_AT).
HALF_WEIGHT_AT = (1.5, 0.7, 0.7)
LAST_TOKENS = 2  # those that were just used
RECENCY_TOKENS = 25.0  # over so many, the bonus for a recent use falls by a factor of e
NEW_WORD_FIT = 0.5  # in place of P(word | context) / P(word), for a word that the model lacks
FAR_WEIGHT = 0.054  # of the words of the whole of a longer document
FAR_PROPOSALS = 200  # the most followers of a phrase that are read from the document's index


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
        """``following`` are the tokens after the caret, as spelt."""
        self.index, self._base = document, base
        self._tokens = [START, *history.tokens, *([START, *following] if following else ())]
        self._keys = keys = list(map(str.lower, self._tokens))
        self._is_long = document.size > 2 * len(keys)
        self._far: dict[tuple[str, int], list[str]] = {}

        evidence, self.weight = self._words(len(history.tokens))
        for followers, weight in self._phrases(history):
            self.weight += weight
            each = weight / followers.total()
            for key, count in followers.items():
                evidence[key] = evidence.get(key, 0.0) + count * each
        self._evidence = evidence
        self._ranked = sorted(evidence, key=evidence.__getitem__, reverse=True)
        self._ranked.remove(START)

    def propose(self, prefix: str, limit: int) -> list[str]:
        near = [key for key in self._ranked if key.startswith(prefix)] if prefix else self._ranked
        if self._is_long and (prefix, limit) not in self._far:  # later letters ask for it again
            self._far[prefix, limit] = self.index.commonest(prefix, limit)
        return near[:limit] + self._far.get((prefix, limit), [])

    def probabilities(self, keys: Sequence[str]) -> Floats:
        near, far = self._evidence.get, self._far_evidence if self._is_long else None
        return np.array([(near(key, 0.0) + (far(key) if far else 0)) / self.weight for key in keys])

    def spelling(self, key: str) -> str | None:
        """How the document last spelt ``key``; within a sentence, if it has it there."""
        places = self._places(key)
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
            places = self._places(key)
            if any(self._keys[i - 1] != START and self._tokens[i] != key for i in places):
                return True
        return self.index.spelling(key, or_opening=False) not in (None, key)

    def _words(self, caret: int) -> tuple[dict[str, float], float]:
        """The evidence for each word from its uses in the text, and the total weight.

        There are two terms. The word's share of all the uses raises the rare words. Unigram
        rescaling also raises the common words that this writer uses more than most people do.
        """
        keys, vocabulary, size = self._keys, self._base.vocabulary, len(self._keys)
        counts, recent = dict(Counter(keys)), dict[str, float]()
        bonuses = _bonuses(fitted.RECENCY_BONUS, fitted.JUST_USED)
        for side, first in (keys[caret::-1], 0), (keys[caret + 1 :], 1):
            for key, bonus in zip(side, bonuses[first:], strict=False):
                recent[key] = recent.get(key, 0.0) + bonus
        earlier = counts.copy()
        for key in keys[max(0, caret + 1 - LAST_TOKENS) : caret + LAST_TOKENS]:
            earlier[key] -= 1
        words = list(map(vocabulary.id, counts))
        ids = np.array([word or 0 for word in words])
        here, anywhere = self._base.of(ids).tolist(), vocabulary.unigram.take(ids).tolist()
        each = fitted.CACHE_WORDS / (size + fitted.CACHE_WORDS_HALF_AT)
        weight, evidence = each * size, {}
        for key, word, likely, usual in zip(counts, words, here, anywhere, strict=True):
            share = (counts[key] + recent.get(key, 0.0)) * each
            if word is None:
                evidence[key] = share * NEW_WORD_FIT
            else:
                rescaled = fitted.CACHE_RESCALING * likely * earlier[key] / (usual * size + 1)
                evidence[key] = share * _fit(likely / usual) + rescaled
                weight += rescaled
        return evidence, weight

    def _places(self, key: str) -> list[int]:
        """Where the tokens with this key are."""
        places = [-1]
        for _ in range(self._keys.count(key)):
            places.append(self._keys.index(key, places[-1] + 1))
        return places[1:]

    def _phrases(self, history: History) -> Iterator[tuple[Counter[str], float]]:
        """What followed the context's last word, last two words and so on; and their weights."""
        keys, vocabulary = self._keys, self._base.vocabulary
        if not self._is_long and history.keys[-1] not in keys[:-1]:
            return
        last = vocabulary.id(history.keys[-1])
        rarity = 1e-3 / max(1e-6, 0 if last is None else vocabulary.unigram.item(last))
        places = [i + 1 for i in self._places(history.keys[-1]) if i + 1 < len(keys)]
        for length, word in enumerate(reversed(history.keys[-len(HALF_WEIGHT_AT) :]), 1):
            places = [i for i in places if i >= length and keys[i - length] == word]
            followers = Counter([keys[i] for i in places])
            if self._is_long:
                far = self.index.followers(history.keys[-length:])
                followers.update(dict(far.most_common(FAR_PROPOSALS)))
            if not followers:
                return
            weight = _weight(length, followers.total())
            yield followers, weight * rarity**fitted.RARITY_POWER if length == 1 else weight

    def _far_evidence(self, key: str) -> float:
        """What a word gains by its uses in the whole of a long document."""
        if not (share := FAR_WEIGHT * self.index.count(key) / self.index.size):
            return 0.0
        if (word := self._base.vocabulary.id(key)) is None:
            return share * NEW_WORD_FIT
        return share * _fit(self._base.probability(word) / self._base.vocabulary.unigram.item(word))


def _fit(lift: float) -> float:
    """How well a word fits the context, which makes it ``lift`` times as likely as usual."""
    fit: float = (lift if lift < fitted.BEST_FIT else fitted.BEST_FIT) ** fitted.FIT_POWER
    return fit


def _weight(length: int, tokens: int) -> float:
    after = (fitted.CACHE_AFTER_ONE, fitted.CACHE_AFTER_TWO, fitted.CACHE_AFTER_THREE)
    return after[length - 1] * tokens / (tokens + HALF_WEIGHT_AT[length - 1])


@lru_cache(maxsize=1)
def _bonuses(bonus: float, just_used: float) -> list[float]:
    """How much more than 1 a use of a word counts for, by its distance from the caret in tokens."""
    fading = (bonus * math.exp(-distance / RECENCY_TOKENS) for distance in range(LAST_TOKENS, 200))
    return [*[just_used - 1] * LAST_TOKENS, *fading]
