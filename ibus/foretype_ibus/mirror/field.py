"""The mirror: our copy of the text in another program's field."""

from collections.abc import Sequence

from foretype.session.surrounding import BEFORE
from foretype.session.text_field import Abilities, Edit, EditRefusedError


class Mirror:
    """A ``TextField`` whose cursor cannot be moved, so that only its last words can be edited.

    Positions count code points. ``start`` is the position of the first character of ``before``.
    It falls when earlier text becomes known, so that the session's positions stay true.
    """

    length = staticmethod(len)

    def __init__(self) -> None:
        self.abilities = Abilities()
        self.start = 0
        self.before = ""  # the text before the cursor
        self.after = ""
        self.knows_start = False  # whether ``before`` begins where a line or the field does
        self.offered_from = 0  # Chips and corrections may reach back to this position.
        self.open_from = 0  # The present action may change only the text after this position.
        self.refusals = 0  # how many edits have been refused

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
            self.refusals += 1
            raise EditRefusedError("The program's text cannot be changed there.")
        self.before = text

    def prepend(self, text: str) -> None:
        """Add text that turns out to come before all that was known."""
        self.start, self.before = self.start - len(text), text + self.before

    def trim(self) -> int:
        """Forget the text that is too far back for the session to read, and return its length."""
        surplus = max(0, len(self.before) - BEFORE)
        self.start, self.before = self.start + surplus, self.before[surplus:]
        return surplus
