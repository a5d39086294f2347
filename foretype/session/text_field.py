"""What a session needs of the text field that it serves."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from foretype.base.errors import ForetypeError


class Edit(NamedTuple):
    """``text`` replaces what lies between two positions."""

    start: int
    end: int
    text: str


class EditRefusedError(ForetypeError):
    """A field has not made an edit, because the text would pass a limit."""


class TextField(Protocol):
    """Text with a caret.

    Positions are in the field's own units, such as UTF-16 in Qt. A session only adds and subtracts
    them, and asks for the ``length`` of strings, so it never has to count through a document.
    The field tells its session of every change (``changed``) and caret move (``moved``).
    """

    def selection(self) -> tuple[int, int]:
        """The selection's start and end. Without one, both are the caret."""

    def read(self, start: int, end: int) -> str:
        """The whole characters in this range, as far as it lies inside the text."""

    def length(self, text: str) -> int:
        """How many positions ``text`` takes."""

    def editable(self) -> tuple[int, int]:
        """The range in which the session may change text and put the caret."""

    def replace(self, edits: Sequence[Edit], caret: int | None, join: bool) -> None:
        """Make sorted, disjoint edits as one undo step, or as part of the last one if ``join``.

        With no ``caret``, the selection stays with its text. May raise ``EditRefusedError``.
        """


@runtime_checkable
class EditorField(TextField, Protocol):
    """A field of Foretype's own editor, where the session also undoes and indents."""

    def line_starts(self, start: int, end: int) -> list[int]:
        """Where each line that has a part in this range begins."""

    def step(self) -> int:
        """A number for the present place in the undo history."""

    def undo(self) -> None:
        """Go back one step, if there is one."""

    def redo(self) -> None:
        """Go forward one step, if there is one."""
