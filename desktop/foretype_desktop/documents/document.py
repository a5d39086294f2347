"""An open document: its page, the file that it came from, and its journal."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from foretype.base.errors import ForetypeError
from foretype.base.files import remove_leftovers, replacing
from foretype.privacy.masking import MASK, masked
from foretype_desktop.documents.journal import Journal, Privacy
from foretype_desktop.documents.limits import check_size, check_text
from foretype_desktop.documents.line_ends import Lines
from foretype_desktop.documents.lines import put, take
from foretype_desktop.documents.previews import telling_line
from foretype_desktop.documents.recovery import Change, Origin, RecoveryFile
from foretype_desktop.documents.same_bytes import keep_bytes
from foretype_desktop.documents.text_file import TextFormat, digest, read_bytes
from foretype_desktop.documents.word_count import WordCount
from foretype_desktop.page import Page

UNTITLED = "Untitled"
FIRST_WORDS = 28  # characters
_SEARCHED = 200  # positions; the first words are looked for in so many


class OnDisk(Enum):
    """How a document's file compares with what was last read or written."""

    SAME = auto()  # also where the document has no file yet
    CHANGED = auto()
    GONE = auto()
    UNREACHABLE = auto()  # as when its folder is locked, or its server is down


class _Reload(NamedTuple):
    """A reload in the undo history. Undoing or redoing it brings the other format back."""

    step: int  # how many steps can be undone just after it
    other_format: TextFormat
    other_guessed_line: str | None


class OpenDocument(QObject):
    """What one tab holds. It asks the user nothing: failures are raised."""

    changed = Signal()  # its name, its format or whether it is saved
    beginning_changed = Signal()  # its first words may have changed

    def __init__(self, page: Page, untitled_name: str, privacy: Privacy) -> None:
        super().__init__(page)
        self.page = page
        self.text = page.editor.document()
        self.origin = Origin()
        self.untitled_name = untitled_name
        self.copied_from: Path | None = None  # the Word file or the like whose words it holds
        self.words = WordCount(self.text)
        self.journal = Journal(self.text, lambda: self.unsaved, privacy)
        # A line for the user to check, while the encoding is a guess that they have not confirmed.
        self.guessed_line: str | None = None
        self._was_unsaved = False
        self._is_loss_noticed = False
        self._reloads: list[_Reload] = []
        self._undone_reloads: list[_Reload] = []
        self.text.undoCommandAdded.connect(self._undone_reloads.clear)
        self.text.contentsChanged.connect(self._follow_undo)
        self.text.modificationChanged.connect(self._follow_unsaved)
        self.text.contentsChanged.connect(self._follow_unsaved)
        page.editor.changed.connect(self._follow_change)

    @property
    def name(self) -> str:
        """What the window's title calls it."""
        return self.origin.path.name if self.origin.path else self.untitled_name

    @property
    def first_words(self) -> str:
        """The start of the text, in whole words where it can be, to tell untitled ones apart.

        It stops before any secret, since it may become the file's name.
        """
        start = masked(self.page.editor.field.read(0, _SEARCHED)).partition(MASK)[0].lstrip()
        line = " ".join(start.partition("\n")[0].split())
        if len(line) <= FIRST_WORDS:
            return line
        return line[: FIRST_WORDS + 1].rpartition(" ")[0] or line[:FIRST_WORDS]

    @property
    def label(self) -> str:
        """What its tab and questions call it. Never for the title, which other programs read."""
        is_untitled = self.origin.path is None and self.untitled_name.startswith(UNTITLED)
        if is_untitled and self.first_words:
            return self.first_words
        return self.name

    @property
    def blank(self) -> bool:
        """Whether it is untitled and empty."""
        return self.origin.path is None and self.text.isEmpty()

    @property
    def unsaved(self) -> bool:
        """Whether closing it would lose something."""
        return self.text.isModified() and not self.blank

    @property
    def was_emptied_by_reload(self) -> bool:
        """True if a reload has left it empty, so that its text is now only in the undo history."""
        if not (self._reloads and self.text.isEmpty()):
            return False
        return self._reloads[-1].step == self.text.availableUndoSteps()

    def lines(self) -> Lines:
        """The whole text."""
        return take(self.text, 0, self.text.characterCount() - 1)

    def load(self, origin: Origin, lines: Lines, is_guess: bool = False) -> None:
        """Show a file's text in place of whatever was here. It cannot be undone."""
        self._replay([Change(0, 0, lines)])
        self.guessed_line = telling_line(lines.text) if is_guess else None
        self._settle(origin, lines)

    def reload(self, origin: Origin, lines: Lines, is_guess: bool) -> None:
        """Show the file's present text, as one step that can be undone."""
        if lines != self.lines():
            self.journal.following = False
            try:
                put(self.text, 0, self.text.characterCount() - 1, lines)
            finally:
                self.journal.following = True
            step = self.text.availableUndoSteps()
            self._reloads.append(_Reload(step, self.origin.format, self.guessed_line))
        self.guessed_line = telling_line(lines.text) if is_guess else None
        self._settle(origin, lines)

    def confirm_encoding(self) -> None:
        """The user has said that the text looks right."""
        self.guessed_line = None
        self.changed.emit()

    def restore(
        self, file: RecoveryFile, origin: Origin, changes: Iterable[Change], is_guess: bool
    ) -> None:
        """Show the text of a claimed recovery file, which becomes this document's own."""
        self._replay(changes)
        self.journal.remove()
        self.journal.file = file
        lines = self.lines()
        self.guessed_line = telling_line(lines.text) if is_guess else None
        with suppress(UnicodeEncodeError):
            saved = replace(origin, digest=digest(origin.format.encode(lines)))
            if saved.path and _compare(saved) is OnDisk.SAME:  # the crash came just after a save
                self._settle(saved, lines)
                return
        self.origin = origin
        self.journal.restart(origin, lines)
        self.text.setModified(True)
        self.journal.flush()
        self.changed.emit()

    def give_up(self) -> None:
        """Count the text as no loss, because the user has saved or discarded it."""
        self._reloads.clear()
        self.text.setModified(False)
        self.journal.remove()

    def save(self, path: Path, format_: TextFormat) -> bytes:
        """Write the text, and return the bytes. Whatever is raised, nothing has changed."""
        lines = self.lines()
        data = format_.encode(lines)
        if self.origin.path and not format_.is_unicode:
            with suppress(OSError, ForetypeError):
                data = keep_bytes(data, read_bytes(self.origin.path), format_.encoding)
        check_text(lines.text)  # or it could not be opened again
        check_size(len(data))
        # A crash during the save must leave recovery text that is no older than the file.
        self.journal.flush()
        self.journal.wait()
        with replacing(path, keep_links=True) as temporary:
            temporary.write_bytes(data)
        with suppress(OSError):
            remove_leftovers(path)
        self.journal.has_private_text = False
        self._settle(Origin(path, format_, digest(data)), lines)
        return data

    def on_disk(self) -> OnDisk:
        """What has become of the file since it was last read or written."""
        return _compare(self.origin)

    def notice_loss(self) -> None:
        """If the file no longer holds the text, count the text as unsaved: it is the only copy.

        This happens once for each loss, so that the user can give the text up.
        """
        if self._is_loss_noticed or self.text.isEmpty() or self.on_disk() is OnDisk.SAME:
            return
        self._is_loss_noticed = True
        self.text.setModified(True)
        self.journal.flush()

    def _follow_undo(self) -> None:
        steps = self.text.availableUndoSteps()
        if self._reloads and steps < self._reloads[-1].step:
            self._undone_reloads.append(self._swap_format(self._reloads.pop()))
        elif self._undone_reloads and steps >= self._undone_reloads[-1].step:
            self._reloads.append(self._swap_format(self._undone_reloads.pop()))

    def _swap_format(self, reload: _Reload) -> _Reload:
        """Take the format from the other side of a reload. Return the record for crossing back."""
        back = _Reload(reload.step, self.origin.format, self.guessed_line)
        self.origin = replace(self.origin, format=reload.other_format)
        self.guessed_line = reload.other_guessed_line
        self.journal.restart(self.origin, self.lines())
        self.changed.emit()
        return back

    def _follow_change(self, position: int, _removed: int, _added: int) -> None:
        if position < _SEARCHED and self.origin.path is None:
            self.beginning_changed.emit()

    def _follow_unsaved(self) -> None:
        if self.unsaved != self._was_unsaved:
            self._was_unsaved = self.unsaved
            self.changed.emit()

    def _replay(self, changes: Iterable[Change]) -> None:
        self._reloads.clear()
        self._undone_reloads.clear()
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
        """Note that the text and the file are now the same."""
        self._is_loss_noticed = False
        self.origin = origin
        self.text.setModified(False)
        self.journal.restart(origin, lines)
        self.journal.remove()
        self.changed.emit()


def _compare(origin: Origin) -> OnDisk:
    if origin.path is None:
        return OnDisk.SAME
    try:
        origin.path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return OnDisk.GONE if origin.digest else OnDisk.SAME
    except OSError:
        return OnDisk.UNREACHABLE
    with suppress(OSError, ForetypeError, MemoryError):  # what cannot be read counts as changed
        if digest(read_bytes(origin.path)) == origin.digest:
            return OnDisk.SAME
    return OnDisk.CHANGED
