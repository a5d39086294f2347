"""Makes a session's edits, and keeps its provenance in step with them."""

from collections.abc import Callable, Sequence
from typing import Literal

from foretype.base.signals import Signal
from foretype.base.spans import Change, Span
from foretype.session.chips import PendingCorrection
from foretype.session.provenance import Provenance
from foretype.session.spacing import wants_space_after
from foretype.session.text_field import Edit, TextField

Space = Literal["editor", "user"] | None  # who added a space: the session ("editor") or the user

OUTDENT = 4  # spaces that count as one level of indentation


class Edits:
    """The only part of a session that changes the text."""

    def __init__(self, field: TextField) -> None:
        self._field = field
        self.provenance = Provenance(field)
        self.edited = Signal[[Sequence[Change]]]()  # the session or anything else changed the text
        self.writing = False  # the change that the field reports now is our own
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
        """Make edits as one undo step. See ``Provenance.record`` for ``typed``."""
        changes = [Change(start, end, self._field.length(text)) for start, end, text in edits]
        self.writing = True
        try:
            self._field.replace(edits, caret, join)
        finally:
            self.writing = False
        self.provenance.record(changes, typed=typed)
        self.provenance.keys_saved += saved
        if mark:
            self.provenance.mark(mark)
        self.provenance.checkpoint()
        self.edited.emit(changes)

    def insert(self, start: int, end: int, text: str, *, join: bool = False) -> None:
        """Put typed text in place of a range, with the caret after it."""
        self.write([Edit(start, end, text)], start + self._field.length(text), join=join)

    def correct(self, correction: PendingCorrection) -> None:
        """Make a correction before the caret, as a step of its own."""
        start, length = correction.start, self._field.length
        old, new = length(correction.typed), length(correction.text)
        self.write(
            [Edit(start, start + old, correction.text)],
            self._field.selection()[1] + new - old,
            saved=correction.saved,
            mark=Span(start, start + new, correction.typed) if correction.changes_letters else None,
        )

    def restore(self, correction: PendingCorrection) -> None:
        """Undo the correction that was just made, and remove the white space that triggered it."""
        start, length = correction.start, self._field.length
        caret = self._field.selection()[1]
        text = correction.typed + self._field.read(start + length(correction.text), caret - 1)
        self.write([Edit(start, caret, text)], start + length(text), saved=-correction.saved)

    def put_word(self, edit: Edit, before: str, keys: int, typed: bool | None) -> Space:
        """Put a chip's text in place, for which the user pressed ``keys`` keys in all.

        The caret goes after a space, unless punctuation follows. Returns whose that space is.
        """
        start, end, text = edit
        after = self._field.read(end, end + 2)
        space: Space = None
        if after.startswith(" "):  # where the caret cannot step over it, it stays before it
            space = "user" if end < self._field.editable()[1] else None
        elif wants_space_after(before, after) and not text[-1:].isspace():
            space, text = "editor", text + " "
        caret = start + self._field.length(text)
        if space == "user":
            caret += 1  # it steps over the space that was there already
        self.write([Edit(start, end, text)], caret, typed=typed, saved=max(0, len(text) - keys))
        return space

    def indent(self, line_starts: list[int], outwards: bool) -> None:
        """Move each line in by a tab, or out."""
        edits = []
        for start in line_starts:
            if not outwards:
                edits.append(Edit(start, start, "\t"))
                continue
            head = self._field.read(start, start + OUTDENT)
            width = 1 if head.startswith("\t") else len(head) - len(head.lstrip(" "))
            if width:
                edits.append(Edit(start, start + width, ""))
        if edits:
            self.write(edits, typed=False)

    def follow(self, change: Change) -> None:
        """Take note of a change that came from elsewhere."""
        self.provenance.record([change], typed=False)
        if not self.rewinding:
            self.provenance.checkpoint()
        self.edited.emit([change])

    def rewind(self, move: Callable[[], None]) -> None:
        """Undo or redo with ``move``, and bring the provenance along."""
        self.rewinding = True
        try:
            move()
        finally:
            self.rewinding = False
        self.provenance.rewind()
