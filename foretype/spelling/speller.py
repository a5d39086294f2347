"""What is known of a typed word on its own: whether it is real, and what it may be a slip of."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from foretype.model import Model
from foretype.model.schema import Trait
from foretype.spelling.alphabet import Alphabet
from foretype.spelling.edits import EditCosts
from foretype.spelling.index import SHORTEST_UNFINISHED, WordIndex
from foretype.spelling.letter_model import spelling_cost
from foretype.text.tokens import LONGEST_WORD, is_word, key_of

# -log P(typed | meant), in nats, for a slip of the fingers or of memory. These constants and the
# next were tuned by coordinate search for the spelling measures in docs/accuracy.md.
SLIP_COST = 2.0
EDIT_SCALE = 1.1  # times the edits' own costs
FURTHER_LETTER_COST = 1.3  # for each wrong letter after the first
FIRST_LETTER_COST = 0.7
SAME_SOUND_BONUS = 0.5
# The same for a word that is spelt by ear, however far from its real letters that leads.
BY_EAR_COST = 7.5
BY_EAR_SCALE = 0.3
CONFUSION = 0.01  # a probability: "their" for "there"
UNFINISHED_COST = 3.3  # more, for a slip in a word that is also not finished

LEAST_OOV_RATE = 0.005  # P(the next word is one that the model lacks), whatever the corpus says
NEW_WORD_ODDS, NEW_NAME_ODDS = 1.0, 100.0  # correct the letter model, which takes slips for words
# How much more often than the channel predicts a corpus may repeat a typo. A short string is near
# so many words that it needs the benefit of the doubt.
TYPO_SHARE, SHORT_TYPO_SHARE, SHORT_LETTERS = 40.0, 8.0, 4
NAME_USES = 40
NO_SLIP_BELOW = 3e-11  # a string that resembles nothing is no slip, however unlike a word it is
NAME_AS_SLIP = 0.03

# With no dictionary, most new words are new forms of known ones, and look like slips of them.
NO_DICTIONARY_ODDS = 300.0
INFLECTION_COST = 6.0
INFLECTION_LETTERS = 2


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
        self.is_valid = lru_cache(maxsize=1 << 14)(self._is_valid)
        self.slips = lru_cache(maxsize=4096)(self._slips)
        self._is_slip = lru_cache(maxsize=1 << 14)(self._judge)

    @cached_property
    def has_dictionary(self) -> bool:
        return bool(self._vocabulary.in_dictionary.any())

    def _is_valid(self, word: str) -> bool:
        """Whether a dictionary vouches for ``word``. It does not for "hav" by having "HAV"."""
        key = key_of(word)
        if key in self.language.informal or self.language.is_blocked(key):
            return True
        number = self._vocabulary.id(key)
        if number is None:
            return key.endswith("'s") and len(key) > 4 and self.is_valid(word[:-2])
        has = self._vocabulary.has
        if has(number, Trait.IN_DICTIONARY):
            return has(number, Trait.LOWER) or has(number, Trait.COMMON) or not word.islower()
        return key.endswith("'s") and self.is_valid(word[:-2])

    def is_known(self, key: str) -> bool:
        """Whether ``key`` is valid, or is in the corpus and not as a typo."""
        in_corpus = self._vocabulary.id(key) is not None
        return self.is_valid(key) or (in_corpus and not self.is_slip(key))

    def is_slip(self, word: str) -> bool:
        """Whether ``word`` is more likely a slip than a name or a new word."""
        has_chosen_capitals = not (word[2:].islower() or word.isupper() or len(word) < 3)
        if has_chosen_capitals or self.is_valid(word):
            return False
        return self._is_slip(key_of(word), word[:1].isupper())

    def oov_probability(self, key: str, is_name: bool = False) -> float:
        """P(key), as a word that the model lacks."""
        rate: float = max(LEAST_OOV_RATE, self._model.info["novelty"])
        rate *= NEW_NAME_ODDS if is_name else NEW_WORD_ODDS
        rate *= 1 if self.has_dictionary else NO_DICTIONARY_ODDS
        return rate * math.exp(-spelling_cost(self._alphabet, self._letter_costs, key))

    def likelihoods(self, typed: str, keys: Sequence[str]) -> NDArray[np.floating]:
        """P(typed | key) for each key (row 0), and given that it is not finished (row 1)."""
        edits = self._edits.costs(typed, keys)
        sound = self.language.sound(typed)
        sounds_same = np.array([self.language.sound(key) == sound for key in keys])
        wrong_letters = cdist([typed], keys, scorer=OSA.distance, dtype=np.float32)[0]
        costs = SLIP_COST + EDIT_SCALE * edits
        costs[0] += FURTHER_LETTER_COST * (wrong_letters - 1) - SAME_SOUND_BONUS * sounds_same
        costs += FIRST_LETTER_COST * np.array([key[0] != typed[0] for key in keys])
        costs[1] += UNFINISHED_COST if len(typed) >= SHORTEST_UNFINISHED else np.inf
        likelihoods = np.exp(-costs)
        likelihoods[0] += sounds_same * np.exp(-BY_EAR_COST - BY_EAR_SCALE * edits[0])
        if confusions := self.language.confusions.get(typed):
            likelihoods[0] += CONFUSION * np.array([key in confusions for key in keys])
        if not self.has_dictionary and len(stem := typed[:-INFLECTION_LETTERS]) > 1:
            likelihoods[0, [key.startswith(stem) for key in keys]] *= math.exp(-INFLECTION_COST)
        return likelihoods

    def splits(self, typed: str) -> list[tuple[str, float]]:
        """Pairs of words that ``typed`` may be with the space missed, and P(typed | each)."""
        found = {}
        for cut in range(1, len(typed)):
            first, rest = typed[:cut], typed[cut:]
            if self._is_everyday(first):
                if self._is_everyday(rest):
                    found[f"{first} {rest}"] = 1e-2
                if typed[cut] in "cvbnm" and self._is_everyday(rest[1:]):
                    found[f"{first} {rest[1:]}"] = 2e-4
        return list(found.items())

    def _is_everyday(self, key: str) -> bool:
        word = self._vocabulary.id(key)
        least = 1e-6 if len(key) > 2 else 1e-4
        return (
            word is not None and self._vocabulary.unigram.item(word) > least and self.is_known(key)
        )

    def warm_up(self) -> None:
        """Load now what the first correction would otherwise wait for."""
        self.slips("warm")

    def _slips(self, typed: str) -> Slips:
        own = self._vocabulary.id(typed)
        is_searched = is_word(typed) and 1 < len(typed) <= LONGEST_WORD
        near = self._index.near(typed) if is_searched else []
        confused = map(self._vocabulary.id, self.language.confusions.get(typed, ()))
        ids = [word for word in dict.fromkeys([*near, *confused]) if word and word != own]
        keys = [self._vocabulary.keys[word] for word in ids]
        whole, partial = self.likelihoods(typed, keys) if keys else np.zeros((2, 0))
        return Slips(keys, np.array(ids, np.intp), whole, partial)

    def _judge(self, key: str, is_capitalised: bool) -> bool:
        if self._is_plainly_meant(key):
            return False
        vocabulary, slips = self._vocabulary, self.slips(key)
        as_slip = vocabulary.unigram[slips.ids] * slips.whole
        if self.has_dictionary:
            as_slip = as_slip * vocabulary.in_dictionary[slips.ids]
        number = vocabulary.id(key)
        is_name = is_capitalised if number is None else vocabulary.has(number, Trait.CAPITALS)
        if is_name:  # "Im" is a slip, but "Marlow" is not one of "marrow"
            as_slip = as_slip * [
                1 if k.replace("'", "") == key else NAME_AS_SLIP for k in slips.keys
            ]
        as_word = self.oov_probability(key) + NO_SLIP_BELOW
        if number is not None:
            share = TYPO_SHARE if len(key) > SHORT_LETTERS else SHORT_TYPO_SHARE
            as_word += vocabulary.unigram.item(number) / share
        return bool(as_slip.sum() > as_word)

    def _is_plainly_meant(self, key: str) -> bool:
        """A compound of real words, or a well-known name: neither is worth a search."""
        vocabulary, number = self._vocabulary, self._vocabulary.id(key)
        if number is None:
            return False
        if "-" in key:
            return all(map(self.is_valid, key.split("-")))
        is_name = vocabulary.has(number, Trait.CAPITALS) and vocabulary.counts[number] >= NAME_USES
        contractions = (f"{key[:-n]}'{key[-n:]}" for n in (1, 2))  # "Im", "Ive"
        return is_name and not any(map(self.language.stop_words.__contains__, contractions))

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
