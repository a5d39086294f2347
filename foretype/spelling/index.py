"""Finds, in a few array operations, the words that a string is worth comparing with.

A word's *bag* has a bit for each letter that it holds, and another for each that it holds twice.
The bits in which two bags differ are a cheap estimate of edit distance. The same is done for how
words sound, which finds "knowledge" from "nolij".
"""

from collections.abc import Iterable
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from foretype.model import Model
from foretype.model.schema import Trait
from foretype.spelling.alphabet import Alphabet, Letters
from foretype.spelling.letter_model import letter_costs
from foretype.text.language import Language

UNLISTED_TARGETS = 30_000  # how many words that no dictionary has can be corrected to
UNFINISHED_TARGETS = 20_000  # how many words are searched for a slip in their beginning
SHORTEST_UNFINISHED = 4
BAG_WIDTH, SOUND_WIDTH = 20, 12

# Rough costs, in half nats, chosen for recall on the misspelling lists.
LETTER_COST, INITIAL_COST, EDIT_COST = 3, 2, 2  # and 1 for each bit of the sound
SHORTLIST, FINALISTS, SOUND_FINALISTS, UNFINISHED_FINALISTS = 140, 40, 8, 8
DUBIOUS_FREQUENCY, DUBIOUS_COST = 5e-7, 20
MARGIN = 16  # words that are so much worse than the best are not shortlisted

_BITS = np.uint64(1) << (np.arange(256, dtype=np.uint64) % 32)
_BITS[0] = 0
_HASH_MULTIPLIER = 2654435761  # Knuth's multiplicative hash; the top five of 32 bits are taken


def index_arrays(
    keys: list[str], traits: NDArray[Any], counts: NDArray[Any], language: Language
) -> dict[str, NDArray[Any]]:
    """The spelling index, as the arrays of a model file. Its words are in order of length."""
    is_word = traits & Trait.WORD > 0
    is_target = traits & Trait.IN_DICTIONARY > 0
    others = np.flatnonzero(is_word & ~is_target)
    is_target[others[np.argsort(-counts[others], kind="stable")[:UNLISTED_TARGETS]]] = True
    lengths = np.fromiter(map(len, keys), np.uint8, len(keys))
    ids = np.flatnonzero(is_target)
    ids = ids[lengths[ids].argsort(kind="stable")]
    words = [keys[word] for word in ids.tolist()]
    alphabet = Alphabet.of(words)
    letters = alphabet.encode(words, BAG_WIDTH)
    sounds = np.array([_marked(language.sound(word)) for word in words], f"U{SOUND_WIDTH}")
    codes = sounds.view(np.uint32).reshape(-1, SOUND_WIDTH).T
    return {
        "alphabet": alphabet.code_points,
        "letter_costs": letter_costs(alphabet, words),
        "index_ids": ids.astype("<u4"),
        "index_lengths": lengths[ids],
        "index_initials": letters[:, 0],
        "index_letters": _bag(map(_BITS.take, letters.T)).astype("<u8"),
        "index_sounds": _sound_bag(codes).astype("<u4"),
    }


class WordIndex:
    """The spelling index of a model."""

    def __init__(self, model: Model, alphabet: Alphabet) -> None:
        self._keys = model.vocabulary.keys
        self._language = model.language
        self._alphabet = alphabet
        self._ids, lengths, self._initials, self._letters, self._sounds = (
            model.file.array(f"index_{name}")
            for name in ("ids", "lengths", "initials", "letters", "sounds")
        )
        self._starts = lengths.searchsorted(np.arange(256)).tolist()  # by length
        self._rarity = (-np.log(model.vocabulary.unigram[self._ids])).astype(np.uint8)
        # Each rare word that no dictionary has would need a search of its own before it is shown.
        vocabulary = model.vocabulary
        is_dubious = ~vocabulary.in_dictionary & (vocabulary.unigram < DUBIOUS_FREQUENCY)
        if vocabulary.in_dictionary.any():
            self._rarity[is_dubious[self._ids]] += DUBIOUS_COST
        self._beginnings = cache(self._make_beginnings)

    def near(self, typed: str) -> list[int]:
        """The ids of words that ``typed`` may be a slip of, or a slip of the beginning of."""
        letters = self._alphabet.numbers(typed[:BAG_WIDTH])
        bag = np.uint64(_bag(map(_BITS.item, letters)))
        spread = 1 + len(typed) // 4
        first = self._starts[max(1, len(typed) - 1 - spread)]
        part = slice(first, self._starts[len(typed) + 3 + spread])
        sound = np.uint32(_sound_bag(map(ord, _marked(self._language.sound(typed)))))
        rough = np.bitwise_count(self._letters[part] ^ bag) * np.uint8(LETTER_COST)
        unlike_sounds = np.bitwise_count(self._sounds[part] ^ sound)
        rough += unlike_sounds
        rough += _where(self._initials[part] != letters[0], INITIAL_COST)
        rough += self._rarity[part]
        found = self._closest(typed, self._ids[part], rough, FINALISTS)
        alike = first + (unlike_sounds == 0).nonzero()[0]
        found += self._ids[
            alike[self._rarity[alike].argsort(stable=True)[:SOUND_FINALISTS]]
        ].tolist()
        if SHORTEST_UNFINISHED <= len(typed) < BAG_WIDTH:
            found += self._unfinished(typed, bag, letters[0])
        return list(dict.fromkeys(found))

    def _unfinished(self, typed: str, bag: np.uint64, initial: int) -> list[int]:
        """The ids of common words whose beginning ``typed`` may be a slip of."""
        ids, rarity, letters = self._commonest
        bags = self._beginnings(len(typed))
        longer = slice(len(ids) - len(bags), None)
        rough = np.bitwise_count(bags ^ bag) * np.uint8(2 * LETTER_COST)
        rough += _where(letters[0, longer] != initial, INITIAL_COST)
        rough += rarity[longer]
        return self._closest(typed, ids[longer], rough, UNFINISHED_FINALISTS, len(typed))

    def _make_beginnings(self, length: int) -> NDArray[np.uint64]:
        """The bag of the first ``length`` letters of each common word that has more."""
        letters = self._commonest[2]
        return np.asarray(_bag(_BITS[letters[:length, letters[length] > 0]]))

    def _closest(
        self,
        typed: str,
        ids: NDArray[np.uint32],
        rough: NDArray[np.uint8],
        limit: int,
        length: int | None = None,
    ) -> list[int]:
        """The best by rough cost and edit distance to the words' first ``length`` letters."""
        if not len(ids):
            return []
        near = (rough <= min(int(rough.min()) + MARGIN, 255)).nonzero()[0]
        scores = np.negative(rough.take(near), dtype=np.float32)
        shortlist = _best(scores, SHORTLIST * limit // FINALISTS)
        ids = ids.take(near[shortlist])
        words = self._keys.take(ids)
        words = [word[:length] for word in words] if length else words
        edits = process.cdist([typed], words, scorer=OSA.distance, dtype=np.float32)[0]
        if length:
            edits[edits == 0] = np.inf  # a completion, not a slip
        closest: list[int] = ids[_best(scores[shortlist] - EDIT_COST * edits, limit)].tolist()
        return closest

    @cached_property
    def _commonest(self) -> tuple[NDArray[np.uint32], NDArray[np.uint8], Letters]:
        """The ids, rarity and letters [place, word] of the commonest words, shortest first."""
        places = np.sort(self._rarity.argsort(kind="stable")[:UNFINISHED_TARGETS])
        words = self._keys.take(self._ids[places])
        letters = self._alphabet.encode(words, BAG_WIDTH).T.copy()
        return self._ids[places], self._rarity[places], letters


def _best(scores: NDArray[np.floating], limit: int) -> NDArray[np.intp] | slice:
    """The places of the highest scores, in no order."""
    return scores.argpartition(-limit)[-limit:] if len(scores) > limit else slice(None)


def _where(conditions: NDArray[np.bool_], cost: int) -> NDArray[np.uint8]:
    """``cost`` where the condition holds, and 0 elsewhere."""
    return conditions.view(np.uint8) * np.uint8(cost)  # without the view, NumPy would convert them


def _bag(bits: Iterable[Any]) -> Any:
    """The bag of one word's bits, or of many words' as arrays [place, word]."""
    once = twice = 0
    for bit in bits:
        twice |= once & bit
        once = once | bit
    return twice << 32 | once


def _sound_bag(codes: Iterable[Any]) -> Any:
    """A bit for each pair of neighbouring sounds, so that their order counts."""
    bag = 0
    for first, second in pairwise(codes):
        bit = (first * 31 + second) * _HASH_MULTIPLIER >> 27 & 31
        bag |= (second > 0) << bit  # a code of 0 only pads a short word
    return bag


def _marked(sound: str) -> str:
    """``sound`` between marks, so that its first and last sounds make pairs too."""
    return f"^{sound}$"[:SOUND_WIDTH]
