"""The language of each paragraph of a text field."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from foretype.session.chips import PendingCorrection
from foretype.session.failures import FailureGuard
from foretype.session.language_choice import LOOK_BACK, Choice, DocumentLanguage, Languages
from foretype.session.text_field import TextField
from foretype.text.language import Language, language_for
from foretype.text.tokens import typed_part

if TYPE_CHECKING:
    from foretype.predictor import Predictor

PIECE = 2000  # positions; a paragraph of more than twice as many is judged a piece at a time
LONGEST_RUN = 20_000  # positions, so that a long document's first findings do not wait
SENTENCE = 300  # positions before a word, in which its sentence is taken to begin


class Run(NamedTuple):
    """Consecutive paragraphs with the same choice of language."""

    first: int
    last: int
    choice: Choice


class FieldLanguages:
    """Reads a bounded stretch of the field for each answer, and none with only one language.

    A word that is being typed does not count, so no letter of it can change the language.
    """

    def __init__(
        self,
        field: TextField,
        guard: FailureGuard,
        ticked: Languages,
        is_typing: Callable[[], bool] = lambda: False,
    ) -> None:
        self.ticked = ticked
        self.document = DocumentLanguage()
        self._field, self._guard, self._is_typing = field, guard, is_typing
        self._last_seen = ""  # the language that the cursor was last in
        self._at_cursor: tuple[object, Choice] | None = None

    @property
    def set_by_user(self) -> str:
        """The code that the user has set for the whole document, while it is ticked; or ""."""
        code, is_set = self.document
        return code if is_set and code in self.ticked.predictors else ""

    @property
    def usual(self) -> Language:
        """The language for what must not change from paragraph to paragraph, as a key layout."""
        return language_for(self.set_by_user or self.ticked.first or "en")

    def at_cursor(self, revision: int) -> Choice:
        """The language at the cursor. ``revision`` changes with the text and the cursor."""
        state = revision, self.ticked, self.document
        if self._at_cursor is None or self._at_cursor[0] != state:
            self._at_cursor = state, self.at(self._field.selection()[1])
            self._last_seen = self._at_cursor[1].code
        return self._at_cursor[1]

    def at(self, position: int) -> Choice:
        """The language of the paragraph that holds a position."""
        if choice := self.ticked.without_text(self.document):
            return choice
        unclear = Choice(self.ticked.first, is_clear=False)
        return self._guard.call(lambda: self._paragraph_at(position).choice, unclear)

    def predictor_at(self, position: int) -> Predictor | None:
        """The predictor for the paragraph that holds a position, if one has loaded."""
        return self.ticked.predictors.get(self.at(position).code)

    def language_at(self, position: int) -> Language:
        """The rules for that paragraph. They are English until a model is ready."""
        return language_for(self.at(position).code or "en")

    def runs(self, first: int, last: int) -> Iterator[Run | None]:
        """A range, cut where the language changes. None is a pause in the work."""
        if choice := self.ticked.without_text(self.document):
            yield Run(first, last, choice)
            return
        run = self._paragraph_at(max(first, 0))._replace(first=first)
        while run.last < last and self._field.read(run.last, run.last + 2):
            following = self._paragraph_at(run.last + 1)._replace(first=run.last + 1)
            if following.choice != run.choice or run.last - run.first > LONGEST_RUN:
                yield run
                run = following
            else:
                yield None
                run = run._replace(last=following.last)
        yield run._replace(last=last)

    def may_correct(self, choice: Choice, pending: PendingCorrection) -> bool:
        """Whether the other ticked languages allow a correction."""
        if pending.capital:
            return True
        if self.ticked.without_text(self.document):
            return choice.is_clear
        before = self._field.read(pending.start - SENTENCE, pending.start)
        return self._guard.call(
            lambda: self.ticked.may_correct(choice, before, pending.typed, pending.text), False
        )

    def carry_over(self) -> None:
        """The field holds other text, such as a next message. It starts as the last one ended."""
        if not self.document.is_set and len(self.ticked.predictors) > 1:
            self.document = DocumentLanguage(self._last_seen)

    def _paragraph_at(self, position: int) -> Run:
        field = self._field
        piece = position // PIECE * PIECE
        head = field.read(piece - PIECE, position).rpartition("\n")[2]
        tail = field.read(position, piece + 2 * PIECE).partition("\n")[0]
        first, last = position - field.length(head), position + field.length(tail)
        text, cursor = head + tail, field.selection()[1]
        if first <= cursor <= last and self._is_typing():
            typed = field.read(first, cursor)
            text = typed.removesuffix(typed_part(typed)) + " " + text[len(typed) :]
        earlier = field.read(first - LOOK_BACK, first)
        return Run(first, last, self.ticked.of_paragraph(earlier, text, self.document))
