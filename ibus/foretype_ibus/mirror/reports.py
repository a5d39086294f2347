"""Matches a program's reports of its text, which lag, against what we have put there."""

from collections import deque
from enum import Enum, auto
from typing import NamedTuple

import regex

from foretype.session.spacing import line_of

STATES = 200  # how many characters a report may lag by
ENOUGH = 20  # characters that identify a place in a line of which only a part is known

# What programs show in place of a password. Some leave its last character readable for a moment.
_HIDDEN = regex.compile(r"[*·•∗∙●◦○⚫⬤]+\S?")


class Report(NamedTuple):
    """The text on each side of a program's caret or selection."""

    before: str
    after: str = ""
    selected: str = ""

    @property
    def looks_hidden(self) -> bool:
        """Whether this may be a password's bullets."""
        return bool(_HIDDEN.fullmatch(self.before + self.selected + self.after))


class Match(Enum):
    """How a report compares with our belief."""

    EXACT = auto()
    LATE = auto()  # it shows an earlier state
    FOREIGN = auto()  # it shows something that we did not do


class State(NamedTuple):
    """The caret's line, up to the caret. It is not ``whole`` if its beginning is unknown."""

    line: str
    whole: bool
    typed: bool = False  # it ends with a character that was typed, so a report of it is an echo

    def fits(self, report: Report) -> bool:
        line = line_of(report.before)
        if report.selected:
            return False
        if not self.whole:
            return bool(self.line) and line.endswith(self.line)
        short, long = sorted((line, self.line), key=len)
        return short == long or (len(short) >= ENOUGH and long.endswith(short))


_UNKNOWN = State("", whole=False)  # no report fits it


class Expectations:
    """The states that a program has yet to report, oldest first."""

    def __init__(self) -> None:
        self.exact = False  # it has reported the last one
        self.echoed = False  # it has shown typed letters, so it is no password prompt
        self._shows_spaces: bool | None = None
        self._awaited: deque[State] = deque(maxlen=STATES)
        self._reported: State | None = None

    @property
    def hides_spaces(self) -> bool:
        """Whether it seems to leave out a final space, as Writer does."""
        return self._shows_spaces is False

    def expect(self, state: State) -> None:
        """Note a state that the program will pass through."""
        self._awaited.append(state)
        self.exact = False

    def skip(self) -> None:
        """Await only the last state, so that no earlier one is mistaken for a later."""
        while len(self._awaited) > 1:
            self._awaited.popleft()

    def distrust(self) -> None:
        """The caret may now be in another field, or at a password prompt."""
        self._awaited = deque((old._replace(typed=False) for old in self._awaited), STATES)
        self.echoed = False

    def restart(self, report: Report | None) -> None:
        """Go on from a state that we did not bring about. Only an echo makes it exact again."""
        self.distrust()
        self._reported = State(line_of(report.before), whole=True) if report else None
        self.expect(_UNKNOWN)

    def check(self, report: Report) -> Match:
        """Take in a report. Where it fits several states it is taken for the oldest."""
        found = next((i for i, state in enumerate(self._awaited) if state.fits(report)), None)
        if found is not None:
            for _ in range(found + 1):
                self._reported = self._awaited.popleft()
                self.echoed |= self._reported.typed
                if self._reported.line.endswith(" "):
                    self._shows_spaces = self._shows_spaces or self._reported.fits(report)
        elif self._reported is None and _UNKNOWN in self._awaited and self._awaited[-1].line:
            self._reported = State(line_of(report.before), whole=True)  # where the typing began
        elif not (self._reported and self._reported.fits(report)):
            self.exact = False
            return Match.FOREIGN
        self.exact = not self._awaited
        return Match.EXACT if self.exact else Match.LATE
