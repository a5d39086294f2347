"""The text field that a session works on: a plain string that follows a field on a page."""

from collections.abc import Sequence

from foretype.session import Abilities, Edit
from foretype_browser.page_text import PageText


class StringField:
    """Holds the page's text, with any edits of the session's that the page has yet to make."""

    def __init__(self, abilities: Abilities) -> None:
        self.abilities = abilities
        self.content = PageText()

    def selection(self) -> tuple[int, int]:
        return self.content.start, self.content.end

    def read(self, start: int, end: int) -> str:
        return self.content.text[max(0, start) : max(0, end)]

    def length(self, text: str) -> int:
        return len(text)

    def editable(self) -> tuple[int, int]:
        return 0, len(self.content.text)

    def replace(self, edits: Sequence[Edit], caret: int | None, join: bool) -> None:
        self.content = self.content.after_edits(edits, caret)
