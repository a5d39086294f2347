"""Finds the words that a typed string may be a slip of, and how likely each slip is."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from foretype.base import fitted
from foretype.model import Model
from foretype.model.ngrams import top
from foretype.model.schema import Trait
from foretype.spelling.alphabet import Alphabet
from foretype.spelling.channel import Differences, Floats, likelihoods
from foretype.spelling.edits import EditCosts
from foretype.spelling.forms import WordForms
from foretype.spelling.index import SHORTEST_UNFINISHED, WordIndex
from foretype.spelling.joins import Joins
from foretype.spelling.letter_model import spelling_cost
from foretype.spelling.listings import listing
from foretype.spelling.sounds import SoundIndex
from foretype.text.tokens import LONGEST_WORD, is_word

USUAL_MISSED_SPACE = 0.03  # P("alot" | "a lot"), for a pair that is often run together
REGULARISED = 0.01  # P("thinked" | "thought"), for a writer who does not know the form
MISTYPED_SPACE = 2e-4  # P(a letter above the space bar | a space)
# The least frequency of a word that is considered as half of a missed space; of a short one.
HALF_FREQUENCY, SHORT_HALF_FREQUENCY = 1e-6, 1e-4
SHORTEST_SLIP_OF_TWO = 5  # letters; "alott" may be a slip of "a lot", but "alon" is not

LEAST_OOV_RATE = 0.005  # P(the next word is one that the model lacks), whatever the corpus says
# With no dictionary, most new words are new forms of known ones, and look like slips of them.
NO_DICTIONARY_ODDS = 300.0
INFLECTION_COST = 6.0
INFLECTION_LETTERS = 2
ELIDED_SLIPS = 3

_WARMING = "understandings"  # any long word; its beginnings fill the tables for each length
_SoundAlikes = tuple[Mapping[str, int], Mapping[str, int]]  # as ``SoundIndex.near`` gives them


@dataclass(frozen=True, slots=True)
class Slips:
    """The words that a string may be a slip of. A slip is any mistake in typing or spelling."""

    ids: NDArray[np.intp]
    whole: Floats  # P(typed | word)
    partial: Floats  # P(typed | word, which is not finished yet)


_NO_SLIPS = Slips(np.zeros(0, np.intp), np.zeros(0), np.zeros(0))


class Speller:
    """Compares strings with a model's words. Whether one is wrong is for the lexicon to say."""

    def __init__(self, model: Model) -> None:
        self.language = model.language
        self._model = model
        self._vocabulary = model.vocabulary
        self.forms = WordForms(self.language)
        self.joins = Joins(model)
        self._unaccented = {letter: group[0] for group in self.language.accents for letter in group}
        self.sounds = SoundIndex(self.language)
        self._above_space_bar = (self.language.keyboard or [""])[-1][2:7]
        self._run_together = list(self.language.run_together)
        self.slips = lru_cache(maxsize=4096)(self._slips)
        self.splits = lru_cache(maxsize=256)(self._splits)

    @cached_property
    def has_dictionary(self) -> bool:
        """Whether a dictionary says which of the model's words are spelt right."""
        return bool(self._vocabulary.in_dictionary.any())

    def spelling_cost(self, key: str) -> float:
        """-log P(key | it is a new word), in nats: low for a well-formed string."""
        return spelling_cost(self._alphabet, self._letter_costs, key)

    def oov_probability(self, key: str) -> float:
        """P(key), as a word that the model lacks."""
        rate: float = max(LEAST_OOV_RATE, self._model.info["novelty"])
        if not self.has_dictionary:
            rate *= NO_DICTIONARY_ODDS
        return rate * math.exp(-self.spelling_cost(key))

    def likelihoods(self, typed: str, keys: Sequence[str]) -> Floats:
        """P(typed | key) for each key (row 0), and given that it is not finished (row 1)."""
        return self._likelihoods(typed, keys, self._differences(typed, keys, ({}, {})))

    def candidates(self, typed: str) -> tuple[NDArray[np.intp], list[str], Differences | None]:
        """The ids and keys of the words worth comparing with ``typed``, and how each differs."""
        if not (is_word(typed) and len(typed) <= LONGEST_WORD and typed.isprintable()):
            return _NO_SLIPS.ids, [], None
        near = self._index.near(typed) if len(typed) > 1 else []
        alike: _SoundAlikes = self.sounds.near(typed) if len(typed) > 2 else ({}, {})
        named = [*alike[0], *self.language.confusions.get(typed, ()), *self._irregular(typed)]
        if len(typed) >= SHORTEST_UNFINISHED:
            named += alike[1]
        if self.language.accents:
            named.append(listing(self.language, typed).fix)
        own = self._vocabulary.id(typed)
        found = dict.fromkeys([*near, *map(self._vocabulary.id, named)])
        ids = np.array([word for word in found if word and word != own], np.intp)
        keys = self._vocabulary.keys.take(ids)
        return ids, keys, self._differences(typed, keys, alike) if keys else None

    def warm_up(self) -> Iterator[object]:
        """Load what the first slips would wait for, in steps. Each length has its own table."""
        yield self._index
        yield self._edits
        for length in range(2, len(_WARMING) + 1):
            yield self.slips(_WARMING[:length])

    def _slips(self, typed: str) -> Slips:
        ids, keys, differences = self.candidates(typed)
        if differences is None:
            return _NO_SLIPS
        return Slips(ids, *self._likelihoods(typed, keys, differences))

    def _splits(self, typed: str) -> list[tuple[str, float]]:
        """Pairs of words that ``typed`` may be with the space missed, and P(typed | each)."""
        found = {}
        if len(typed) >= SHORTEST_SLIP_OF_TWO and typed.isprintable():
            near = process.extract(typed, self._run_together, scorer=OSA.distance, score_cutoff=1)
            for joined, _, _ in near:
                slip = self.likelihoods(typed, [joined]).item(0)
                found[self.language.run_together[joined]] = USUAL_MISSED_SPACE * slip
        for cut in range(1, min(len(typed), LONGEST_WORD)):
            first, rest = typed[:cut], typed[cut:]
            if self.is_everyday(first):
                if self.is_everyday(rest):
                    found[f"{first} {rest}"] = fitted.MISSED_SPACE
                if rest[0] in self._above_space_bar and self.is_everyday(rest[1:]):
                    found[f"{first} {rest[1:]}"] = MISTYPED_SPACE
        if self.language.compound_links:  # two words are rightly joined, unless one is a small word
            small = frozenset() if self.joins.is_compound(typed) else self.language.stop_words
            found = {words: p for words, p in found.items() if not small.isdisjoint(words.split())}
        if parted := self.language.run_together.get(typed):
            found[parted] = USUAL_MISSED_SPACE
        return list(found.items())

    def elided_slips(self, typed: str) -> list[tuple[str, float]]:
        """The likeliest fixes of the word behind an elision, and P(typed | each): "l'ibsi"."""
        elided, rest = self.language.split_elision(typed)
        if not elided:
            return []
        vocabulary, slips = self._vocabulary, self.slips(rest)
        priors = slips.whole * vocabulary.unigram[slips.ids] * vocabulary.in_dictionary[slips.ids]
        fixes = (
            (elided + vocabulary.keys[slips.ids.item(index)], slips.whole.item(index))
            for index in top(priors, ELIDED_SLIPS)
        )
        return [fix for fix in fixes if self.language.split_elision(fix[0])[0]]

    def is_everyday(self, key: str) -> bool:
        """Whether ``key`` is so common that a space beside it or within it may be a slip."""
        if (word := self._vocabulary.id(key)) is None:
            return False
        least = HALF_FREQUENCY if len(key) > 2 else SHORT_HALF_FREQUENCY
        trait = Trait.IN_DICTIONARY if self.has_dictionary else Trait.WORD
        return self._vocabulary.has(word, trait) and self._vocabulary.unigram.item(word) >= least

    def _differences(self, typed: str, keys: Sequence[str], alike: _SoundAlikes) -> Differences:
        edits, unfinished = self._edits.costs(typed, keys)
        sound = self.language.sound(typed)
        confusions, bare = self.language.confusions.get(typed, ()), self._unaccented.get
        initial = bare(typed[0], typed[0])
        whole, begun = alike
        return Differences(
            edits,
            unfinished if len(typed) >= SHORTEST_UNFINISHED else unfinished + np.inf,
            *np.array(
                [
                    [bare(key[0], key[0]) != initial for key in keys],
                    [other == sound for other in map(self.language.sound, keys)],
                    [key in confusions for key in keys],
                    [whole.get(key, math.inf) for key in keys],
                    [begun.get(key, math.inf) for key in keys],
                ]
            ),
        )

    def _likelihoods(self, typed: str, keys: Sequence[str], differences: Differences) -> Floats:
        both = likelihoods(differences)
        if irregular := self._irregular(typed):
            both[0, [key in irregular for key in keys]] += REGULARISED
            both[0, [key == irregular[0] for key in keys]] += 2 * REGULARISED  # the past tense
        if not self.has_dictionary and len(stem := typed[:-INFLECTION_LETTERS]) > 1:
            both[0, [key.startswith(stem) for key in keys]] *= math.exp(-INFLECTION_COST)
        return both

    def _irregular(self, typed: str) -> tuple[str, ...]:
        """The forms meant, if ``typed`` is no word but an irregular one with a regular ending."""
        word = self._vocabulary.id(typed)
        is_word_itself = word is not None and self._vocabulary.in_dictionary[word]
        return () if is_word_itself else self.forms.irregular(typed)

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
