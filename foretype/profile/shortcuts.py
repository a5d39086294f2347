"""Finds the user's rules, and their added words that hold digits or symbols, at the cursor.

The tokeniser would cut ";ty", "B12" or an e-mail address into pieces. So these are matched
against the characters as they were typed, and take no part in the n-grams.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from foretype.profile.entries import LONGEST_NAME, Entry, Status, is_plain_word
from foretype.profile.user_counts import span_of
from foretype.spelling.lexicon import Lexicon
from foretype.text.language import match_case
from foretype.text.tokens import APOSTROPHES, key_of, plain

FIRST_CHARACTERS = 2  # of a name must be typed before it is offered

# A name stands on its own, and is not the end of a word, an address, a path or a tag. But one that
# starts with a semicolon or a comma may touch a word, as typing that mark removes a chip's space.
_NAME_START = regex.compile(rf"(?:(?<![\w@#$/\\=&%]|\w[.:{APOSTROPHES}])|(?=[;,]))(?=\S+\Z)")
# Nor is a name part of a longer sign, as "->" is of "-->" and "<->", or ".." of "...".
_INSIDE_SIGN = regex.compile(r"(?<=[-<>+~|^])[-<>+~|^=]|(?<=([.!?*_]))\1")


class Match(NamedTuple):
    """``text`` would replace what was typed from the position ``start`` on."""

    start: int
    text: str
    is_likely: bool = True  # False if what was typed is as likely to begin an ordinary word


class Shortcuts:
    """An index of the entries, made again whenever they change."""

    def __init__(self, entries: Iterable[Entry], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._rules: dict[str, Entry] = {}
        self._early: dict[str, Entry] = {}  # those that are offered from their first characters
        for entry in entries:
            key = key_of(entry.word)
            if entry.status is Status.RULE:
                self._rules[key] = entry
            if _is_offered_early(entry):
                self._early[key] = entry
        self._early_keys = sorted(self._early)

    def rule_at_end(self, text: str) -> Match | None:
        """The rule whose whole name ends ``text``, with the capitals that were typed."""
        for start in _name_starts(text) if self._rules else ():
            typed = text[start:]
            if (rule := self._rules.get(key_of(typed))) is None:
                continue
            if plain(typed) == rule.word:
                return Match(start, _space_before(text, start) + rule.replacement)
            if self._fires_with_capitals(rule, text[:start], typed):
                is_verbatim = "\n" in rule.replacement or "@" in rule.replacement
                cased = rule.replacement if is_verbatim else match_case(typed, rule.replacement)
                return Match(start, _space_before(text, start) + cased)
        return None

    def begun_at_end(self, text: str) -> Match | None:
        """The rule or added word whose first characters end ``text``."""
        for start in _name_starts(text) if self._early else ():
            typed = plain(text[start:])
            keys = span_of(key_of(typed), self._early_keys)
            if len(typed) < FIRST_CHARACTERS or keys.start == keys.stop:
                continue
            entry = self._early[self._early_keys[keys.start]]
            if entry.status is Status.RULE:
                if entry.word.startswith(typed) and not _space_before(text, start):
                    return Match(start, entry.replacement, not typed[1:].isalpha())
            else:
                is_like_word = typed.isalpha() and (typed.islower() or typed.istitle())
                return Match(start, entry.word, not is_like_word)
        return None

    def _fires_with_capitals(self, rule: Entry, before: str, typed: str) -> bool:
        """Whether a rule applies although its name was typed with other capitals.

        The rule "fo" catches "Fo". But "US" leaves "us" alone, and "ms" leaves "Ms Jones" alone.
        Capitals with digits are a code inside a sentence, so "b4" leaves "seat B4" alone.
        """
        language = self._lexicon.language
        if not rule.word.islower() or key_of(typed) in language.abbreviations:
            return False
        if not typed.isupper() and language.starts_sentence(before):
            return True
        is_shouting = typed.isupper() and before[-LONGEST_NAME:].isupper()
        is_like_code = typed.isupper() and any(map(str.isdigit, typed))
        if is_like_code and not language.starts_sentence(before):
            return False
        return is_shouting or not self._lexicon.is_plainly_right(typed)


def is_inside_sign(text: str, position: int) -> bool:
    """Whether ``position`` is within a sign such as "-->", where no name starts or ends."""
    return _INSIDE_SIGN.match(text, position) is not None


def _is_offered_early(entry: Entry) -> bool:
    """A plain word is among the ranked candidates, and a rule for a typo is no shortcut."""
    if entry.status is Status.RULE:
        return not (is_plain_word(entry.word) and is_plain_word(entry.replacement))
    return entry.status is Status.ADDED and not is_plain_word(entry.word)


def _name_starts(text: str) -> Iterator[int]:
    """Where a name that ends ``text`` may start: before "my-addr1", and then before "addr1"."""
    for match in _NAME_START.finditer(text, max(0, len(text) - LONGEST_NAME)):
        if not is_inside_sign(text, match.start()):
            yield match.start()


def _space_before(text: str, start: int) -> str:
    """A space if the name at ``start`` touches a word, and otherwise nothing."""
    return " " if text[:start][-1:].isalnum() else ""
