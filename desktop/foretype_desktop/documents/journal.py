"""Keeps a document's recovery file up to date, without slowing its typing."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QTextDocument

from foretype_desktop.documents.line_ends import Lines
from foretype_desktop.documents.lines import take
from foretype_desktop.documents.recovery import Change, Origin, RecoveryFile

DELAY = 500  # ms from an edit to its being written; the promise is two seconds
IDLE = 20_000  # ms without an edit, after which deleted text is dropped from the file
# The edits are replaced by a new snapshot once they would be slow to replay, or outweigh the text.
MAX_CHANGES = 10_000
MAX_SURPLUS = 1_000_000  # characters, beyond twice the document's


class Privacy(NamedTuple):
    """What a journal asks about private mode."""

    is_private: Callable[[], bool]  # quick enough to ask at every key
    may_write: Callable[[], bool]  # reads the settings again, so it is asked before each write


class Journal(QObject):
    """A snapshot of the text and the edits since, mirrored to a file while any is unsaved.

    The snapshot is the text that was just read or saved, so that the first key in a large document
    does not have to wait for one. A thread does the writing.

    An edit in private mode pauses the writing until the document is saved, even if the mode is
    turned off before that. While writing is not allowed, a file that is there is left as it is.
    """

    failed = Signal(OSError)  # once for each run of failures

    def __init__(self, text: QTextDocument, unsaved: Callable[[], bool], privacy: Privacy) -> None:
        super().__init__(text)
        self.file = RecoveryFile()
        self._text = text
        self._unsaved, self._privacy = unsaved, privacy
        self.has_private_text = False  # it was edited in private mode, and not saved since
        self._origin = Origin()
        self._changes = [Change(0, 0, Lines())]
        self._length = 0  # of the text after the last change
        self._written = 0  # how many of the changes the file has
        self._closed = False
        self._failing = False  # set by the thread: the file may end in a torn edit
        self._thread = ThreadPoolExecutor(1)
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self.flush)
        self._idle = QTimer(self, singleShot=True, interval=IDLE)
        self._idle.timeout.connect(self._drop_deleted_text)
        self.following = True  # off while the whole text is being replaced
        text.contentsChange.connect(self._record)

    def restart(self, origin: Origin, lines: Lines) -> None:
        """Begin again from ``lines``, which is what the document now holds."""
        self._origin = origin
        self._changes = [Change(0, 0, lines)]
        self._length = self._text.characterCount() - 1
        self._written = 0

    def flush(self) -> None:
        """Start bringing the file up to date."""
        self._timer.stop()
        size = sum(len(change.lines.text) for change in self._changes)
        if len(self._changes) > MAX_CHANGES or size > 2 * self._length + MAX_SURPLUS:
            self._snapshot()
        if self._closed or not self._unsaved():
            self.remove()
        elif self._privacy.may_write() and not self.has_private_text:
            self._thread.submit(self._write, self._origin, self._changes[:], self._written)
            self._written = len(self._changes)

    def forget_edits(self) -> None:
        """Rewrite the file with the present text alone."""
        self._snapshot()
        self.flush()
        self.wait()

    def wait(self) -> None:
        """Return once the thread has done all that it was given."""
        if not self._closed:
            self._thread.submit(lambda: None).result()

    def remove(self) -> None:
        """Delete the file. A later edit writes it again."""
        self._timer.stop()
        self.wait()
        self._written = 0
        try:
            self.file.remove()
        except OSError as error:
            self.failed.emit(error)

    def close(self) -> None:
        """Delete the file and stop, because the document was saved or discarded and is closing."""
        self.following = False
        self._idle.stop()
        self.remove()
        self._thread.shutdown()
        self._closed, self._changes = True, []

    def _drop_deleted_text(self) -> None:
        if any(change.start < change.end for change in self._changes):
            self._snapshot()
            self.flush()

    def _snapshot(self) -> None:
        self.restart(self._origin, take(self._text, 0, self._length))

    def _record(self, position: int, _removed: int, added: int) -> None:
        if not self.following:
            return
        if self._privacy.is_private():
            self.has_private_text = True
        # Qt's counts may include the separator that ends every document. So the amount removed is
        # worked out from the document's length before and after.
        length = self._text.characterCount() - 1
        start, end = min(position, length), min(position + added, length)
        self._changes.append(
            Change(start, end + self._length - length, take(self._text, start, end))
        )
        self._length = length
        self._idle.start()
        if not self._timer.isActive():
            self._timer.start()

    def _write(self, origin: Origin, changes: list[Change], written: int) -> None:
        try:
            if written and not self._failing:
                self.file.append(changes[written:])
            else:
                self.file.write(origin, changes)
        except OSError as error:
            if not self._failing:
                self.failed.emit(error)
            self._failing = True
        else:
            self._failing = False
