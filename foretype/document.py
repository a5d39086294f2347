"""A document's own words and phrases, as a source of predictions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray

from foretype.context import Context
from foretype.model import ModelForecast
from foretype.tokens import START, Tokeniser

PHRASE_CHARACTERS = 200_000  # of a longer document, the rest gives its words but no phrases
STEP_CHARACTERS = 600  # read in about a millisecond
LONGEST_HISTORY = 3

# The weight of the words, and of the followers of 1, 2 and 3 words, where the model's is 1. Each
# is reached by degrees: with n tokens to go by, it is WEIGHT * n / (n + HALF_WEIGHT_AT).
# Tuned by coordinate search for the savings on the capstone samples.
WEIGHTS = (0.15, 0.1, 0.3, 0.3)
HALF_WEIGHT_AT = (60.0, 1.0, 1.0, 1.0)
FIT_POWER = 0.5  # how far a word's fit to the context, by the model, scales its share
NEW_WORD_FIT = 0.5
FAR_SHARE = 0.3  # of the words' weight that goes to the whole document, where it was read


class Document:
    """What is known of one document beyond the text around the caret."""

    def __init__(self) -> None:
        self.refused: set[str] = set()  # keys that are never corrected or doubted here
        self.revision = 0
        self.size = 0  # tokens
        self._paragraphs = Counter[str]()
        self._phrased = Counter[str]()  # the paragraphs whose phrases are counted
        self._phrased_characters = 0
        self._words: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by initial
        self._followers: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        self._spellings: dict[str, str] = {}

    def read(self, paragraphs: Iterable[str], tokeniser: Tokeniser) -> Iterator[None]:
        """Bring the index up to date, a short step at a time. It is safe to abandon."""
        present = Counter[str]()
        for paragraph in paragraphs:
            for piece in _pieces(paragraph):
                present[piece] += 1
                if present[piece] > self._paragraphs[piece]:
                    self._count(piece, tokeniser, 1)
                yield
        for piece, count in list(self._paragraphs.items()):
            for _ in range(count - present[piece]):
                self._count(piece, tokeniser, -1)
            yield

    def words(self, initial: str) -> Counter[str]:
        """The counts of the keys that start with this letter."""
        return self._words.get(initial) or Counter()

    def followers(self, history: tuple[str, ...]) -> Counter[str]:
        return self._followers.get(history) or Counter()

    def spelling(self, key: str) -> str | None:
        return self._spellings.get(key)

    def _count(self, piece: str, tokeniser: Tokeniser, change: int) -> None:
        tokens = [START, *tokeniser.spellings(piece)]
        keys = [token.lower() for token in tokens]
        has_room = self._phrased_characters < PHRASE_CHARACTERS
        with_phrases = has_room if change > 0 else self._phrased[piece] > 0
        for index, key in enumerate(keys[1:], 1):
            _adjust(self._words[key[0]], key, change)
            if key not in self._words[key[0]]:
                self._spellings.pop(key, None)
            elif change > 0 and (keys[index - 1] != START or key not in self._spellings):
                self._spellings[key] = tokens[index]
            for length in range(1, min(index, 2) + 1) if with_phrases else ():
                history = tuple(keys[index - length : index])
                _adjust(self._followers[history], key, change)
                if not self._followers[history]:
                    del self._followers[history]
        _adjust(self._paragraphs, piece, change)
        if with_phrases:
            _adjust(self._phrased, piece, change)
            self._phrased_characters += change * len(piece)
        self.size += change * (len(keys) - 1)
        self.revision += 1


class DocumentForecast:
    """A cache model: what the document has had is likely to come again."""

    origin = "document"

    def __init__(
        self, tokens: list[str], context: Context, document: Document, base: ModelForecast
    ) -> None:
        """``tokens`` are those near the caret, as spelt."""
        self._tokens, self._document, self._base = tokens, document, base
        self._keys = keys = list(map(str.lower, tokens))
        self._words = Counter(keys)
        self._phrases: list[tuple[Counter[str], float]] = []  # followers, and the weight of one

        is_far = document.size > 2 * len(keys)
        self.weight = _weight(0, max(len(keys), document.size))
        self._far_weight = self.weight * FAR_SHARE / document.size if is_far else 0.0
        self._near_weight = self.weight * (1 - FAR_SHARE * is_far) / max(1, len(keys))
        places: Sequence[int] = range(len(keys))
        for length, word in enumerate(context.keys[: -LONGEST_HISTORY - 1 : -1], 1):
            places = [i for i in places if i >= length and keys[i - length] == word]
            followers = Counter(keys[i] for i in places)
            if is_far:
                followers.update(document.followers(context.keys[-length:]))
            if not followers:
                break
            weight = _weight(length, followers.total())
            self._phrases.append((followers, weight / followers.total()))
            self.weight += weight

    def propose(self, prefix: str, limit: int) -> Iterator[str]:
        far = [self._document.words(prefix[0])] if prefix and self._far_weight else []
        for counts in (self._words, *far, *(followers for followers, _ in self._phrases)):
            keys = [key for key in counts if key.startswith(prefix) and key[0].isalpha()]
            yield from (
                keys
                if len(keys) <= 2 * limit
                else nlargest(2 * limit, keys, key=counts.__getitem__)
            )

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        return np.array([self._evidence(key) for key in keys]) / (self.weight or 1)

    def count(self, key: str) -> int:
        """How often the document has ``key``."""
        return max(self._words[key], self._document.words(key[0])[key])

    def spelling(self, key: str) -> str | None:
        """How the document last spelt ``key``; within a sentence, if it has it there."""
        if key not in self._words:
            return self._document.spelling(key)
        places = [i for i, other in enumerate(self._keys) if other == key]
        inner = [i for i in places if i and self._keys[i - 1] != START]
        if inner or self._base.vocabulary.id(key) is None:
            return self._tokens[(inner or places)[-1]]
        return None

    def _evidence(self, key: str) -> float:
        evidence = self._words.get(key, 0) * self._near_weight
        if self._far_weight:
            evidence += self._document.words(key[0]).get(key, 0) * self._far_weight
        if evidence:
            vocabulary = self._base.vocabulary
            if (word := vocabulary.id(key)) is None:
                evidence *= NEW_WORD_FIT
            else:
                fit = self._base.dense.item(word) / vocabulary.unigram.item(word)
                evidence *= min(fit, 30) ** FIT_POWER
        for followers, weight in self._phrases:
            evidence += followers.get(key, 0) * weight
        return evidence


def _weight(history: int, tokens: int) -> float:
    return WEIGHTS[history] * tokens / (tokens + HALF_WEIGHT_AT[history])


def _adjust(counts: Counter[str], key: str, change: int) -> None:
    counts[key] += change
    if counts[key] <= 0:
        del counts[key]


def _pieces(paragraph: str) -> Iterator[str]:
    """``paragraph``, cut at spaces into steps."""
    start = 0
    while start < len(paragraph):
        end = paragraph.find(" ", start + STEP_CHARACTERS, start + 2 * STEP_CHARACTERS)
        end = end if end > 0 else start + 2 * STEP_CHARACTERS
        yield paragraph[start:end]
        start = end
