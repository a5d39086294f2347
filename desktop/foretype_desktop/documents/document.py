"""An open document: its page, the file that it came from, and its journal."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from foretype.base.errors import ForetypeError
from foretype.base.files import remove_leftovers, replacing
from foretype_desktop.documents.journal import Journal
from foretype_desktop.documents.limits import check_size, check_text
from foretype_desktop.documents.line_ends import Lines
from foretype_desktop.documents.lines import put, take
from foretype_desktop.documents.recovery import Change, Origin, RecoveryFile
from foretype_desktop.documents.text_file import TextFormat, digest, read_bytes
from foretype_desktop.documents.word_count import WordCount
from foretype_desktop.page import Page

UNTITLED = "Untitled"
FIRST_WORDS = 28  # characters
_SEARCHED = 200  # positions; the first words are looked for in so many


class OpenDocument(QObject):
    """What one tab holds. It asks the user nothing: failures are raised."""

    changed = Signal()  # its name, its format or whether it is saved
    beginning_changed = Signal()  # its first words may have

    def __init__(self, page: Page, untitled_name: str, may_store: Callable[[], bool]) -> None:
        super().__init__(page)
        self.page = page
        self.text = page.editor.document()
        self.origin = Origin()
        self.untitled_name = untitled_name
        self.words = WordCount(self.text)
        self.journal = Journal(self.text, lambda: self.unsaved, may_store)
        self._was_unsaved = False
        self.text.modificationChanged.connect(self._follow_unsaved)
        self.text.contentsChanged.connect(self._follow_unsaved)
        page.editor.changed.connect(self._follow_change)

    @property
    def name(self) -> str:
        """What the window's title calls it."""
        return self.origin.path.name if self.origin.path else self.untitled_name

    @property
    def first_words(self) -> str:
        """The start of the text, in whole words where it can be, to tell untitled ones apart."""
        words = self.page.editor.field.read(0, _SEARCHED).lstrip().partition("\n")[0].split()
        line = " ".join(words)
        if len(line) <= FIRST_WORDS:
            return line
        return line[: FIRST_WORDS + 1].rpartition(" ")[0] or line[:FIRST_WORDS]

    @property
    def label(self) -> str:
        """What its tab and questions call it. Never for the title, which other programs read."""
        is_untitled = self.origin.path is None and self.untitled_name.startswith(UNTITLED)
        return (self.first_words if is_untitled else "") or self.name

    @property
    def blank(self) -> bool:
        """Whether it is untitled and empty."""
        return self.origin.path is None and self.text.isEmpty()

    @property
    def unsaved(self) -> bool:
        """Whether closing it would lose something."""
        return self.text.isModified() and not self.blank

    def lines(self) -> Lines:
        """The whole text."""
        return take(self.text, 0, self.text.characterCount() - 1)

    def load(self, origin: Origin, lines: Lines) -> None:
        """Show a file's text in place of whatever was here."""
        self._replay([Change(0, 0, lines)])
        self._settle(origin, lines)

    def restore(self, file: RecoveryFile, origin: Origin, changes: Iterable[Change]) -> None:
        """Show the text of a claimed recovery file, which becomes this document's own."""
        self._replay(changes)
        self.journal.remove()
        self.journal.file = file
        lines = self.lines()
        with suppress(UnicodeEncodeError):
            saved = replace(origin, digest=digest(origin.format.encode(lines)))
            if _digest_on_disk(origin.path) == saved.digest:  # the crash came just after a save
                self._settle(saved, lines)
                return
        self.origin = origin
        self.journal.restart(origin, lines)
        self.text.setModified(True)
        self.journal.flush()
        self.changed.emit()

    def give_up(self) -> None:
        """Count the text as no loss, because the user has saved or discarded it."""
        self.text.setModified(False)
        self.journal.remove()

    def save(self, path: Path, format_: TextFormat) -> bytes:
        """Write the text, and return the bytes. Whatever is raised, nothing has changed."""
        lines = self.lines()
        data = format_.encode(lines)
        check_text(lines.text)  # or it could not be opened again
        check_size(len(data))
        # A crash during the save must leave recovery text that is no older than the file.
        self.journal.flush()
        self.journal.wait()
        with replacing(path) as temporary:
            temporary.write_bytes(data)
        with suppress(OSError):
            remove_leftovers(path)
        self._settle(Origin(path, format_, digest(data)), lines)
        return data

    def changed_on_disk(self) -> bool:
        """Whether the file now holds something other than what was last read or written."""
        return _digest_on_disk(self.origin.path) not in (None, self.origin.digest)

    def notice_deletion(self) -> bool:
        """If the file has newly gone, count the text as unsaved, for it is now the only copy."""
        if self.origin.path is None or self.origin.digest is None or self.origin.path.exists():
            return False
        self.origin = replace(self.origin, digest=None)
        self.text.setModified(True)
        self.journal.flush()
        return True

    def _follow_change(self, position: int, _removed: int, _added: int) -> None:
        if position < _SEARCHED and self.origin.path is None:
            self.beginning_changed.emit()

    def _follow_unsaved(self) -> None:
        if self.unsaved != self._was_unsaved:
            self._was_unsaved = self.unsaved
            self.changed.emit()

    def _replay(self, changes: Iterable[Change]) -> None:
        self.journal.following = False
        self.text.setUndoRedoEnabled(False)
        try:
            self.page.editor.clear()
            whole = QTextCursor(self.text)
            whole.beginEditBlock()  # so that the page hears of it once
            try:
                for change in changes:
                    last = self.text.characterCount() - 1  # a damaged file's edits may lie past it
                    put(self.text, min(change.start, last), min(change.end, last), change.lines)
            finally:
                whole.endEditBlock()
        finally:
            self.text.setUndoRedoEnabled(True)
            self.journal.following = True
        self.page.editor.moveCursor(QTextCursor.MoveOperation.Start)

    def _settle(self, origin: Origin, lines: Lines) -> None:
        """The text and the file are now the same."""
        self.origin = origin
        self.text.setModified(False)
        self.journal.restart(origin, lines)
        self.journal.remove()
        self.changed.emit()


def _digest_on_disk(path: Path | None) -> str | None:
    """None where there is no file, so that saving would overwrite nothing."""
    try:
        return digest(read_bytes(path)) if path else None
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ForetypeError):
        return ""  # something is there that cannot be read as a document
