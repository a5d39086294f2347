"""Words that are made by joining others, which no dictionary can list: "l'ibis", "Wintermantel".

A joined word is a *head* and a last word. The head is an elided word, or the first part of a
compound. A language whose file names neither has no such words.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from foretype.model import Model
from foretype.model.schema import Trait
from foretype.spelling.listings import Source, listing

SHORTEST_PART = 4  # letters of a compound's part; but a common noun may have one less
COMMON_NOUN = 2e-6  # a frequency


class Join(NamedTuple):
    """A string, cut behind its head."""

    head: str
    rest: str
    first_word: int | None  # the id of the word that a compound starts with; None for an elision


class Joins:
    """Finds where a string may be joined."""

    def __init__(self, model: Model) -> None:
        self._language, self._vocabulary = model.language, model.vocabulary
        self.is_compound = lru_cache(maxsize=1024)(self._is_compound)

    def cuts(self, key: str) -> Iterator[Join]:
        """Each way in which ``key`` is a head and at least one more letter."""
        elided, rest = self._language.split_elision(key)
        if elided:
            yield Join(elided, rest, None)
        if not self._language.compound_links:
            return
        for cut in range(SHORTEST_PART - 1, len(key)):
            for stem in self._stems(key[:cut]):
                if (word := self._vocabulary.id(stem)) is not None and self._may_be_part(word):
                    yield Join(key[:cut], key[cut:], word)
                    break

    def origins(self, key: str) -> Iterator[str]:
        """The strings that ``key`` is made from, if it has a free affix: "casa" for "casita"."""
        language = self._language
        stems = [key.removeprefix(each) for each in language.free_prefixes if key.startswith(each)]
        for ending, replaced in language.derivations:
            if key.endswith(ending):
                stems.append(key.removesuffix(ending) + replaced)
        return (stem for stem in stems if len(stem) >= SHORTEST_PART)

    def spelling(self, key: str) -> str:
        """How a word that the model lacks is written: "d'Ibiza"; a capital if it ends in a noun."""
        for join in self.cuts(key):
            if (word := self._vocabulary.id(join.rest)) is None:
                continue
            if join.first_word is None:
                return join.head + self._vocabulary.spelling(word)
            if self._may_be_part(word) and self._vocabulary.has(word, Trait.CAPITALS):
                return key.capitalize()
        return key

    def _is_compound(self, key: str) -> bool:
        """Whether ``key`` is two or more words of the dictionary, joined as the language allows."""
        rests = (join.rest for join in self.cuts(key) if join.first_word is not None)
        return any(self._may_end(rest) or self.is_compound(rest) for rest in rests)

    def _stems(self, head: str) -> Iterator[str]:
        """The words that ``head`` may stand for: "arbeit" for "arbeits", "schule" for "schul"."""
        yield from (head.removesuffix(link) for link in self._language.compound_links)
        if len(head) >= SHORTEST_PART:
            yield from (head + ending for ending in self._language.compound_drops)

    def _may_be_part(self, word: int) -> bool:
        vocabulary, key = self._vocabulary, self._vocabulary.keys[word]
        if not vocabulary.has(word, Trait.IN_DICTIONARY) or key in self._language.stop_words:
            return False
        is_noun = vocabulary.has(word, Trait.CAPITALS)
        is_common_noun = is_noun and vocabulary.unigram.item(word) >= COMMON_NOUN
        return len(key) >= SHORTEST_PART - is_common_noun

    def _may_end(self, key: str) -> bool:
        if (word := self._vocabulary.id(key)) is not None and self._may_be_part(word):
            return True
        return (
            len(key) > SHORTEST_PART and Source.CAPITALISED in listing(self._language, key).sources
        )
