"""The words that the user can list, add, forget and delete."""

from enum import StrEnum
from typing import NamedTuple

import regex

from foretype.base.errors import ForetypeError
from foretype.text.tokens import LONGEST_WORD, Tokeniser, is_word, plain

LONGEST_NAME = 100  # characters in a word or a rule's name, which may be an e-mail address
LONGEST_SENTENCE = 500  # characters in a remembered sentence or an added phrase
FEWEST_WORDS = 3  # in either, since its first two are typed
MAX_REPLACEMENT = 10_000  # characters
MAX_ENTRIES = 250_000  # added words, forgotten words and rules, for one language

_TOKENISER = Tokeniser()
# Any visible characters, but not a number or a single mark, which are typed for their own sake.
_RULE_NAME = regex.compile(r"(?![\d.,:/]+\Z|\P{L}\Z)[^\s\p{C}]+")
# Any visible characters with a letter among them, but none of the marks that part words in a list.
_ADDED_WORD = regex.compile(r"""(?=.*\p{L})[^\s\p{C},;|"“”]+""")
_CONTROL = regex.compile(r"[^\P{Cc}\n\t]|\p{Cs}")


class Status(StrEnum):
    """Why the profile holds a word or a sentence."""

    LEARNED = "learned"
    ADDED = "added"
    FORGOTTEN = "forgotten"
    RULE = "rule"
    SENTENCE = "sentence"  # remembered from the user's writing
    PHRASE = "phrase"  # added by the user

    @property
    def is_sentence(self) -> bool:
        """Whether an entry's ``word`` is a whole sentence or phrase."""
        return self in (Status.SENTENCE, Status.PHRASE)


class Entry(NamedTuple):
    """One line of the user's word list."""

    status: Status
    word: str
    uses: float = 0  # faded with age
    replacement: str = ""  # a rule's

    def check(self) -> None:
        """Refuse an entry that could never take effect."""
        if self.status.is_sentence:
            self._check_phrase()
            return
        if len(self.word) > LONGEST_NAME:
            raise ForetypeError(f"A word can have at most {LONGEST_NAME} characters.")
        if self.status is Status.RULE:
            self._check_rule()
        elif self.status is Status.LEARNED:
            if not is_plain_word(self.word):
                raise ForetypeError("Give one word, with no spaces, digits or symbols.")
        else:
            # A chip can hold two words, such as "thank you", and be forgotten like any other.
            parts = self.word.split(" ") if self.status is Status.FORGOTTEN else [self.word]
            if not all(_ADDED_WORD.fullmatch(plain(part)) for part in parts):
                raise ForetypeError("Give one word that has a letter, and no spaces or commas.")

    def _check_phrase(self) -> None:
        if self.status is Status.SENTENCE:
            raise ForetypeError("A sentence can be added only as a phrase.")
        if len(self.word.split()) < FEWEST_WORDS:
            raise ForetypeError("A phrase needs three words or more. For less, make a rule.")
        if len(self.word) > LONGEST_SENTENCE:
            raise ForetypeError(f"A phrase can have {LONGEST_SENTENCE} characters.")
        if _CONTROL.search(self.word):
            raise ForetypeError("A phrase cannot hold control characters.")

    def _check_rule(self) -> None:
        if not _RULE_NAME.fullmatch(plain(self.word)):
            raise ForetypeError(
                "Give the rule a name with no spaces, such as addr1 or ;ty. "
                "It cannot be a number or a single mark."
            )
        if not self.replacement.strip() or self.replacement == self.word:
            raise ForetypeError("A rule needs other text to put in the word's place.")
        if len(self.replacement) > MAX_REPLACEMENT:
            raise ForetypeError(f"A rule's text can have {MAX_REPLACEMENT:,} characters.")
        if _CONTROL.search(self.replacement):
            raise ForetypeError("A rule's text cannot hold control characters.")


def is_plain_word(text: str) -> bool:
    """Whether the tokeniser reads ``text`` as one word. It does not so read "B12" or "AT&T"."""
    if text.isalpha() and text.isascii():
        return len(text) <= LONGEST_WORD
    return is_word(text) and _TOKENISER.forms(text) == (plain(text),)
