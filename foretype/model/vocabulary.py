"""A model's words: their ids, spellings and what a dictionary says of them."""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from foretype.model.file import ModelFile
from foretype.model.followers import ID_SHIFT
from foretype.model.keys import Keys
from foretype.model.schema import Trait

HEAD_BASE = 0.003  # words with a greater back-off share are candidates in every context
_LAST_CHARACTER = "\U0010ffff"


class Vocabulary:
    """The words, in the order of their keys. The arrays are indexed by id."""

    def __init__(self, file: ModelFile) -> None:
        self.keys = Keys(file.array("keys").tobytes())
        self.traits: NDArray[np.uint8] = file.array("traits")
        self._traits = self.traits.tobytes()  # quicker to read one by one
        if len(self.keys) != len(self.traits):
            raise file.damaged()
        shares, self.counts = file.unigrams(len(self.keys))
        self.base: NDArray[np.float32] = shares / shares.sum()  # the last step of all back-off
        self.head = np.flatnonzero(self.base > HEAD_BASE) << ID_SHIFT  # packed as entries are
        self.id = lru_cache(maxsize=1 << 13)(self.keys.find)
        self.span = lru_cache(maxsize=1 << 10)(self._span)
        self._spellings = lru_cache(maxsize=1 << 12)(file.spellings)

    @cached_property
    def unigram(self) -> NDArray[np.float32]:
        """How common each word is. One that only the dictionary has gets its back-off share."""
        frequency = self.counts.astype(np.float32) / np.float32(self.counts.sum())
        return np.where(self.counts > 0, frequency, self.base)

    @cached_property
    def in_dictionary(self) -> NDArray[np.bool_]:
        """Whether the dictionary has each word."""
        return (self.traits & Trait.IN_DICTIONARY).astype(bool)

    def spelling(self, word: int, variant: bool = False) -> str:
        """How a word is usually written, or its second spelling if it has one."""
        if not (variant or self.has(word, Trait.CAPITALS)):
            return self.keys[word]
        usual, second = self._spellings(word)
        return (second if variant else None) or usual or self.keys[word]

    def has_variant(self, word: int) -> bool:
        return self._traits[word] & Trait.HAS_VARIANT > 0

    def has(self, word: int, trait: int) -> bool:
        return self._traits[word] & trait > 0

    def _span(self, prefix: str) -> tuple[int, int]:
        """The ids of the words that start with ``prefix``. Tags sort before "a"."""
        return self.keys.place(prefix or "a"), self.keys.place(prefix + _LAST_CHARACTER)
