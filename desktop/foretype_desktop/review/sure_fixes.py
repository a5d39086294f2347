"""Applies all the sure fixes at once, and highlights what has changed."""

from collections.abc import Iterable

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTextEdit

from foretype import Finding
from foretype.session import Edit
from foretype_desktop.page import Page, positions

HIGHLIGHTED = 1000  # changes; Qt slows down with more


class SureFixes:
    """The text must not change between ``gather`` and ``apply``."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._edits: list[Edit] = []

    def gather(self, findings: Iterable[Finding]) -> None:
        """Note the sure ones among these, which follow all that were given before."""
        self._edits += [Edit(f.start, f.end, f.suggestions[0]) for f in findings if f.sure]

    def apply(self) -> list[tuple[str, str]]:
        """Make the edits as one step to undo, and return the old and the new text of each."""
        editor = self._page.editor
        changes = [(editor.field.read(start, end), text) for start, end, text in self._edits]
        if not self._page.findings.fix_all(self._edits):
            return []
        highlights, shift = [], 0
        for start, end, text in self._edits[:HIGHLIGHTED]:
            highlight, length = QTextEdit.ExtraSelection(), positions.units(text)
            highlight.cursor = positions.select(
                editor.textCursor(), start + shift, start + shift + length
            )
            highlight.format.setBackground(QColor(self._page.overlay.theme.found))
            highlights.append(highlight)
            shift += length - (end - start)
        editor.highlight("review", highlights)
        return changes

    def clear(self) -> None:
        """Take the highlights away."""
        self._page.editor.highlight("review", [])
