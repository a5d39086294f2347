"""What a session needs of the text field that it serves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

from foretype.base.errors import ForetypeError


class Edit(NamedTuple):
    """``text`` replaces what lies between two positions."""

    start: int
    end: int
    text: str


class EditRefusedError(ForetypeError):
    """A field has not made an edit, because the text would pass a limit."""


class UndoHistory(Protocol):
    """A field's undo steps, where the session may move through them."""

    def step(self) -> int:
        """A number for the present place in the history."""

    def undo(self) -> None:
        """Go back one step, if there is one."""

    def redo(self) -> None:
        """Go forward one step, if there is one."""


class TabAccepts(Enum):
    """When Tab accepts the best chip. At other times it keeps its usual meaning."""

    NEVER = auto()
    IN_WORD = auto()  # only while a word is half typed, so that Tab still moves through a form
    ALWAYS = auto()


@dataclass(frozen=True, slots=True)
class Abilities:
    """What a session may do in a field. The defaults take no key that another program needs."""

    tab_accepts: TabAccepts = TabAccepts.NEVER
    corrects: bool = True  # if False, fixes are only offered, since they could not be undone
    # If the session types Enter, Enter corrects too. In a chat, that would send the fix unseen.
    types_enter: bool = False
    owns_chip_keys: bool = False  # a chip's key is used up even where its slot is empty
    offers_sentence_starts: bool = True  # otherwise no chips show until a sentence's first letter
    shows_grey_text: bool = False
    continues_lists: bool = False  # other programs continue lists themselves
    history: UndoHistory | None = None  # with it, the session handles Undo and Redo
    # Gives the start of each line in a range. With it, the session types tabs and indents.
    line_starts: Callable[[int, int], list[int]] | None = None

    @classmethod
    def of_editor(
        cls, history: UndoHistory, line_starts: Callable[[int, int], list[int]]
    ) -> "Abilities":
        """All that a session can do, for a field that Foretype itself owns."""
        return cls(
            TabAccepts.ALWAYS,
            types_enter=True,
            owns_chip_keys=True,
            shows_grey_text=True,
            continues_lists=True,
            history=history,
            line_starts=line_starts,
        )


class TextField(Protocol):
    """Text with a caret.

    Positions are in the field's own units, such as UTF-16 in Qt. A session only adds and subtracts
    them, and asks for the ``length`` of strings, so it never has to count through a document.
    The field tells its session of every change (``changed``) and caret move (``moved``).
    """

    abilities: Abilities  # read at each use, so a field may replace them as it learns more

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
