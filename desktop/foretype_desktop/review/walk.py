"""Where a review has got to: it runs from the caret to the end, and then from the top."""

from PySide6.QtGui import QTextCursor

from foretype import Finding, FindingKind
from foretype.base.spans import Change, Span, Spans, touching, untouched
from foretype.session.proofreading import Range
from foretype_desktop.page import Page

AHEAD = 30_000  # positions that are proofread and counted at once: about 5,000 words
BEHIND = 600  # and looked at again, since a fix can uncover a mistake earlier in its sentence

# After the user has chosen a word, the review does not question that choice again.
_DOUBTS = (FindingKind.SOUND_ALIKE, FindingKind.WRONG_WORD, FindingKind.CORRECTION)
_ANY = ""


class Walk:
    """One pass over a page, which follows the edits. ``close`` ends it."""

    def __init__(self, page: Page, start: int) -> None:
        self.page = page
        self._proofreading = page.findings.proofreading
        self._document = page.editor.document()
        self._origin, self._here = self._cursor(start), self._cursor(start)
        self._has_wrapped = self._is_paused = False
        self._passed: Spans = ()
        page.editor.changed.connect(self._follow_change)
        self._ask()

    @property
    def sees_the_end(self) -> bool:
        """Whether all that is left is near enough to be counted."""
        return self._window() == self._rest()

    @property
    def is_counted(self) -> bool:
        """Whether ``ahead`` is complete and final."""
        return all(self._proofreading.is_final(*each) for each in self._window())

    @property
    def share_done(self) -> float:
        return 1 - sum(last - first for first, last in self._rest()) / self._end

    def ahead(self) -> list[Finding]:
        """The findings that are known so far and have not been passed, in the review's order."""
        found = (f for each in self._window() for f in self._proofreading.between(*each))
        return [finding for finding in found if not self._is_passed(finding)]

    def next(self) -> Finding | None:
        """The next finding, once it is final and so is all before it."""
        for first, last in self._window():
            found = (f for f in self._proofreading.between(first, last) if not self._is_passed(f))
            finding = next(found, None)
            if not self._proofreading.is_final(first, finding.end if finding else last):
                return None
            if finding:
                return finding
        return None

    def go_to(self, position: int) -> None:
        """Carry on from a little before this position."""
        origin = self._origin.position()
        self._has_wrapped = position < origin
        self._here.setPosition(max(position - BEHIND, 0 if self._has_wrapped else origin))
        self._ask()

    def go_on(self) -> None:
        """Leave the stretch that has been counted, for the next."""
        window = self._window()
        self._has_wrapped |= len(window) > 1 or window[0][1] == self._end
        self._here.setPosition(window[-1][1] % self._end)
        self._ask()

    def pass_by(self, start: int, end: int, *, only_doubts: bool = False) -> None:
        """Stop no more at this text."""
        others = set(self._passed) - set(touching(self._passed, start + 1, end - 1))
        self._passed = tuple(sorted({*others, Span(start, end, "doubts" if only_doubts else _ANY)}))

    def pause(self) -> None:
        """Have nothing proofread for the review, while the user writes."""
        self._is_paused = True
        self._ask()

    def resume(self) -> None:
        self._is_paused = False
        self._ask()

    def close(self) -> None:
        self.page.editor.changed.disconnect(self._follow_change)
        self.pause()

    @property
    def _end(self) -> int:
        return self._document.characterCount()

    def _rest(self) -> list[Range]:
        here, origin = self._here.position(), self._origin.position()
        ranges = [(here, origin)] if self._has_wrapped else [(here, self._end), (0, origin)]
        return [(first, last) for first, last in ranges if first < last]

    def _window(self) -> list[Range]:
        window, room = [], AHEAD
        for first, last in self._rest():
            if room > 0:
                window.append((first, min(last, first + room)))
            room -= last - first
        return window

    def _is_passed(self, finding: Finding) -> bool:
        passed = touching(self._passed, finding.start + 1, finding.end - 1)
        return any(span.note == _ANY or finding.kind in _DOUBTS for span in passed)

    def _cursor(self, position: int) -> QTextCursor:
        cursor = QTextCursor(self._document)
        cursor.setPosition(position)
        cursor.setKeepPositionOnInsert(True)
        return cursor

    def _ask(self) -> None:
        self.page.findings.want(() if self._is_paused else self._window())

    def _follow_change(self, position: int, removed: int, added: int) -> None:
        self._passed = untouched(self._passed, [Change(position, position + removed, added)])
        self._ask()
