"""What the language's word lists say of a word. It is evidence, and no more: they hold slips too.

A row is a key, the letters of its sources, two frequencies in tenths, and a fix. The key has no
accents, unless they are a part of the language's spelling.
"""

import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from foretype.text.language import Language


class Source(StrEnum):
    """A kind of list."""

    DICTIONARY = "d"  # the whole dictionary, where it has too many forms for a model to hold
    CAPITALISED = "c"  # the same, but it has the word with a capital
    RARE = "r"  # a large dictionary, or the names of drugs
    OBSCURE = "o"  # the largest dictionary, which has "wierd"
    TERM = "t"  # of computing: a program, a function, a library. None is a known misspelling
    GIVEN_NAME = "g"
    NAME = "n"  # a surname or a place


class Listing(NamedTuple):
    """Frequencies are on the Zipf scale, log10 of the uses in a billion words; 0 if never met."""

    sources: str = ""
    zipf: float = 0.0
    foreign_zipf: float = 0.0  # in the other language that uses it most
    fix: str = ""  # for a known misspelling: the word meant, or "?" if it may be several

    @property
    def frequency(self) -> float:
        """The word's share of all that is written."""
        return 10 ** (self.zipf - 9) if self.zipf else 0.0


@lru_cache(maxsize=256)  # a word is looked up by several of those who judge it
def listing(language: Language, key: str) -> Listing:
    """The row of ``key``, or an empty one."""
    if (cells := language.listings.get(key if language.accents else folded(key))) is None:
        return Listing()
    sources, zipf, foreign_zipf, fix = cells
    return Listing(sources, int(zipf or 0) / 10, int(foreign_zipf or 0) / 10, fix)


def folded(word: str) -> str:
    """``word`` without its accents."""
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
