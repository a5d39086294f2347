"""Keeps a session in step with a field on a page, whose own text always wins.

Typed keys go to the page untouched, and the page then reports its text. If the change is exactly
that key's, the key is replayed through the session, on a string. Wherever that string then differs
from the page, the page is offered an edit. Any other change wins, and drops the edits that wait.
"""

from collections.abc import Callable

from foretype.session import Edit, Key, Session
from foretype_browser.field import StringField
from foretype_browser.page_text import PageText


class Replay:
    """``is_spared`` tells whether a word must not be corrected, whatever the session thinks."""

    def __init__(
        self, field: StringField, session: Session, is_spared: Callable[[str], bool]
    ) -> None:
        self.page = PageText()  # as it was last reported
        self._field, self._session, self._is_spared = field, session, is_spared

    @property
    def wanted(self) -> PageText:
        """What the page should hold."""
        return self._field.content

    @property
    def edits(self) -> list[Edit]:
        """The edits that the page has yet to make."""
        return self.page.edits_to(self.wanted)

    def follow(self, page: PageText, key: Key) -> None:
        """Take in a report. ``key`` is the one that the user pressed just before, if any."""
        last, self.page = self.page, page
        if key.text and page == last.after_typing(key.text):
            self._type(key.text)
        elif page != self.wanted:
            self._give_way(page, is_undo=key.is_any("Undo"))

    def _type(self, text: str) -> None:
        pending = self._session.candidates.pending if text == " " else None
        if pending and self._is_spared(pending.typed):
            self._session.type(text, correct=False)
        else:
            self._session.type(text)

    def _give_way(self, page: PageText, is_undo: bool) -> None:
        """Take over the page's text. A correction that the page's own undo removed is refused."""
        old, marks = self.wanted, self._session.marks
        self._field.content = page
        if page.text != old.text:
            start, end, added = old.change_to(page)
            self._session.changed(start, end - start, added)
        self._session.moved()
        for mark in set(marks) - set(self._session.marks) if is_undo else ():
            if page.text.startswith(mark.note, mark.start):
                self._session.ignore(mark.note)
