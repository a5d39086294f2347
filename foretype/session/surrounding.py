"""The bounded window of text that a session sees."""

from dataclasses import dataclass

from foretype.session.spacing import in_single_quote, line_of, wants_space_before
from foretype.session.text_field import TextField
from foretype.text.history import WINDOW
from foretype.text.tokens import APOSTROPHES, typed_part, untyped_part

BEFORE = 2 * WINDOW  # positions; a character takes at most two
AFTER = 1000


@dataclass(frozen=True, slots=True)
class SurroundingText:
    """The text on both sides of the caret. With a selection, the caret is at its end."""

    start: int  # of the selection
    caret: int
    selected: str  # as much of the selection as lies in the window
    before: str
    after: str
    typed: str  # the word at the caret: its part before it,
    untyped: str  # and its part behind it

    @classmethod
    def of(cls, field: TextField, *, new_word: bool) -> "SurroundingText":
        """Look at a surface. A ``new_word`` is no part of a word that it is typed in front of."""
        start, caret = field.selection()
        before, after = field.read(caret - BEFORE, caret), field.read(caret, caret + AFTER)
        typed = typed_part(before)
        if _is_closed(typed, before.removesuffix(typed)):
            typed = ""
        untyped = untyped_part(after) if typed and not new_word else ""
        selected = field.read(max(start, caret - BEFORE), caret) if start < caret else ""
        return cls(start, caret, selected, before, after, typed, untyped)

    @property
    def before_word(self) -> str:
        """The text before the word at the caret."""
        return self.before.removesuffix(self.typed)

    @property
    def behind(self) -> str:
        """``after``, with a space before a word that is no part of the one at the caret."""
        return " " + self.after if not self.untyped and untyped_part(self.after) else self.after

    @property
    def gap(self) -> str:
        """The space that a chip taken here must bring before it, if any."""
        return " " if not self.typed and wants_space_before(self.before) else ""

    @property
    def in_indent(self) -> bool:
        """Whether only white space precedes the caret on its line."""
        return not line_of(self.before).strip()

    @property
    def at_line_end(self) -> bool:
        """Whether nothing follows the caret on its line."""
        return self.after[:1] in ("", "\n")


def _is_closed(letters: str, before: str) -> bool:
    """Whether the last letters are no word to replace: they end "4th", or a quote closes them."""
    return before[-1:].isdigit() or (letters.endswith((*APOSTROPHES,)) and in_single_quote(before))
