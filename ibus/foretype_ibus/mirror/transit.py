"""What is still on its way to a program: keys that we declined, and edits of our own.

A report of the text shows that both have landed. A browser may give none, but it tells where its
caret is drawn, and that moves only once the page has taken a letter.
"""

from collections.abc import Callable
from typing import NamedTuple

# Seconds for which something counts as on its way, unless a report shows that it has landed.
# Without reports this must be less than the time between a fast typist's keys.
TRANSIT, TRANSIT_UNREPORTED = 0.25, 0.04
LAG = 0.5  # seconds without a move of the caret, after which a page counts as busy


class Caret(NamedTuple):
    """Where a program draws its caret, in pixels."""

    x: int
    y: int
    height: int

    def follows(self, last: "Caret") -> bool:
        """Whether a letter or two could have brought it here."""
        return self.y == last.y and 0 <= self.x - last.x <= 2 * self.height


class Transit:
    """Keeps the times. ``watches_caret`` is for programs whose reports cannot be counted on."""

    def __init__(self, clock: Callable[[], float], watches_caret: bool) -> None:
        self._clock, self._watches_caret = clock, watches_caret
        self._wait = TRANSIT_UNREPORTED if watches_caret else TRANSIT
        self._declined_at: float | None = None
        self._edited_at: float | None = None
        self._unshown_at: float | None = None  # of the first letter since the caret last moved
        self._caret: Caret | None = None
        self._move_is_due = False

    @property
    def is_behind(self) -> bool:
        """Whether the page has yet to show a letter, and so to say what field that went to."""
        return self._unshown_at is not None

    @property
    def is_lagging(self) -> bool:
        """Whether it has been behind for long."""
        return self._is_older(self._unshown_at, LAG)

    @property
    def has_edit(self) -> bool:
        """Whether a key that is declined now might overtake an edit of ours."""
        return self._edited_at is not None and not self._is_older(self._edited_at, self._wait)

    @property
    def may_echo(self) -> bool:
        """Whether a reset that comes now may be the program's answer to a key or an edit."""
        times = self._declined_at, self._edited_at
        return any(at is not None and not self._is_older(at, TRANSIT) for at in times)

    def has_key(self, at: float) -> bool:
        """Whether an edit made for a key that came at this time might overtake a declined key."""
        recent = self._declined_at is not None and at < self._declined_at + self._wait
        return recent or self.is_behind

    def declined(self, letter: bool = False) -> None:
        """A key is left to the program."""
        self._declined_at, self._move_is_due = self._clock(), True
        if letter and self._watches_caret and self._caret and not self.is_behind:
            self._unshown_at = self._declined_at

    def edited(self) -> None:
        """Text is committed or deleted."""
        self._edited_at, self._move_is_due = self._clock(), True

    def landed(self) -> None:
        """A report has shown all that was on its way."""
        self._declined_at = self._edited_at = self._unshown_at = None

    def moved(self, caret: Caret) -> bool:
        """Follow the caret, and return whether it has jumped for no key or edit."""
        last, self._caret = self._caret, caret
        if last is None or last == caret:
            return False
        expected = self._move_is_due or self.may_echo or caret.follows(last)
        self._unshown_at, self._move_is_due = None, False
        return self._watches_caret and not expected

    def _is_older(self, at: float | None, seconds: float) -> bool:
        return at is not None and self._clock() > at + seconds
