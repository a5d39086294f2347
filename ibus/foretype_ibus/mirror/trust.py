"""Whether another program's field is for prose, and not for a password, an address or a number."""

from collections.abc import Callable

import regex

from foretype.session.spacing import line_of
from foretype_ibus.mirror.policy import Policy
from foretype_ibus.mirror.reports import Expectations

ANNOUNCEMENT = 2.0  # seconds that a busy browser may take to say that a field is for a password
_TAIL = 100  # characters before the caret that are judged

# The last word is an e-mail or web address or a number, or the line has nothing but numbers.
_ADDRESS_OR_NUMBER = regex.compile(
    r"(?r)(?:(?:@|\w[.:][\w/])\S*|(?<!\S)[^\s\p{L}]*\d[^\s\p{L}]*|\A\P{L}*\d\P{L}*)\Z"
)
_WORD_AND_SPACE = regex.compile(r"(?r)(?<!\S)\p{P}*[\p{L}\p{M}'’]+\p{P}* \Z")


class Trust:
    """Goes by what the program announces, what it echoes, and what is typed."""

    def __init__(self, policy: Policy, reports: Expectations, clock: Callable[[], float]) -> None:
        self.looks_hidden = False  # the last report was like a password's bullets
        self._policy, self._reports, self._clock = policy, reports, clock
        self._announced_at = clock()  # by when the program will have said what field this is
        self._is_prose = policy.marks_fields

    @property
    def is_no_secret(self) -> bool:
        """Whether the field is known to be no password prompt."""
        announced = not self._policy.needs_echo and self._clock() >= self._announced_at
        return not self.looks_hidden and (self._reports.echoed or announced)

    def allows_chips(self, before: str) -> bool:
        """Whether there may be chips and fixes behind this text."""
        line = line_of(before[-_TAIL:])
        return self.is_no_secret and self._is_prose and not _ADDRESS_OR_NUMBER.search(line)

    def typed(self, before: str) -> None:
        """A word with a space behind it shows that the field is for no address or number."""
        self._is_prose = self._is_prose or bool(_WORD_AND_SPACE.search(before[-_TAIL:]))

    def await_announcement(self) -> None:
        """The caret may have gone to another field, of which the program has not yet told."""
        self._announced_at = self._clock() + ANNOUNCEMENT
        self._reports.distrust()
