"""Finds what is shaped like a key, a seed phrase or an address, so that it is never learned.

The shapes hold in every language, since people write foreign addresses. They err on the side of
hiding: a word wrongly hidden costs a few keys, and a secret wrongly learned shows up on a chip.
Typos such as "don;t" have these shapes too, so only learning asks for them.
"""

from functools import cache

import regex

from foretype.base.spans import Span

_NAME = r"\p{Lu}[\p{L}'’-]{0,30}"
_HOUSE = r"\d{1,6}\p{L}?"
_STREETS = (
    rf"{_HOUSE},?\ (?:(?!(?:the|a|of|on)\ )[\w'’.-]{{1,30}}\ ){{1,3}}"
    r"(?i:street|st|road|rd|avenue|ave|boulevard|blvd|lane|ln|crescent|terrace|highway|parkway)\b",
    # Streets have too many endings to list, so any name of several words after a number counts.
    rf"{_HOUSE},?(?:\ {_NAME}){{2,4}}\b",
    rf"(?:{_NAME}\ )?[\p{{L}}-]{{0,30}}"
    rf"(?i:stra(?:ß|ss)e|str\.|weg|gasse|allee|platz|katu|kuja|\Btie)(?<=\p{{Lu}}\S+)\ {_HOUSE}\b",
    rf"(?i:ул\.|улиц[аеу]|проспект|пер\.|переулок|rue|calle)\ "
    rf"(?:[\w'’.-]{{1,30}},?\ ){{1,3}}{_HOUSE}",
    # With no number, a street is an address only where a town follows it.
    rf"(?:(?:{_NAME}\ ){{1,2}}{_NAME},\ )?(?:{_NAME}\ ){{1,3}}"
    r"(?:Street|Road|Avenue|Boulevard|Lane|Crescent|Terrace)(?=,\ \p{Lu}\p{Ll})",
)
_TOWN = rf"{_NAME}(?:\ {_NAME}){{0,2}}"
_POSTCODE = r"(?:[A-Z]{2}\ \d{5}|[A-Z]{1,2}\d[A-Z\d]?\ \d[A-Z][A-Z\d])\b"
_ADDRESS = rf"""
    \b (?: (?:{"|".join(_STREETS)}) (?:\.?,\ (?:\d{{4,6}}\ )?{_TOWN}){{0,3}}
         | {_TOWN},?\ {_POSTCODE}
         | (?<=^|\n|,\ ) \d{{5}}\ {_TOWN} )
"""

# A run without white space that prose would not have, apart from the punctuation that ends it.
_ODD_RUN = r"""
    (?<!\S)
    (?= \S*? \p{L} )
    (?= \S*? (?: [\d@\#$%^&=+\\|~`<>{}]                 # a digit or a symbol beside letters
               | \p{L} [_*!?:;(\[]{1,3} \p{L}           # a mark between letters
               | \p{L}{3} \. \p{L} | \. \p{L}{3} (?<!\.\.\p{L}{3})   # a file or a host, not "e.g."
               | \p{Ll} \p{Lu} \p{L}{0,30}? \p{Ll} \p{Lu}    # more humps than "McDonald" has
               | (?: / [^\s/]{1,60} ){2}                # a path
               | (?: - \p{L}{3,30} ){3} (?<!-the-\p{L}+)     # a passphrase
             ) )
    \S+? (?= [.,;:!?)"”]{0,4} (?!\S) )
"""

# A wallet's seed phrase is 12 or 24 words of three to eight letters, none of them one of these.
_SEED_WORD = r"""
    (?! (?i: the|and|for|with|was|are|not|but|from|his|her|had|has|were|our|your|its|how
           | she|him|their|them|these|those|than|some|which|would|could|should|been|being ) \b )
    [A-Za-z][a-z]{2,7} (?! [\w'’] )
"""
_SEED_PHRASE = rf"""
    (?<!\w) (?: (?: \d\d? [.):\-\ \t]{{1,4}} {_SEED_WORD} [\s,;|]{{0,40}} ){{6,}}   # numbered
              | {_SEED_WORD} (?: [\s,]{{1,4}} (?=[a-z]) {_SEED_WORD} ){{11,}} )
"""

# Too long, too loud or too hard to say. Only asked of a word that the model does not know.
_RANDOM_LETTERS = regex.compile(r".{20}|\p{Lu}{9}|(?i:[b-df-hj-np-tv-xz]{6})|\p{Ll}\p{Lu}{2}\p{Ll}")


def shaped_spans(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """Where the keys, seed phrases and addresses are in a range of a text. They may overlap."""
    return [Span(*m.span()) for shape in _shapes() for m in shape.finditer(text, start, end)]


def looks_random(word: str) -> bool:
    """Whether an unknown word is more like a key than like a name or a new term."""
    return _RANDOM_LETTERS.search(word) is not None


@cache
def _shapes() -> list[regex.Pattern[str]]:
    """Compile the patterns when something is first learned, so that the start does not wait."""
    return [regex.compile(shape, regex.VERBOSE) for shape in (_ADDRESS, _ODD_RUN, _SEED_PHRASE)]
