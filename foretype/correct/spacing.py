"""Finds the punctuation that lacks a space after it: "late.Then", "apples,pears".

Addresses, file names and code look much the same, so both sides must be ordinary words.
"""

import regex

from foretype.spelling.lexicon import Lexicon, Verdict
from foretype.text.tokens import key_of

LEAST_OPENING = 3e-5  # the share of sentences that a word opens, if it counts after a full stop
USUAL_OPENING = 5e-3  # the same, if both words have capitals as in code: "The", "It", "She"
LEAST_REPLY = 5e-4  # the share that a word opens, if it may be a sentence by itself: "Thanks"

_WORD = r"\p{L}\p{Ll}*+(?:['’]\p{Ll}++)?"
# A run of non-spaces that holds nothing but words with one mark between each two.
_RUN = regex.compile(
    rf"""(?<![^\s"“‘(]) (?P<word>{_WORD}) (?:(?P<mark>[.,;!?]) (?P<word>{_WORD}))++
    (?= [.,;:!?"”’)]*+ (?!\S) )""",
    regex.VERBOSE,
)


def unspaced_marks(text: str, lexicon: Lexicon) -> list[int]:
    """The position of each mark in ``text`` that should have a space after it."""
    positions: list[int] = []
    for run in _RUN.finditer(text) if " " in text else ():
        words = run.captures("word")
        joints = zip(words, run.captures("mark"), words[1:], strict=False)
        if all(_lacks_space(*joint, lexicon) for joint in joints):
            positions += run.starts("mark")
    return positions


def _lacks_space(first: str, mark: str, second: str, lexicon: Lexicon) -> bool:
    if len(first) == 1 or lexicon.without_stray_key(first + mark + second):  # "a,b"; "don;t"
        return False
    if len(second) == 1 and key_of(second) not in lexicon.language.stop_words:  # "Ph.D"
        return False
    if mark != ".":
        return True
    if second.islower() or key_of(first) in lexicon.language.abbreviations:
        return False
    if lexicon.opening_share(key_of(second)) < LEAST_OPENING:
        return False
    if _is_like_member(first, second, lexicon):
        return False
    if lexicon.lacks_capital(first):  # it is part of an address, as in "anna.Green"
        return False
    return lexicon.general_verdict(first) in (Verdict.RIGHT, Verdict.MISSPELT)


def _is_like_member(first: str, second: str, lexicon: Lexicon) -> bool:
    """Whether the words name a class and its member: "System.Out", but not "London.Then"."""
    return (
        lexicon.has_needless_capital(first)
        and lexicon.opening_share(key_of(first)) < LEAST_REPLY
        and lexicon.opening_share(key_of(second)) < USUAL_OPENING
    )
