"""P(word | context) from a model file."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foretype.model import schema
from foretype.model.blocklist import LanguageWithBlocklist
from foretype.model.contexts import ContextCache
from foretype.model.file import Followers, ModelFile
from foretype.model.schema import Trait
from foretype.model.vocabulary import Vocabulary
from foretype.text.language import language_for
from foretype.text.tokens import START, is_word

STUPID_BACKOFF = 0.4
_ABSENT = "<absent>"  # stands for a mark or tag that the model lacks; no prefix has it

# The say of the context's pattern, chosen by top-1 and savings on the capstone samples.
PATTERN_SHARE = 0.22
UNKNOWN_PATTERN_SHARE = 0.6  # where the last word has no followers of its own
SKIP_SHARE = 0.1  # and there, of what follows the words before it, as if it were not there


class Model:
    """An n-gram model. Its vocabulary is held in memory; contexts are looked up as needed."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.file = ModelFile(self.path)
        try:
            self.info = self.file.info()
            self.language = language_for(self.info["language"])
            if digests := self.info.get("blocked"):
                self.language = LanguageWithBlocklist(self.language.code, digests)
            self.vocabulary = Vocabulary(self.file)
        except BaseException:
            self.file.close()
            raise
        self.is_interpolated = self.info["options"]["smoothing"] != "stupid-backoff"
        self._longest = self.info["options"]["order"] - 1
        self._contexts = ContextCache(self.file, len(self.vocabulary.keys))

    def next_word(self, words: Sequence[str]) -> "ModelDistribution":
        """What follows ``words``: keys, or spellings, whose shape gives an unknown word's class."""
        words = words[-self._longest :] if self._longest else ()
        keys, outline = self._keys(words)
        prefixes = _suffixes(keys)
        outlines = [f"{schema.PATTERN} {p}" for p in _suffixes(outline[-schema.PATTERN_WORDS :])]
        fetched = self._contexts.fetch(prefixes + outlines)
        exact, patterns = fetched[: len(prefixes)], fetched[len(prefixes) :]
        extras = [(patterns, PATTERN_SHARE if self.is_interpolated else 0.0)]
        if keys and is_word(words[-1]) and not (is_word(keys[-1]) and exact[0]):
            skipping = self._contexts.fetch(_suffixes(keys[:-1]))
            extras = [(patterns, UNKNOWN_PATTERN_SHARE), (skipping, SKIP_SHARE)]
        chains = [(_levels(chain), share) for chain, share in extras if share and any(chain)]
        chains.append((_levels(exact), 1 - sum(share for _, share in chains)))
        return ModelDistribution(self, chains)

    def close(self) -> None:
        self.file.close()

    def _keys(self, words: Sequence[str]) -> tuple[list[str], list[str]]:
        """How ``words`` are written in an n-gram's prefix, and in a pattern's."""
        vocabulary, word_class = self.vocabulary, self.language.word_class
        keys = [word.lower() for word in words]
        outline = keys.copy()
        for index, key in enumerate(keys):
            if (word := vocabulary.id(key)) is None:
                keys[index] = outline[index] = word_class(words[index]) if is_word(key) else _ABSENT
            elif not vocabulary.has(word, Trait.IN_PATTERNS):
                is_name = vocabulary.has(word, Trait.CAPITALS)
                outline[index] = word_class(vocabulary.spelling(word) if is_name else key)
        return keys, outline


class ModelDistribution:
    """A model's probabilities after one context. It is a ``Distribution``."""

    origin = "model"
    weight = 1.0

    def __init__(self, model: Model, chains: list[tuple[list[Followers], float]]) -> None:
        """Mixes back-off chains by their shares. Each runs from its shortest context up."""
        self.vocabulary = model.vocabulary
        self._is_interpolated = model.is_interpolated
        self._exact = chains[-1][0]
        self._levels: list[tuple[Followers, float]] = []
        self._backoff = 0.0
        for levels, scale in reversed(chains):
            for level in reversed(levels):  # scaled by the back-off weights of the longer ones
                self._levels.insert(0, (level, scale))
                scale *= max(1 - level.total, 1e-6) if model.is_interpolated else STUPID_BACKOFF
            self._backoff += scale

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

    def propose_names(self, prefix: str, limit: int) -> list[str]:
        """Like ``propose``, of the words that are usually written with a capital."""
        start, end = self.vocabulary.span(prefix)
        scores = self.dense[start:end] * (self.vocabulary.traits[start:end] & Trait.CAPITALS)
        return [self.vocabulary.keys[start + i] for i in top(scores, limit)]

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        score = self.dense.item
        return np.array([0.0 if w is None else score(w) for w in map(self.vocabulary.id, keys)])

    def evidence(self, word: int) -> tuple[int, int, bool]:
        """The longest n-gram that ends in ``word``: its order, count and use of the variant."""
        sought = np.int32(word)
        for level in reversed(self._exact):
            index = level.ids.searchsorted(sought)
            if index < len(level.ids) and level.ids.item(index) == word:
                return level.order, level.counts.item(index), level.variant_bits.item(index) & 1 > 0
        return 1, self.vocabulary.counts.item(word), False

    def _scores(self, start: int, end: int) -> NDArray[np.float32]:
        scores = self.vocabulary.base[start:end] * self._backoff
        bounds = np.array((start, end), np.int32)
        for level, scale in self._levels:
            first, last = level.ids.searchsorted(bounds).tolist()
            if first < last:
                ids = level.ids[first:last] - start if start else level.ids[first:last]
                if not self._is_interpolated:
                    # Replaced, but for a trace that gives ties to the commoner word.
                    scores[ids] = self.vocabulary.base[start:end][ids] * scale * 1e-3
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


def _levels(chain: list[Followers | None]) -> list[Followers]:
    return [level for level in chain if level]


def _suffixes(keys: Sequence[str]) -> list[str]:
    """The prefixes that end with the last of ``keys``, shortest first, back to a START."""
    prefixes: list[str] = []
    for key in reversed(keys):
        prefixes.append(f"{key} {prefixes[-1]}" if prefixes else key)
        if key == START:
            break
    return prefixes
