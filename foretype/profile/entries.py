"""The words that the user can list, add, forget and delete."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import regex

from foretype.base.errors import ForetypeError
from foretype.text.tokens import APOSTROPHES, HYPHENS, LONGEST_WORD, Tokeniser, is_word, plain

MAX_REPLACEMENT = 10_000  # characters
MAX_ENTRIES = 250_000  # added words, forgotten words and rules, for one language

_TOKENISER = Tokeniser()
# Letters and digits, with at least one letter: "addr1", "e-mail", "2day".
_RULE_NAME = regex.compile(
    rf"(?=.*\p{{L}})[\p{{L}}\p{{N}}](?:[{HYPHENS}{APOSTROPHES}]?[\p{{L}}\p{{M}}\p{{N}}])*"
)
# A name stands on its own, and is not the end of an address, a path or a tag.
_NAME_AT_END = regex.compile(rf"(?r)(?<![\w@#$/\\=&%]|\w[.:{APOSTROPHES}]){_RULE_NAME.pattern}")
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
        if self.status is not Status.RULE:
            # A chip can hold two words, such as "thank you", and be forgotten like any other.
            parts = self.word.split(" ") if self.status is Status.FORGOTTEN else [self.word]
            if not all(
                is_word(part) and _TOKENISER.forms(part) == (plain(part),) for part in parts
            ):
                raise ForetypeError("Give one word, with no spaces, digits or symbols.")
        else:
            if not _RULE_NAME.fullmatch(plain(self.word)):
                raise ForetypeError("Give the rule a name of letters and digits, such as addr1.")
            if not self.replacement.strip() or self.replacement == self.word:
                raise ForetypeError("A rule needs other text to put in the word's place.")
            if len(self.replacement) > MAX_REPLACEMENT:
                raise ForetypeError(f"A rule's text can have {MAX_REPLACEMENT:,} characters.")
            if _CONTROL.search(self.replacement):
                raise ForetypeError("A rule's text cannot hold control characters.")


def rule_names(text: str) -> Iterator[str]:
    """What may name a rule at the end of ``text``: "my-addr1", and then "addr1"."""
    if match := _NAME_AT_END.match(text[-2 * LONGEST_WORD :]):
        yield match[0]
        for hyphen in regex.finditer(f"[{HYPHENS}]", match[0]):
            yield match[0][hyphen.end() :]
