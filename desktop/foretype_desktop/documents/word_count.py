"""A document's word count, kept up to date by recounting only the paragraphs that change."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextDocument

from foretype_desktop.page.idle import IdleJob

DELAY = 150  # ms from an edit to its recount


def count_words(text: str) -> int:
    """Words are what white space separates, as word processors count them."""
    return len(text.split())


class WordCount(QObject):
    """``total`` is right whenever ``counted`` has been emitted since the last edit."""

    counted = Signal()

    def __init__(self, text: QTextDocument) -> None:
        super().__init__(text)
        self.total = 0
        self._text = text
        self._counts: list[int | None] = [0]  # by block; None until counted
        self._first = 1  # no block before this one is waiting
        self._job = IdleJob(self)
        text.contentsChange.connect(self._forget)

    def _forget(self, position: int, _removed: int, added: int) -> None:
        end = self._text.characterCount() - 1
        first = self._text.findBlock(min(position, end)).blockNumber()
        stop = self._text.findBlock(min(position + added, end)).blockNumber() + 1
        replaced = slice(first, stop + len(self._counts) - self._text.blockCount())
        self.total -= sum(filter(None, self._counts[replaced]))
        self._counts[replaced] = [None] * (stop - first)
        self._first = min(self._first, first)
        if not self._job.busy:
            self._job.start(self._count(), DELAY)

    def _count(self) -> Iterator[None]:
        while True:
            try:
                self._first = self._counts.index(None, self._first)
            except ValueError:
                self._first = len(self._counts)
                self.counted.emit()
                return
            count = count_words(self._text.findBlockByNumber(self._first).text())
            self._counts[self._first] = count
            self.total += count
            yield
