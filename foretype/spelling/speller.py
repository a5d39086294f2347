"""What is known of a typed word on its own: whether it is real, and what it may be a slip of."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from foretype.model import Model
from foretype.model.schema import Trait
from foretype.spelling.alphabet import Alphabet
from foretype.spelling.edits import EditCosts
from foretype.spelling.index import SHORTEST_UNFINISHED, WordIndex
from foretype.spelling.novelty import spelling_cost
from foretype.tokens import LONGEST_WORD, is_word, key_of

# P(typed | meant) = exp(-SLIP_COST - EDIT_SCALE * edit costs + SAME_SOUND if they sound alike).
# These were tuned by coordinate search for the spelling measures in docs/accuracy.md.
SLIP_COST = 2.5
EDIT_SCALE = 1.0
SAME_SOUND = 1.0
UNFINISHED_COST = 3.0  # more, for a slip in a word that is also not finished

LEAST_NOVELTY = 0.005  # P(the next word is one that the model lacks), whatever the corpus says
NO_DICTIONARY_NOVELTY = 30  # there, most new words are new forms of known ones, and look like slips
TYPO_SHARE = 1.0  # how much more often than the channel predicts a corpus may repeat a typo


@dataclass(frozen=True, slots=True)
class Slips:
    """Words that a string may be a slip of."""

    keys: list[str]
    ids: NDArray[np.intp]
    whole: NDArray[np.floating]  # P(typed | word)
    partial: NDArray[np.floating]  # P(typed | word, which is not finished yet)


class Speller:
    """Judges words against a model's vocabulary, whatever their context."""

    def __init__(self, model: Model) -> None:
        self.language = model.language
        self._model = model
        self._vocabulary = model.vocabulary
        self.slips = lru_cache(maxsize=4096)(self._slips)
        self._is_slip = lru_cache(maxsize=1 << 14)(self._judge)

    @cached_property
    def has_dictionary(self) -> bool:
        return bool(self._vocabulary.vouched.any())

    def is_valid(self, word: str) -> bool:
        """Whether a dictionary vouches for ``word``. It does not for "hav" by having "HAV"."""
        key = key_of(word)
        if key in self.language.informal or self.language.is_blocked(key):
            return True
        number = self._vocabulary.id(key)
        if number is None:
            return key.endswith("'s") and len(key) > 4 and self.is_valid(word[:-2])
        has = self._vocabulary.has
        if has(number, Trait.VOUCHED):
            return has(number, Trait.LOWER) or has(number, Trait.COMMON) or not word.islower()
        return key.endswith("'s") and self.is_valid(word[:-2])

    def is_known(self, key: str) -> bool:
        """Whether ``key`` is valid, or is in the corpus and not as a typo."""
        in_corpus = self._vocabulary.id(key) is not None
        return self.is_valid(key) or (in_corpus and not self.is_slip(key))

    def is_slip(self, word: str) -> bool:
        """Whether ``word`` is more likely a slip than a name or a new word."""
        return not self.is_valid(word) and self._is_slip(key_of(word), word[:1].isupper())

    def novelty(self, key: str) -> float:
        """P(key), as a word that the model lacks."""
        rate = max(LEAST_NOVELTY, self._model.info["novelty"])
        rate *= 1 if self.has_dictionary else NO_DICTIONARY_NOVELTY
        return float(rate * math.exp(-spelling_cost(self._alphabet, self._letter_costs, key)))

    def likelihoods(self, typed: str, keys: Sequence[str]) -> NDArray[np.floating]:
        """P(typed | key) for each key (row 0), and given that it is not finished (row 1)."""
        costs = self._edits.costs(typed, keys) * EDIT_SCALE + SLIP_COST
        sound = self.language.sound(typed)
        costs[0] -= SAME_SOUND * np.array([self.language.sound(key) == sound for key in keys])
        costs[1] += UNFINISHED_COST if len(typed) >= SHORTEST_UNFINISHED else np.inf
        return np.exp(-costs)

    def warm_up(self) -> None:
        """Load now what the first correction would otherwise wait for."""
        self.slips("warm")

    def _slips(self, typed: str) -> Slips:
        own = self._vocabulary.id(typed)
        is_searched = is_word(typed) and 1 < len(typed) <= LONGEST_WORD
        ids = [word for word in self._index.near(typed) if word != own] if is_searched else []
        keys = [self._vocabulary.keys[word] for word in ids]
        whole, partial = self.likelihoods(typed, keys) if keys else np.zeros((2, 0))
        return Slips(keys, np.array(ids, np.intp), whole, partial)

    def _judge(self, key: str, is_capitalised: bool) -> bool:
        vocabulary, slips = self._vocabulary, self.slips(key)
        as_slip = vocabulary.unigram[slips.ids] * slips.whole
        if self.has_dictionary:
            as_slip = as_slip * vocabulary.vouched[slips.ids]
        number = vocabulary.id(key)
        is_name = is_capitalised if number is None else vocabulary.has(number, Trait.CAPITALS)
        if is_name:  # "Im" is a slip, but "Marlow" is not one of "marrow"
            as_slip = as_slip * [1 if k.replace("'", "") == key else 0.01 for k in slips.keys]
        as_word = self.novelty(key)
        if number is not None:
            as_word += vocabulary.unigram.item(number) / TYPO_SHARE
        return bool(as_slip.sum() > as_word)

    @cached_property
    def _alphabet(self) -> Alphabet:
        return Alphabet(self._model.file.array("alphabet"))

    @cached_property
    def _letter_costs(self) -> NDArray[np.uint8]:
        return self._model.file.array("letter_costs")

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex(self._model, self._alphabet)

    @cached_property
    def _edits(self) -> EditCosts:
        return EditCosts(self._alphabet, self.language)
