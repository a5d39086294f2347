"""The words that the user can list, add, forget and delete."""

from enum import StrEnum
from typing import NamedTuple

import regex

from foretype.errors import ForetypeError
from foretype.text.tokens import LONGEST_WORD, Tokeniser, is_word, plain

MAX_REPLACEMENT = 10_000  # characters
MAX_ENTRIES = 250_000  # added words, forgotten words and rules, for one language

_TOKENISER = Tokeniser()
_CONTROL = regex.compile(r"[^\P{Cc}\n\t]|\p{Cs}")


class Status(StrEnum):
    """Why the profile holds a word."""

    LEARNED = "learned"
    ADDED = "added"
    FORGOTTEN = "forgotten"
    RULE = "rule"


class Entry(NamedTuple):
    """One line of the user's word list."""

    status: Status
    word: str
    uses: float = 0  # faded with age
    replacement: str = ""  # a rule's

    def check(self) -> None:
        """Refuse an entry that could never take effect."""
        if len(self.word) > LONGEST_WORD:
            raise ForetypeError(f"A word can have at most {LONGEST_WORD} characters.")
        # A chip can hold two words, such as "thank you", and be forgotten like any other.
        parts = self.word.split(" ") if self.status is Status.FORGOTTEN else [self.word]
        if not all(is_word(part) and _TOKENISER.forms(part) == (plain(part),) for part in parts):
            raise ForetypeError("Give one word, with no spaces, digits or symbols.")
        if self.status is Status.RULE:
            if not self.replacement.strip() or self.replacement == self.word:
                raise ForetypeError("A rule needs other text to put in the word's place.")
            if len(self.replacement) > MAX_REPLACEMENT:
                raise ForetypeError(f"A rule's text can have {MAX_REPLACEMENT:,} characters.")
            if _CONTROL.search(self.replacement):
                raise ForetypeError("A rule's text cannot hold control characters.")
