"""A Qt text widget as a typing session sees it."""

from collections.abc import Iterator, Sequence

from PySide6.QtGui import QTextBlock, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit

from foretype.session import Abilities, Edit
from foretype_desktop.page import positions
from foretype_desktop.page.limits import check_edits


def blocks(document: QTextDocument, start: int, end: int) -> Iterator[QTextBlock]:
    """The lines from the one that holds ``start`` to the one that holds ``end``."""
    block = document.findBlock(start)
    while block.isValid() and block.position() <= end:
        yield block
        block = block.next()


class QtTextField:
    """Implements ``foretype.session.TextField``. Positions are Qt's."""

    def __init__(self, editor: QPlainTextEdit) -> None:
        self._editor = editor
        self._document = editor.document()
        self.abilities = Abilities.of_editor(self, self.line_starts)

    def selection(self) -> tuple[int, int]:
        cursor = self._editor.textCursor()
        return cursor.selectionStart(), cursor.selectionEnd()

    def read(self, start: int, end: int) -> str:
        return positions.read(self._document, start, end)

    def length(self, text: str) -> int:
        return positions.units(text)

    def editable(self) -> tuple[int, int]:
        return 0, self._document.characterCount() - 1

    def line_starts(self, start: int, end: int) -> list[int]:
        return [block.position() for block in blocks(self._document, start, max(start, end - 1))]

    def replace(self, edits: Sequence[Edit], caret: int | None, join: bool) -> None:
        check_edits(self._document, edits)
        # Qt merges an insertion made outside an edit block into the block before it, and the other
        # way round. So every edit is made in a block, and typing is grouped by joining them.
        cursor = self._editor.textCursor()
        if join and self._document.isModified():  # undo must be able to stop at the saved text
            cursor.joinPreviousEditBlock()
        else:
            cursor.beginEditBlock()
        for start, end, text in reversed(edits):
            positions.write(positions.select(cursor, start, end), text)
        cursor.endEditBlock()
        if caret is not None:
            cursor.setPosition(caret)
            self._editor.setTextCursor(cursor)

    def step(self) -> int:
        return self._document.availableUndoSteps()

    def undo(self) -> None:
        QPlainTextEdit.undo(self._editor)

    def redo(self) -> None:
        QPlainTextEdit.redo(self._editor)
