"""Judges, from what a field shows and what is typed in it, whether its text is prose.

``focus.py`` has already excluded the fields that a program marks as being for something else.
"""

from collections.abc import Callable

import regex

from foretype.session.spacing import line_of
from foretype_ibus.mirror.field import Mirror
from foretype_ibus.mirror.in_flight import Caret
from foretype_ibus.mirror.policy import Delivery, Policy, Proof
from foretype_ibus.mirror.reports import ExpectedReports

ANNOUNCEMENT = 2.0  # seconds that a busy browser may take to say that a field is for a password
_TAIL = 100  # characters before the cursor that are judged

# In a one-line box, GTK 3 gives the height of the whole box as the cursor's. With the default theme
# that is about 4.5 times the width of a letter, where a line of text is 2 to 3 times as high.
_BOX_HEIGHT = 3.5
_LETTERS_MEASURED = 3  # the fewest letters whose mean width is relied on

# The last word is an e-mail or web address or a number, or the line has nothing but numbers.
_ADDRESS_OR_NUMBER = regex.compile(
    r"(?r)(?:(?:@|\w[.:][\w/])\S*|(?<!\S)[^\s\p{L}]*\d[^\s\p{L}]*|\A\P{L}*\d\P{L}*)\Z"
)
_WORD_AND_SPACE = regex.compile(r"(?r)(?<!\S)\p{P}*[\p{L}\p{M}'’]+\p{P}* \Z")
_FILE_SUFFIX = regex.compile(r"\.\w{1,5}")


class Guard:
    """Says whether chips, corrections and learning are safe at the mirror's cursor."""

    def __init__(
        self, mirror: Mirror, policy: Policy, reports: ExpectedReports, clock: Callable[[], float]
    ) -> None:
        self.looks_hidden = False  # whether the last report was like a password's bullets
        self._mirror, self._policy, self._reports, self._clock = mirror, policy, reports, clock
        self._announced_at = clock()  # by when the program will have said what field this is
        self._has_words = False  # whether a word and a space have been typed in this field
        self._caret: Caret | None = None
        self._letters = self._width = 0  # how many letters have moved the cursor, and how far

    @property
    def is_no_secret(self) -> bool:
        """Whether the field is known not to be a password prompt."""
        announced = self._policy.proof is not Proof.ECHO and self._clock() >= self._announced_at
        return not self.looks_hidden and (self._reports.echoed or announced)

    @property
    def allows_chips(self) -> bool:
        """Whether there may be chips and corrections."""
        if self._policy.proof is Proof.FIRST_WORD and not self._has_words:
            return False
        return self.is_no_secret and not _ADDRESS_OR_NUMBER.search(self._line)

    @property
    def allows_learning(self) -> bool:
        """Whether typed text may be learned. A field's only word may be a name or a password."""
        return self.is_no_secret and self._has_words

    @property
    def may_be_file_name(self) -> bool:
        """Whether the text has a file's suffix, is a path, or is in a one-line box of GTK 3."""
        if _FILE_SUFFIX.fullmatch(self._mirror.after) or self._line.startswith(("/", "~/")):
            return True
        if self._policy.delivery is not Delivery.ORDERED or self._letters < _LETTERS_MEASURED:
            return False
        letter_width = self._width / self._letters
        return self._caret is not None and self._caret.height > _BOX_HEIGHT * letter_width

    def typed(self, before: str) -> None:
        """Note the text that a key has left before the cursor."""
        self._has_words = self._has_words or bool(_WORD_AND_SPACE.search(before[-_TAIL:]))

    def locate(self, caret: Caret) -> None:
        """Note where the cursor is drawn, to measure the width of the letters."""
        last, self._caret = self._caret, caret
        if last and caret.x > last.x and caret.follows(last):
            self._letters += 1
            self._width += caret.x - last.x

    def await_announcement(self) -> None:
        """Allow nothing for a while, as the cursor may have gone to an unknown field."""
        self._announced_at = self._clock() + ANNOUNCEMENT
        self._reports.forget_echo()

    @property
    def _line(self) -> str:
        return line_of(self._mirror.before[-_TAIL:])
