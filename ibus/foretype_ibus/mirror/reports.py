"""Compares a program's reports of its text, which come late, with what we have put there."""

from collections import deque
from enum import Enum, auto
from typing import NamedTuple

import regex

from foretype.session.spacing import line_of

LONGEST_LAG = 200  # characters by which a report may be late
ENOUGH = 20  # characters that identify a place in a line of which only a part is known

# What programs show in place of a password. Some leave its last character readable for a moment.
_HIDDEN = regex.compile(r"[*·•∗∙●◦○⚫⬤]+\S?")


class Report(NamedTuple):
    """The text on each side of a program's cursor or selection."""

    before: str
    after: str = ""
    selected: str = ""

    @property
    def looks_hidden(self) -> bool:
        """Whether this may be a password's bullets."""
        return bool(_HIDDEN.fullmatch(self.before + self.selected + self.after))

    @property
    def is_password(self) -> bool:
        """Whether it surely is. A single bullet may begin a list, and asterisks may be Markdown."""
        text = self.before + self.selected + self.after
        return self.looks_hidden and text[0] != "*" and text[0] == text[1:2]


class Match(Enum):
    """How a report compares with the text that we expect the program to have."""

    EXACT = auto()
    LATE = auto()  # It shows the text as it was some keys ago.
    FOREIGN = auto()  # It shows a change that we did not make.


class Line(NamedTuple):
    """The cursor's line, up to the cursor, as a report should show it."""

    text: str
    whole: bool  # whether its beginning is known
    typed: bool = False  # whether it ends with a typed letter, so that a report of it is an echo

    def fits(self, report: Report) -> bool:
        """Whether the report shows this line."""
        line = line_of(report.before)
        if report.selected:
            return False
        if not self.whole:
            return bool(self.text) and line.endswith(self.text)
        short, long = sorted((line, self.text), key=len)
        return short == long or (len(short) >= ENOUGH and long.endswith(short))


_UNKNOWN = Line("", whole=False)  # No report fits it.


class ExpectedReports:
    """The lines that a program has yet to report, oldest first."""

    def __init__(self) -> None:
        self.exact = False  # whether the last report showed the newest line
        self.echoed = False  # whether a typed letter was reported, so this is no password prompt
        self._shows_spaces: bool | None = None  # None until a line has ended with a space
        self._awaited: deque[Line] = deque(maxlen=LONGEST_LAG)
        self._reported: Line | None = None

    @property
    def hides_spaces(self) -> bool:
        """Whether the program seems to leave a final space out of its reports, as Writer does."""
        return self._shows_spaces is False

    def expect(self, line: Line) -> None:
        """Note a line that the program will have, if only for a moment."""
        self._awaited.append(line)
        self.exact = False

    def skip_to_newest(self) -> None:
        """Await only the newest line, so that no earlier one is mistaken for a later."""
        while len(self._awaited) > 1:
            self._awaited.popleft()

    def forget_echo(self) -> None:
        """Require a new echo, as the cursor may now be in another field or at a password prompt."""
        self._awaited = deque((old._replace(typed=False) for old in self._awaited), LONGEST_LAG)
        self.echoed = False

    def restart(self, report: Report | None) -> None:
        """Go on from text that we did not write. No report is exact again before an echo."""
        self.forget_echo()
        self._reported = Line(line_of(report.before), whole=True) if report else None
        self.expect(_UNKNOWN)

    def check(self, report: Report) -> Match:
        """Take in a report. If it fits several awaited lines, it counts as the oldest of them."""
        found = next((i for i, line in enumerate(self._awaited) if line.fits(report)), None)
        if found is not None:
            for _ in range(found + 1):
                self._reported = self._awaited.popleft()
                self.echoed |= self._reported.typed
                if self._reported.text.endswith(" "):
                    self._shows_spaces = self._shows_spaces or self._reported.fits(report)
        elif self._reported is None and _UNKNOWN in self._awaited and self._awaited[-1].text:
            self._reported = Line(line_of(report.before), whole=True)  # where the typing began
        elif not (self._reported and self._reported.fits(report)):
            self.exact = False
            return Match.FOREIGN
        self.exact = not self._awaited
        return Match.EXACT if self.exact else Match.LATE
