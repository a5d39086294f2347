"""A cache model: the words and phrases that a document has had are likely to come again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from foretype import fitted
from foretype.model import ModelDistribution
from foretype.predict.document_index import DocumentIndex
from foretype.spelling.channel import Floats
from foretype.text.history import History
from foretype.text.tokens import START

# The weights of the followers of 1, 2 and 3 words are reached by degrees: with n tokens to go by,
# each is its full weight times n / (n + HALF_WEIGHT_AT).
HALF_WEIGHT_AT = (1.5, 0.7, 0.7)
JUST_USED_TOKENS = 2
RECENCY_TOKENS = 25.0  # over so many, the bonus for a recent use falls by a factor of e
NEW_WORD_FIT = 0.5  # in place of P(word | context) / P(word), for a word that the model lacks
FAR_WEIGHT = 0.054  # of the words of the whole of a longer document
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
        self._far: dict[tuple[str, int], list[str]] = {}

        evidence, self.weight = self._words(len(history.tokens))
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
            if (prefix, limit) not in self._far:  # each later letter asks for the first two again
                self._far[prefix, limit] = self.index.commonest(prefix, limit)
            yield from self._far[prefix, limit]

    def probabilities(self, keys: Sequence[str]) -> Floats:
        evidence: Floats = np.array([self._evidence.get(key, 0.0) for key in keys])
        if self._is_long:
            *_, fit = self._by_model(keys)
            evidence += fit * list(map(self.index.count, keys)) * (FAR_WEIGHT / self.index.size)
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

    def _words(self, caret: int) -> tuple[dict[str, float], float]:
        """What each word gains by its uses, and the weight of them all.

        A share of the uses brings up the rare words. Unigram rescaling also favours the common
        ones that this writer uses more than most do.
        """
        size, numbers = len(self._keys), dict[str, int]()
        words = np.array([numbers.setdefault(key, len(numbers)) for key in self._keys])
        distances = abs(np.arange(-caret, size - caret))
        nearness = _nearness(fitted.RECENCY_BONUS, fitted.JUST_USED).take(distances, mode="clip")
        here, anywhere, fit = self._by_model(numbers)
        each = fitted.CACHE_WORDS / (size + fitted.CACHE_WORDS_HALF_AT)
        shares = np.bincount(words, nearness) * fit * each
        excess = np.bincount(words, distances >= JUST_USED_TOKENS) / (anywhere * size + 1)
        rescaled = excess * here * fitted.CACHE_RESCALING
        evidence = dict(zip(numbers, (shares + rescaled).tolist(), strict=True))
        return evidence, each * size + sum(rescaled.tolist())

    def _phrases(self, history: History) -> Iterator[tuple[Counter[str], float]]:
        """What followed the context's last word, last two words and so on; and their weights."""
        keys, vocabulary = self._keys, self._base.vocabulary
        last = vocabulary.id(history.keys[-1])
        rarity = 1e-3 / max(1e-6, 0 if last is None else vocabulary.unigram.item(last))
        places: Sequence[int] = range(len(keys))
        for length, word in enumerate(reversed(history.keys[-len(HALF_WEIGHT_AT) :]), 1):
            places = [i for i in places if i >= length and keys[i - length] == word]
            if not (places or self._is_long):
                return
            followers = Counter([keys[i] for i in places])
            if self._is_long:
                far = self.index.followers(history.keys[-length:])
                followers.update(dict(far.most_common(FAR_PROPOSALS)))
            if not followers:
                return
            weight = _weight(length, followers.total())
            yield followers, weight * rarity**fitted.RARITY_POWER if length == 1 else weight

    def _by_model(self, keys: Iterable[str]) -> tuple[Floats, Floats, Floats]:
        """Each word's probability here and anywhere, and how well it therefore fits here."""
        vocabulary = self._base.vocabulary
        listed = [-1 if word is None else word for word in map(vocabulary.id, keys)]
        ids = np.array(listed, np.intp)
        here, anywhere = self._base.of(ids), vocabulary.unigram.take(ids)
        fit = np.minimum(here / anywhere, fitted.BEST_FIT) ** fitted.FIT_POWER
        if -1 in listed:
            here[ids < 0], fit[ids < 0] = 0.0, NEW_WORD_FIT
        return here, anywhere, fit


def _weight(length: int, tokens: int) -> float:
    after = (fitted.CACHE_AFTER_ONE, fitted.CACHE_AFTER_TWO, fitted.CACHE_AFTER_THREE)
    return after[length - 1] * tokens / (tokens + HALF_WEIGHT_AT[length - 1])


@lru_cache(maxsize=1)
def _nearness(bonus: float, just_used: float) -> Floats:
    """What a use of a word counts for, by its distance from the caret in tokens."""
    nearness = 1 + bonus * np.exp(-np.arange(200) / RECENCY_TOKENS)
    nearness[:JUST_USED_TOKENS] = just_used
    return nearness
