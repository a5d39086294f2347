"""Tracks what is still on its way to a program: keys that we declined, and our own edits.

A report of the text shows that both have arrived. A browser may send no reports, but it tells where
its cursor is drawn, and that place changes only once the page has taken a letter.
"""

from collections.abc import Callable
from typing import NamedTuple

FLIGHT_TIME = 0.25  # seconds for which a key or an edit is on its way, unless a report shows it
# The same where no reports come. It must be less than the time between a fast typist's keys.
UNREPORTED_FLIGHT_TIME = 0.04
BUSY_TIME = 0.5  # seconds for which a letter has not moved the cursor, after which a page is busy


class Caret(NamedTuple):
    """Where a program draws its cursor, in pixels."""

    x: int
    y: int
    height: int

    def follows(self, last: "Caret") -> bool:
        """Whether a letter or two could have brought the cursor here from ``last``."""
        return self.y == last.y and 0 <= self.x - last.x <= 2 * self.height


class InFlight:
    """The times of the last key and edit. ``watches_caret`` is for programs that may not report."""

    def __init__(self, clock: Callable[[], float], watches_caret: bool) -> None:
        self._clock, self._watches_caret = clock, watches_caret
        self._flight_time = UNREPORTED_FLIGHT_TIME if watches_caret else FLIGHT_TIME
        self._declined_at: float | None = None
        self._edited_at: float | None = None
        self._unshown_at: float | None = None  # of the first letter since the cursor last moved
        self._caret: Caret | None = None
        self._expects_move = False

    @property
    def has_unshown_letter(self) -> bool:
        """Whether the page has yet to show a letter. Until it does, the field is uncertain."""
        return self._unshown_at is not None

    @property
    def page_is_busy(self) -> bool:
        """Whether a letter has gone unshown for a long time."""
        return self.has_unshown_letter and not self._is_within(self._unshown_at, BUSY_TIME)

    @property
    def has_edit(self) -> bool:
        """Whether a key that is declined now might overtake an edit of ours."""
        return self._is_within(self._edited_at, self._flight_time)

    @property
    def explains_reset(self) -> bool:
        """Whether a reset that comes now may be the program's answer to a key or an edit."""
        return any(self._is_within(at, FLIGHT_TIME) for at in (self._declined_at, self._edited_at))

    def has_key(self, at: float) -> bool:
        """Whether an edit for a key that came at the time ``at`` might overtake a declined key."""
        recent = self._declined_at is not None and at < self._declined_at + self._flight_time
        return recent or self.has_unshown_letter

    def declined(self, letter: bool = False) -> None:
        """Note that a key is left to the program."""
        self._declined_at, self._expects_move = self._clock(), True
        if letter and self._watches_caret and self._caret and not self.has_unshown_letter:
            self._unshown_at = self._declined_at

    def edited(self) -> None:
        """Note that text is committed or deleted."""
        self._edited_at, self._expects_move = self._clock(), True

    def arrived(self) -> None:
        """Note that a report has shown all that was on its way."""
        self._declined_at = self._edited_at = self._unshown_at = None

    def moved(self, caret: Caret) -> bool:
        """Follow the cursor. Returns True if no key or edit explains its move."""
        last, self._caret = self._caret, caret
        if last is None or last == caret:
            return False
        is_near = abs(caret.y - last.y) <= 3 * caret.height  # A line may wrap, or a paragraph end.
        expected = (is_near and (self._expects_move or self.explains_reset)) or caret.follows(last)
        self._unshown_at, self._expects_move = None, False
        return self._watches_caret and not expected

    def _is_within(self, at: float | None, seconds: float) -> bool:
        return at is not None and self._clock() <= at + seconds
