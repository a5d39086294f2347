"""A text field that holds what we believe another program's field to hold."""

from collections.abc import Sequence

from foretype.session.surrounding import BEFORE
from foretype.session.text_field import Abilities, Edit, EditRefusedError, TabAccepts


class Mirror:
    """The text before a caret that cannot be moved, and a glimpse of the text behind it.

    Positions count code points from ``start``, which falls when earlier text becomes known, so
    that the session's positions stay true.
    """

    length = staticmethod(len)

    def __init__(self) -> None:
        self.abilities = Abilities(TabAccepts.IN_WORD)
        self.start = 0
        self.before = ""
        self.after = ""
        self.offered_from = 0  # chips and corrections may reach back to this position,
        self.open_from = 0  # but at this moment only the text behind this one can be changed

    @property
    def caret(self) -> int:
        return self.start + len(self.before)

    def selection(self) -> tuple[int, int]:
        return self.caret, self.caret

    def read(self, start: int, end: int) -> str:
        return (self.before + self.after)[max(0, start - self.start) : max(0, end - self.start)]

    def editable(self) -> tuple[int, int]:
        return self.offered_from, self.caret

    def replace(self, edits: Sequence[Edit], caret: int | None, join: bool) -> None:
        text = self.before
        for start, end, new in reversed(edits):
            text = text[: start - self.start] + new + text[end - self.start :]
        inside = self.start <= edits[0].start and edits[-1].end <= self.caret
        keeps_rest = text.startswith(self.before[: self.open_from - self.start])
        if not (inside and keeps_rest and caret in (None, self.start + len(text))):
            raise EditRefusedError("The program's text cannot be changed there.")
        self.before = text

    def prepend(self, text: str) -> None:
        """Add text that turns out to precede all that was known."""
        self.start, self.before = self.start - len(text), text + self.before

    def trim(self) -> None:
        """Forget what is too far back for the session to read."""
        if (surplus := len(self.before) - BEFORE) > 0:
            self.start, self.before = self.start + surplus, self.before[surplus:]
