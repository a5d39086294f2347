"""A blocklist of the user's own: words and phrases that a model is to leave out."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np

from foretype.model.blocklist import digest
from foretype.text.tokens import key_of
from foretype_builder.stages.arrays import NONE, Ints, Mask


class Blocklist:
    """A listed word counts as unknown. N-grams that hold a listed phrase are pruned."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        listed = {tuple(key_of(entry).split()) for entry in entries}
        self.words = {keys[0] for keys in listed if len(keys) == 1}
        self._phrases = [keys for keys in listed if len(keys) > 1]

    def has_word(self, key: str) -> bool:
        """Whether ``key``, or a whole part of a compound or possessive, is listed."""
        parts = key.replace("'", "-").split("-")
        return key.removesuffix("'s") in self.words or not self.words.isdisjoint([key, *parts])

    def digests(self) -> list[str]:
        return sorted(map(digest, self.words))

    def phrase_ids(self, keys: list[str]) -> list[list[int]]:
        """The phrases that can be made of ``keys``, which are sorted, as their words' ids."""
        numbered = ([bisect_left(keys, key) for key in phrase] for phrase in self._phrases)
        return [
            ids
            for ids, phrase in zip(numbered, self._phrases, strict=True)
            if all(keys[i : i + 1] == [key] for i, key in zip(ids, phrase, strict=True))
        ]


def holds_phrase(histories: Ints, last_words: Ints, phrases: list[list[int]]) -> Mask:
    """Which n-grams hold any of ``phrases``. A history is in reading order, and then NONE."""
    grams = np.pad(histories, ((0, 0), (0, 1)), constant_values=NONE)
    grams[np.arange(len(grams)), (histories != NONE).sum(axis=1)] = last_words
    found = np.zeros(len(grams), bool)
    may_start = np.isin(grams, [phrase[0] for phrase in phrases])
    rows, columns = np.nonzero(may_start)
    firsts = grams[rows, columns]
    for phrase in phrases:
        at = np.flatnonzero((firsts == phrase[0]) & (columns + len(phrase) <= grams.shape[1]))
        following = grams[rows[at, None], columns[at, None] + np.arange(len(phrase))]
        found[rows[at][(following == phrase).all(axis=1)]] = True
    return found
