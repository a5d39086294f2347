"""Keeping the session's list of the document's own words up to date."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from foretype_desktop.page.editor import Editor
from foretype_desktop.page.idle import IdleJob

PAUSE = 2000  # milliseconds without an edit; the text near the caret is seen without the index
SOON = 100  # milliseconds, in which a new page is painted first
LARGE = 200  # positions; a change of this size is an opened file or a paste, and is read soon


class Indexer(QObject):
    """Reads the whole document in idle slices.

    It waits for the proofreading, which is busy for a moment after each key. So nothing is indexed
    during a burst of typing, when each step would force the next key's context to be rebuilt.
    """

    finished = Signal()

    def __init__(self, editor: Editor, proofreading: IdleJob) -> None:
        super().__init__(editor)
        self._editor = editor
        self.job = IdleJob(self, ahead=proofreading)
        self._reading = False
        self._stale = False
        editor.changed.connect(self._follow_change)
        self.restart()

    def restart(self, delay: int = SOON) -> None:
        """Read the document from its start."""
        self._reading = False
        self.job.start(self._read(), delay)

    def _follow_change(self, _position: int, removed: int, added: int) -> None:
        if max(removed, added) >= LARGE:
            self.restart()
        elif self._reading:  # carry on, or a long document would never be finished while typing
            self._stale = True
        else:
            self.restart(PAUSE)

    def _read(self) -> Iterator[None]:
        self._reading, self._stale = True, False
        yield from self._editor.session.offers.index(self._paragraphs())
        self._reading = False
        if self._stale:
            self.restart(PAUSE)
        self.finished.emit()

    def _paragraphs(self) -> Iterator[str]:
        """Each paragraph's text. It is found by number, since an edit may delete a block."""
        document, number = self._editor.document(), 0
        while (block := document.findBlockByNumber(number)).isValid():
            yield block.text()
            number += 1
