"""P(word | context) from a model file."""

from collections import OrderedDict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foretype.model import schema
from foretype.model.blocklist import LanguageWithBlocklist
from foretype.model.file import ModelFile
from foretype.model.followers import ID_SHIFT, Followers, shares_in, shares_of
from foretype.model.schema import Trait
from foretype.model.vocabulary import HEAD_BASE, Vocabulary
from foretype.text.language import language_for
from foretype.text.tokens import START, is_word

Scores = NDArray[np.float32]

STUPID_BACKOFF = 0.4
_ABSENT = "<absent>"  # stands for a mark or tag that the model lacks; no prefix has it

# The pattern's share of the mixture, chosen by top-1 and savings on the capstone samples.
PATTERN_SHARE = 0.22
UNKNOWN_PATTERN_SHARE = 0.6  # where the last word has no followers of its own
SKIP_SHARE = 0.1  # in that case, the share of the context without its last word

MAX_FOLLOWERS = 2_300_000  # that the cache of contexts holds, which is about 14 MB
# The cache counts memory in followers. Each entry takes as much as 30 of them, and the arrays of a
# context that the model has take as much as 160 more.
ENTRY_WEIGHT, ARRAYS_WEIGHT = 30, 160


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
        self._forms = lru_cache(maxsize=1024)(self._forms_of)
        self._contexts = ContextCache(self.file, len(self.vocabulary.keys))

    def next_word(self, words: Sequence[str]) -> "ModelDistribution":
        """The probabilities of the word after ``words``.

        Give the words as they are spelt, since an unknown word's letter case tells its class.
        Up to three back-off chains are mixed: that of the words themselves; that of their
        *pattern*, in which uncommon words are replaced by their classes; and, after a word that
        the model knows nothing about, that of the words before it.
        """
        words = words[-self._longest :] if self._longest else ()
        keys, pattern = zip(*map(self._forms, words), strict=True) if words else ((), ())
        prefixes = _suffixes(keys)
        pattern_ends = _suffixes(pattern[-schema.PATTERN_WORDS :])
        pattern_prefixes = [f"{schema.PATTERN} {end}" for end in pattern_ends]
        fetched = self._contexts.fetch(prefixes + pattern_prefixes)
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

    def _forms_of(self, token: str) -> tuple[str, str]:
        """How ``token`` is written in an n-gram's prefix, and in a pattern's."""
        vocabulary, word_class, key = self.vocabulary, self.language.word_class, token.lower()
        if (word := vocabulary.id(key)) is None:
            tag = word_class(token) if is_word(key) else _ABSENT
            return tag, tag
        if vocabulary.has(word, Trait.IN_PATTERNS):
            return key, key
        return key, word_class(vocabulary.spelling(word))


class ContextCache:
    """The followers of the contexts that were used last.

    A common word has thousands of rows, which take milliseconds to read.
    """

    def __init__(self, file: ModelFile, words: int) -> None:
        self._file, self._words = file, words
        self._entries: OrderedDict[str, Followers | None] = OrderedDict()
        self._weight = 0

    def fetch(self, prefixes: Sequence[str]) -> list[Followers | None]:
        """The followers of each of some different prefixes, or None where the model has none."""
        entries = self._entries
        if missing := [prefix for prefix in prefixes if prefix not in entries]:
            found = self._file.followers(missing, self._words)
            for prefix in missing:
                entries[prefix] = entry = found.get(prefix)
                self._weight += _weight(entry)
        for prefix in prefixes:
            entries.move_to_end(prefix)
        fetched = [entries[prefix] for prefix in prefixes]
        while self._weight > MAX_FOLLOWERS:
            self._weight -= _weight(entries.popitem(last=False)[1])
        return fetched


class ModelDistribution:
    """A model's probabilities after one context. It is a ``Distribution``.

    Scoring every word would be most of a keystroke's work, so only those that are asked for are
    scored: one, some, or a range of ids. All three ways add the same terms in the same order.
    """

    origin = "model"
    weight = 1.0

    def __init__(self, model: Model, chains: list[tuple[list[Followers], float]]) -> None:
        """Mixes back-off chains by their shares. Each runs from its shortest context up."""
        self.vocabulary = model.vocabulary
        self._is_interpolated = model.is_interpolated
        self._exact = chains[-1][0]
        self._levels: list[Followers] = []
        self._scales: list[float] = []
        self._backoff = 0.0
        for levels, scale in reversed(chains):
            for level in reversed(levels):  # scaled by the back-off weights of the longer ones
                self._levels.insert(0, level)
                self._scales.insert(0, scale)
                scale *= max(1 - level.total, 1e-6) if model.is_interpolated else STUPID_BACKOFF
            self._backoff += scale
        self._known: dict[int, float] = {}  # the words that were scored outside a range
        self._heads: list[int] | None = None  # the contexts' likeliest words, once they are known
        self._start = self._end = 0  # the range that was scored last, and its scores
        self._range = self.vocabulary.base[:0]

    @property
    def dense(self) -> Scores:
        """P(word | context) of every word, by id."""
        return self.within(0, len(self.vocabulary.base))

    def within(self, start: int, end: int) -> Scores:
        """The probabilities of a range of ids.

        The last range is kept, since each further letter of a word asks for a part of it.
        """
        if start < self._start or end > self._end:
            self._start, self._end, self._range = start, end, self._scores(start, end)
        return self._range[start - self._start : end - self._start]

    def of(self, ids: NDArray[np.intp]) -> Scores:
        """The probabilities of the words with these ids."""
        if self._is_dense:
            return self.dense[ids]
        sought = ids
        if self._heads is None:  # the chips will want them, and one search is quicker than two
            entries = [self.vocabulary.head, *[level.head for level in self._levels]]
            sought = np.concatenate([ids, np.concatenate(entries) >> ID_SHIFT])
        words, scores = sought.tolist(), self._search(sought)
        self._known.update(zip(words, scores.tolist(), strict=True))
        if self._heads is None:
            self._heads = words[len(ids) :]
        return scores[: len(ids)]

    def probability(self, word: int) -> float:
        """The probability of the word with this id."""
        if self._start <= word < self._end:
            return self._range.item(word - self._start)
        if not self._is_interpolated:
            return self._scores(word, word + 1).item()
        if word not in self._known:
            score = self.vocabulary.base[word] * self._backoff
            for level, scale in zip(self._levels, self._scales, strict=True):
                if (place := level.place(word)) is not None:
                    score += level.share(place) * scale
            self._known[word] = float(score)
        return self._known[word]

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        ids = map(self.vocabulary.id, keys)
        known = self._known.get  # it saves a call for most words, on every keystroke
        return np.array([0.0 if w is None else known(w) or self.probability(w) for w in ids])

    def propose(self, prefix: str, limit: int) -> list[str]:
        start, end = self.vocabulary.span(prefix)
        ids = [] if prefix else self._best_of_heads(start, limit)
        ids = ids or [start + index for index in top(self.within(start, end), limit)]
        return [self.vocabulary.keys[word] for word in ids]

    def propose_names(self, prefix: str, limit: int) -> list[str]:
        """The likeliest keys with this prefix, among words that usually have a capital."""
        start, end = self.vocabulary.span(prefix)
        scores = self.within(start, end) * (self.vocabulary.traits[start:end] & Trait.CAPITALS)
        return [self.vocabulary.keys[start + i] for i in top(scores, limit)]

    def evidence(self, word: int) -> tuple[int, int, bool]:
        """The longest n-gram that ends in ``word``: its order, count and use of the variant."""
        for level in reversed(self._exact):
            if (place := level.place(word)) is not None:
                return level.order, level.count(place), level.takes_variant(place)
        return 1, self.vocabulary.counts.item(word), False

    @property
    def _is_dense(self) -> bool:
        """Whether to look words up in ``dense``: it is made already, or there is no other way."""
        return not self._is_interpolated or len(self._range) == len(self.vocabulary.base)

    def _best_of_heads(self, start: int, limit: int) -> list[int]:
        """The likeliest words from id ``start``, if the contexts' heads are sure to hold them."""
        ids = {word for word in self._heads or () if word >= start}
        best = sorted(ids, key=self._known.__getitem__)[-limit:]
        others = self._backoff * HEAD_BASE  # the most that a word outside the heads can have
        for level, scale in zip(self._levels, self._scales, strict=True):
            others += level.tail_share * scale
        return best if len(best) == limit and self._known[best[0]] > others else []

    def _search(self, ids: NDArray[np.intp]) -> Scores:
        """Score scattered words, by a binary search for them in each context."""
        scores = self.vocabulary.base.take(ids) * self._backoff
        if not self._levels:
            return scores
        terms = shares_in(self._levels, ids)
        terms *= np.array(self._scales, np.float32)[:, None]
        terms[0] += scores
        total: Scores = np.add.reduce(terms)
        return total

    def _scores(self, start: int, end: int) -> Scores:
        """Score a range of ids, from the slice of each context's entries that lies in it."""
        base = self.vocabulary.base[start:end]
        scores = base * self._backoff
        parts = [level.within(start, end) for level in self._levels]
        if not parts:
            return scores
        entries, lengths = np.concatenate(parts), list(map(len, parts))
        places = (entries >> ID_SHIFT) - start
        scales = np.array(self._scales, np.float32).repeat(lengths)
        if self._is_interpolated:
            np.add.at(scores, places, shares_of(entries) * scales)
        else:  # the longest context's score, and a trace that gives ties to the commoner word
            scores.put(places, base[places] * scales * 1e-3 + shares_of(entries) * scales)
        return scores


def top(scores: NDArray[np.floating], limit: int) -> list[int]:
    """The indexes of the ``limit`` highest scores, in no order."""
    if len(scores) <= limit:
        return list(range(len(scores)))
    near = (scores > scores.max() / 200).nonzero()[0] if len(scores) > 2000 else ()
    if len(near) >= limit:  # far fewer to select from
        chosen = np.take(near, scores[near].argpartition(-limit)[-limit:])
    else:
        chosen = scores.argpartition(-limit)[-limit:]
    indexes: list[int] = chosen.tolist()
    return indexes


def _weight(entry: Followers | None) -> int:
    return ENTRY_WEIGHT + (ARRAYS_WEIGHT + len(entry.entries) if entry else 0)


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
