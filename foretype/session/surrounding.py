"""The bounded window of text that a session sees."""

from dataclasses import dataclass

import regex

from foretype.session.spacing import closes_single_quote, line_of, wants_space_before
from foretype.session.text_field import TextField
from foretype.text.history import WINDOW
from foretype.text.tokens import typed_part, untyped_part

BEFORE = 2 * WINDOW  # positions; a character takes at most two
AFTER = 1000

# Stands for text that a program has not reported: some word, in the middle of a sentence.
UNKNOWN = "\N{REPLACEMENT CHARACTER} "

_NUMBER = regex.compile(r"\p{Sc}?\d++(?:[.,:/]\d++)*+(?:[%\p{Sc}]|\p{L}*+)")
_LONGEST_NUMBER = 60


@dataclass(frozen=True, slots=True)
class SurroundingText:
    """The text on both sides of the caret. With a selection, the caret is at its end."""

    start: int  # of the selection
    caret: int
    selected: str  # as much of the selection as lies in the window
    before: str
    after: str
    typed: str  # the part of the caret's word that is before the caret
    untyped: str  # the part of that word that is after the caret
    number_end: str  # the rest of a number that the caret is in; a chip's text goes after it
    blind: bool = False  # the word at the caret may have a beginning that cannot be seen

    @classmethod
    def of(cls, field: TextField, *, known: bool = True) -> "SurroundingText":
        """Read the text around a field's caret.

        Unless the context is ``known``, anything may precede the field's text.
        """
        start, caret = field.selection()
        before, after = field.read(caret - BEFORE, caret), field.read(caret, caret + AFTER)
        blind = not known and not any(map(str.isspace, before))
        before = before if known else UNKNOWN + before
        typed = typed_part(before)
        head = before.removesuffix(typed)
        if head[-1:].isdigit() or closes_single_quote(head, typed[-1:]):  # "4th", "'go'"
            typed = ""
        untyped = untyped_part(after) if typed else ""
        selected = field.read(max(start, caret - BEFORE), caret) if start < caret else ""
        number_end = "" if typed else _number_end(before[-_LONGEST_NUMBER:], after)
        return cls(start, caret, selected, before, after, typed, untyped, number_end, blind)

    @property
    def before_word(self) -> str:
        """The text before the word at the caret."""
        return self.before.removesuffix(self.typed)

    @property
    def behind(self) -> str:
        """The text after the caret, with a space added if a separate word starts right there."""
        after = self.after.removeprefix(self.number_end)
        return " " + after if not self.untyped and untyped_part(after) else after

    @property
    def gap(self) -> str:
        """What comes between the caret and a chip's text: the rest of a number, and any space."""
        needs_space = not self.typed and wants_space_before(self.before + self.number_end)
        return self.number_end + (" " if needs_space else "")

    @property
    def in_indent(self) -> bool:
        """Whether only white space precedes the caret on its line."""
        return not line_of(self.before).strip()

    @property
    def at_line_end(self) -> bool:
        """Whether nothing follows the caret on its line."""
        return self.after[:1] in ("", "\n")


def _number_end(before: str, after: str) -> str:
    numbers = _NUMBER.finditer(before + after[:_LONGEST_NUMBER]) if after[:1].strip() else ()
    around = (number for number in numbers if number.start() < len(before) < number.end())
    return next((after[: number.end() - len(before)] for number in around), "")
