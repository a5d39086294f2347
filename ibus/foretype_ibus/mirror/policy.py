"""What Foretype may do in another program's field. ``programs.py`` gives each program a policy."""

from enum import Enum, auto
from typing import NamedTuple

import regex

from foretype.session.text_field import TabAccepts

LONGEST_DELETION = 60  # characters

# Characters that are one position to every toolkit, and that Backspace deletes one at a time.
_PLAIN_END = regex.compile(r"(?r)[^\n\p{M}\p{Cf}\U00010000-\U0010FFFF]*\Z")
_ASCII_END = regex.compile(r"(?r)[ -~]*\Z")


class Editing(Enum):
    """How the program's text may be changed."""

    APPEND = auto()  # Nothing is deleted, so only chips that add letters are shown.
    REPLACE = auto()  # A chip may replace a word, but nothing is corrected unasked.
    CORRECT = auto()  # Space also corrects typos.
    HOLD = auto()  # A word waits as the preedit, where it can be corrected without a deletion.


class Delivery(Enum):
    """What can happen to keys and edits on their way to the program."""

    ORDERED = auto()  # A declined key arrives after the edits that were made for it.
    UNORDERED = auto()  # It may arrive before them.
    SWAPS_KEYS = auto()  # Unordered, and two declined keys may also change places.
    REPLAYS_KEY = auto()  # Unordered, and a commit of one character also presses the key itself.
    LOSSY = auto()  # Ordered, but a commit may be dropped, and a deletion may count bytes.


class Proof(Enum):
    """What must show that a field is for prose before it gets chips."""

    ECHO = auto()  # The program has reported a typed letter, which a password prompt never does.
    PURPOSE = auto()  # The program has had the time to say that the field is for something else.
    FIRST_WORD = auto()  # As PURPOSE, and a word and a space have been typed.


class Policy(NamedTuple):
    """What is safe in one kind of program."""

    editing: Editing = Editing.APPEND
    delivery: Delivery = Delivery.UNORDERED
    proof: Proof = Proof.ECHO
    tab_accepts: TabAccepts = TabAccepts.NEVER

    @property
    def deletes(self) -> bool:
        """Whether the program deletes text as it is told to."""
        return self.editing in (Editing.REPLACE, Editing.CORRECT)

    @property
    def keeps_order(self) -> bool:
        """Whether a key may be declined together with an edit that must come before it."""
        return self.delivery in (Delivery.ORDERED, Delivery.LOSSY)

    def without_corrections(self) -> "Policy":
        """The same policy, except that it changes nothing unasked."""
        return self._replace(editing=Editing.REPLACE if self.deletes else Editing.APPEND)

    def deletable(self, text: str) -> int:
        """How many characters at the end of ``text`` the program can be trusted to delete."""
        pattern = _ASCII_END if self.delivery is Delivery.LOSSY else _PLAIN_END
        end = pattern.search(text[-LONGEST_DELETION:])
        return len(end[0]) if end and self.deletes else 0


def ends_plainly(text: str) -> bool:
    """Whether Backspace would delete exactly one code point of this text, in any program."""
    end = _PLAIN_END.search(text[-1:])
    return bool(end and end[0])
