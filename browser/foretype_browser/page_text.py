"""A field's text with its selection, and the differences between two such texts.

Positions here count code points. A page counts UTF-16 units, and ``to_utf16`` converts to those.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from foretype.base.spans import Change
from foretype.session import Edit

_PIECE = re.compile(r"\S+|\s")


class PageText(NamedTuple):
    """A text, and the start and end of its selection."""

    text: str = ""
    start: int = 0
    end: int = 0

    @classmethod
    def of(cls, before: str, selected: str, after: str) -> "PageText":
        return cls(before + selected + after, len(before), len(before) + len(selected))

    def after_typing(self, typed: str) -> "PageText":
        """What a plain text field would hold once this is typed."""
        return PageText.of(self.text[: self.start] + typed, "", self.text[self.end :])

    def after_edits(self, edits: Sequence[Edit], caret: int | None) -> "PageText":
        """The result of sorted, disjoint edits. With no ``caret``, the selection keeps its text."""
        text, start, end = self
        for edit in reversed(edits):
            text = text[: edit.start] + edit.text + text[edit.end :]
            start, end = _moved(start, edit), _moved(end, edit)
        return PageText(text, start, end) if caret is None else PageText(text, caret, caret)

    def change_to(self, new: "PageText") -> Change:
        """The one change that gives the new text. It ends at the new cursor, if that is possible.

        That matters in a run of one letter, where any of them could be the one that was deleted.
        """
        kept_behind = min(Postfix.similarity(self.text, new.text), len(new.text) - new.end)
        old_head = self.text[: len(self.text) - kept_behind]
        new_head = new.text[: len(new.text) - kept_behind]
        start = Prefix.similarity(old_head, new_head)
        return Change(start, len(old_head), len(new_head) - start)

    def edits_to(self, new: "PageText") -> list[Edit]:
        """The edits that give the new text, one for each word, so that formatting is kept."""
        if self.text == new.text:
            return []
        start, end, text = _trimmed(self.text, new.text)
        old_pieces, new_pieces = _PIECE.findall(self.text[start:end]), _PIECE.findall(text)
        edits: list[Edit] = []
        for step in Levenshtein.opcodes(old_pieces, new_pieces):
            old = "".join(old_pieces[step.src_start : step.src_end])
            if step.tag != "equal":
                edit = Edit(
                    start, start + len(old), "".join(new_pieces[step.dest_start : step.dest_end])
                )
                if edits and edits[-1].end == start:
                    last = edits.pop()
                    edit = Edit(last.start, edit.end, last.text + edit.text)
                edits.append(edit)
            start += len(old)
        return edits

    def to_utf16(self, positions: Iterable[int]) -> list[int]:
        """Ascending positions in this text, as a page counts them."""
        converted, last, units = [], 0, 0
        for position in positions:
            units += len(self.text[last:position].encode("utf-16-le", "surrogatepass")) // 2
            converted.append(units)
            last = position
        return converted


def _moved(position: int, edit: Edit) -> int:
    """Where a position is after an edit. One inside the edit goes to its end."""
    if position <= edit.start < edit.end or position < edit.start:
        return position
    return max(position, edit.end) - edit.end + edit.start + len(edit.text)


def _trimmed(old: str, new: str) -> Edit:
    """The edit from ``old`` to ``new``, without what they share at their start and their end."""
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    return Edit(head, len(old) - tail, new[head : len(new) - tail])
