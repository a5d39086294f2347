"""Making a session's edits, and keeping its ledger in step with them."""

from collections.abc import Callable, Sequence
from typing import Literal

from foretype.session.chips import Correction
from foretype.session.ledger import Ledger
from foretype.session.spacing import wants_space_after
from foretype.session.spans import Change, Span
from foretype.session.surface import Edit, Surface

Space = Literal["editor", "user"] | None  # who put a space there

OUTDENT = 4  # spaces that count as one level of indentation


class Writer:
    """The only part of a session that changes the text."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self.ledger = Ledger(surface)
        self.writing = False  # the change that the surface reports now is already in the ledger
        self.rewinding = False  # it comes from an undo or a redo

    def write(
        self,
        edits: Sequence[Edit],
        caret: int | None = None,
        *,
        typed: bool | None = True,
        join: bool = False,
        saved: int = 0,
        mark: Span | None = None,
    ) -> None:
        """Make edits as one undo step. See ``Ledger.record`` for ``typed``."""
        changes = [Change(start, end, self._surface.length(text)) for start, end, text in edits]
        self.writing = True
        try:
            self._surface.apply(edits, caret, join)
        finally:
            self.writing = False
        self.ledger.record(changes, typed=typed)
        self.ledger.keys_saved += saved
        if mark:
            self.ledger.mark(mark)
        self.ledger.checkpoint()

    def insert(self, start: int, end: int, text: str, *, join: bool = False) -> None:
        """Put typed text in place of a range, with the caret behind it."""
        self.write([Edit(start, end, text)], start + self._surface.length(text), join=join)

    def correct(self, correction: Correction) -> None:
        """Make a correction before the caret, as a step of its own."""
        start, length = correction.start, self._surface.length
        old, new = length(correction.typed), length(correction.text)
        self.write(
            [Edit(start, start + old, correction.text)],
            self._surface.selection()[1] + new - old,
            saved=correction.saved,
            mark=Span(start, start + new, correction.typed) if correction.changes_letters else None,
        )

    def restore(self, correction: Correction) -> None:
        """Take back the correction just made, and the white space that made it."""
        start, length = correction.start, self._surface.length
        caret = self._surface.selection()[1]
        text = correction.typed + self._surface.read(start + length(correction.text), caret - 1)
        self.write([Edit(start, caret, text)], start + length(text), saved=-correction.saved)

    def put_word(self, edit: Edit, before: str, keys: int) -> Space:
        """Put a chip's text in place, for which the user pressed ``keys`` keys in all.

        The caret goes behind a space, unless punctuation follows. Returns whose that space is.
        """
        start, end, text = edit
        after = self._surface.read(end, end + 2)
        space: Space = None
        if after.startswith(" "):
            space = "user"
        elif wants_space_after(before, after) and not text[-1:].isspace():
            space, text = "editor", text + " "
        caret = start + self._surface.length(text) + (space == "user")
        self.write([Edit(start, end, text)], caret, saved=max(0, len(text) - keys))
        return space

    def indent(self, *, outwards: bool) -> None:
        """Move each selected line in by a tab, or out."""
        edits = []
        for start in self._surface.line_starts(*self._surface.selection()):
            if not outwards:
                edits.append(Edit(start, start, "\t"))
                continue
            head = self._surface.read(start, start + OUTDENT)
            if width := 1 if head.startswith("\t") else len(head) - len(head.lstrip(" ")):
                edits.append(Edit(start, start + width, ""))
        if edits:
            self.write(edits, typed=False)

    def follow(self, change: Change) -> None:
        """Take note of a change that came from elsewhere."""
        self.ledger.record([change], typed=False)
        if not self.rewinding:
            self.ledger.checkpoint()

    def rewind(self, move: Callable[[], None]) -> None:
        """Undo or redo with ``move``, and bring the ledger along."""
        self.rewinding = True
        try:
            move()
        finally:
            self.rewinding = False
        self.ledger.rewind()
