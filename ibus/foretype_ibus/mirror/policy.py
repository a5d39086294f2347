"""What may be done in another program's field, by the kind of program."""

from dataclasses import dataclass
from typing import Protocol

import regex

LONGEST_DELETION = 60  # characters

# Characters that are one position to every toolkit, and that Backspace takes one at a time.
_PLAIN_END = regex.compile(r"(?r)[^\n\p{M}\p{Cf}\U00010000-\U0010FFFF]*\Z")
_ASCII_END = regex.compile(r"(?r)[ -~]*\Z")


class Program(Protocol):
    """What an input method can do to a program's text."""

    def hold(self, text: str) -> None:
        """Show text as the preedit, which the program keeps on a click or a change of focus."""

    def commit(self, text: str) -> None:
        """Insert text at the caret."""

    def delete(self, count: int) -> None:
        """Delete characters before the caret."""


@dataclass(frozen=True)
class Policy:
    """What is safe in one kind of program."""

    deletes: bool = False  # it deletes as it is told, and its reports can be relied on
    counts_bytes: bool = False  # it may take a number of characters for a number of bytes
    drops_commits: bool = False  # now and then, so each one is checked against the reports
    swaps_keys: bool = False  # those that it is slow to get back, so letters are committed instead
    keeps_order: bool = False  # a declined key does not overtake a deletion that goes with it
    corrects: bool = True  # otherwise fixes are only offered, as Backspace could not take one back
    keeps_preedit: bool = False  # on a click and a change of focus
    holds: bool = False  # words wait as the preedit, where they can be changed without deleting
    needs_echo: bool = True  # it may not announce a password field
    marks_fields: bool = True  # otherwise any field may be one for an address or a number

    def deletable(self, text: str) -> int:
        """How many characters at the end of ``text`` the program can be trusted to delete."""
        end = (_ASCII_END if self.counts_bytes else _PLAIN_END).search(text[-LONGEST_DELETION:])
        return len(end[0]) if end and self.deletes else 0


def ends_plainly(text: str) -> bool:
    """Whether Backspace would take just one code point of this text, in any program."""
    return bool((end := _PLAIN_END.search(text[-1:])) and end[0])
