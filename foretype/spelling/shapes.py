"""What the shape of a word shows, with no list to consult: its case, and letters drawn out."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice, product

import regex

_RUN = re.compile(r"(.)\1{2,}")
_HELD_LETTER = re.compile(r"(.)\1{3}|([aeiouy])\2\2|(.)\3\3$")
_MOST_FORMS = 16
_OPEN_QUOTE = regex.compile(r"(?r)(?<![\p{L}\d.,!?])['‘]\p{L}(?:[^\n'‘’]|\b['’]\b){0,400}\Z")
_QUOTE_REACH = 500  # characters


class Case(Enum):
    """How a word's capitals came about."""

    LOWER = auto()
    OPENING = auto()  # a capital that only opens a sentence
    CAPITAL = auto()  # a capital that the typist chose
    UPPER = auto()
    MIXED = auto()  # "McDonald", "iOS"


def case_of(word: str, opens_sentence: bool = False) -> Case:
    """The case of ``word``. In a script without capitals it is always LOWER."""
    if word == word.lower():
        return Case.LOWER
    if word[1:] == word[1:].lower():
        return Case.OPENING if opens_sentence else Case.CAPITAL
    return Case.UPPER if word.isupper() else Case.MIXED


def without_shift_slip(word: str) -> str | None:
    """The word meant, if Shift was held too long ("THe") or Caps Lock was on ("tHE")."""
    if len(word) < 3 or not word[:2].isalpha():
        return None
    is_held = word[:2].isupper() and word[2:].islower() and word[2].isalpha()
    is_inverted = word[0].islower() and word[1:].isupper()
    return word[0].upper() + word[1:].lower() if is_held or is_inverted else None


def is_in_quotation(text: str, position: int) -> bool:
    """Whether a single quotation mark is open at a position, so an apostrophe would close it."""
    return _OPEN_QUOTE.search(text, max(0, position - _QUOTE_REACH), position) is not None


def undrawn(key: str) -> Iterator[str]:
    """The words that ``key`` may draw out for effect: "way" and "waay" for "waaay".

    One more of a doubled consonant within a word, as in "reallly", is a slip and gives none.
    """
    pieces = _RUN.split(key)  # the text between the runs, and the letter of each run
    if len(pieces) == 1:
        return
    counts = (1, 2) if _HELD_LETTER.search(key) else (1,)
    choices = [[piece] for piece in pieces]
    choices[1::2] = [[letter * count for count in counts] for letter in pieces[1::2]]
    yield from map("".join, islice(product(*choices), _MOST_FORMS))
