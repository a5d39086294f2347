"""The text widget: it hands keys to its session, which makes the edits."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from PySide6.QtCore import QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragLeaveEvent,
    QDropEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from foretype.app.settings import Settings
from foretype.errors import ForetypeError
from foretype.predictor import Predictor
from foretype.session import Edit, Session
from foretype_desktop.page import keys, positions
from foretype_desktop.page.column import Column
from foretype_desktop.page.limits import check_size, check_text
from foretype_desktop.page.text_field import QtTextField

Standard = QKeySequence.StandardKey


class Editor(Column):
    """Keys that are not about typing are left to Qt, whose edits the session only follows."""

    acted = Signal()  # the user has done something, and the chips are due at once
    stirred = Signal()  # the text or the caret has changed, perhaps as one step of many
    changed = Signal(int, int, int)  # position, removed, added
    typed = Signal(str)
    took = Signal(str)  # a chip, with Tab, or grey text
    copied = Signal(int, int)
    menu_wanted = Signal(QPoint, int)  # where on the screen, and for which position
    refused = Signal(str)  # why a paste was not made
    painting = Signal(QPainter)  # over the text, in the viewport's coordinates

    def __init__(self, predictor: Predictor, settings: Settings, parent: QWidget) -> None:
        super().__init__(parent)
        self.field = QtTextField(self)
        self.session = Session(self.field, predictor, settings)
        self.composing = False  # an input method shows text that it has not yet committed
        self._showing_preedit = False
        # Wraps work on so many characters. The window sets it, to say what a long wait is for.
        self.busy: Callable[[str, int], AbstractContextManager[object]] = lambda *_: nullcontext()
        self.setAccessibleName("Text")
        self.document().contentsChange.connect(self._follow_change)
        self.cursorPositionChanged.connect(self._follow_caret)
        self.selectionChanged.connect(self._follow_caret)

    def select(self, start: int, end: int) -> None:
        """Select a range, and bring it into view."""
        self.setTextCursor(positions.select(self.textCursor(), start, end))

    def undo(self) -> None:
        self.session.undo()
        self.stirred.emit()

    def redo(self) -> None:
        self.session.redo()
        self.stirred.emit()

    def copy(self) -> None:
        self._report_copy()
        super().copy()

    def cut(self) -> None:
        self._report_copy()
        super().cut()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.chip_slot(event, self.session.settings) is not None:
            event.ignore()  # the page takes chips, wherever in it the focus is
            return
        if self.isReadOnly() or not (self._type(event) or self._command(event)):
            super().keyPressEvent(event)
        self.acted.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Commit text through the session, and leave it to Qt to show the unfinished part."""
        if self.isReadOnly():
            return
        if self.composing:  # or a committed line break would strand it in the line above
            self._show_preedit(QInputMethodEvent())
        text, cursor = event.commitString(), self.textCursor()
        if event.replacementLength():
            last = self.document().characterCount() - 1
            start = min(max(0, cursor.position() + event.replacementStart()), last)
            self.select(start, min(start + event.replacementLength(), last))
        replaces = event.replacementLength() or event.preeditString()
        if text or (replaces and self.textCursor().hasSelection()):
            self.session.type(text.replace("\r\n", "\n"), composed=True)
        self._show_preedit(QInputMethodEvent(event.preeditString(), event.attributes()))
        if text:
            self.typed.emit(text)
        self.acted.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self.menu_wanted.emit(event.globalPos(), self.cursorForPosition(event.pos()).position())
        else:
            point = self.viewport().mapToGlobal(self.cursorRect().bottomLeft())
            self.menu_wanted.emit(point, self.textCursor().position())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setClipRect(event.rect())
            self.painting.emit(painter)

    def dropEvent(self, event: QDropEvent) -> None:
        """Move dragged text as two edits. Qt would report all that lies between as replaced."""
        is_own = event.source() in (self, self.viewport())
        if not is_own or event.dropAction() != Qt.DropAction.MoveAction or self.isReadOnly():
            super().dropEvent(event)
            return
        self.dragLeaveEvent(QDragLeaveEvent())  # hides the caret that shows where it would land
        event.accept()
        start, end = self.field.selection()
        target = self.cursorForPosition(event.position().toPoint()).position()
        if not start <= target <= end:
            text = self.field.read(start, end)
            self.session.replace(sorted([Edit(start, end, ""), Edit(target, target, text)]))
            target -= (end - start) * (target > end)
            self.select(target, target + end - start)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Dropped files are the window's to open."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        if not text or self.isReadOnly():
            return
        start, end = self.field.selection()
        try:
            check_size(self.document().characterCount() - (end - start) + len(text))
            check_text(self._line_before(start) + text + self._line_after(end))
        except ForetypeError as error:
            self.refused.emit(f"The text was not pasted. {error}")
            return
        cursor = self.textCursor()
        with self.busy("Pasting…", len(text)):
            cursor.beginEditBlock()  # a step of its own: see TextSurface.apply
            positions.write(cursor, text)
            cursor.endEditBlock()
        self.setTextCursor(cursor)

    def createMimeDataFromSelection(self) -> QMimeData:
        """Plain text only, with the no-break spaces that Qt would turn into spaces."""
        data = QMimeData()
        data.setText(self.field.read(*self.field.selection()))
        return data

    def _type(self, event: QKeyEvent) -> bool:
        session = self.session
        if text := keys.typed_text(event):
            session.type(text)
            self.typed.emit(text)
        elif keys.is_plain(event, Qt.Key.Key_Tab):
            if event.isAutoRepeat() and session.tab_takes_chip:
                return True  # a key that is held too long takes one chip
            with self._indenting():
                chip = session.tab()
            if chip:
                self.took.emit(chip.text)
        elif event.key() == Qt.Key.Key_Backtab and keys.modifiers(event) in keys.SHIFT_AT_MOST:
            with self._indenting():
                session.indent(outwards=True)
        elif event.key() == Qt.Key.Key_Backspace and keys.modifiers(event) in keys.SHIFT_AT_MOST:
            return session.backspace()
        elif keys.is_plain(event, Qt.Key.Key_Escape):
            event.setAccepted(bool(session.candidates.pending or session.candidates.continuation))
            session.reject_correction()
        elif event.matches(Standard.MoveToNextChar) or event.matches(Standard.MoveToNextWord):
            text = session.take_continuation(one_word=event.matches(Standard.MoveToNextWord))
            if text:
                self.took.emit(text)
            return bool(text)
        else:
            return False
        return True

    def _command(self, event: QKeyEvent) -> bool:
        """Qt would run its own versions of these, and the session would not hear of them."""
        commands = {
            Standard.Undo: self.undo,
            Standard.Redo: self.redo,
            Standard.Copy: self.copy,
            Standard.Cut: self.cut,
        }
        for key, command in commands.items():
            if event.matches(key):
                command()
                return True
        return False

    def _indenting(self) -> AbstractContextManager[object]:
        start, end = self.field.selection()
        return self.busy("Indenting…", end - start)

    def _show_preedit(self, event: QInputMethodEvent) -> None:
        self.composing = bool(event.preeditString())
        self._showing_preedit = True  # Qt reports this as a change of the whole paragraph
        try:
            super().inputMethodEvent(event)
        finally:
            self._showing_preedit = False

    def _line_before(self, position: int) -> str:
        return self.field.read(self.document().findBlock(position).position(), position)

    def _line_after(self, position: int) -> str:
        block = self.document().findBlock(position)
        return self.field.read(position, block.position() + block.length() - 1)

    def _report_copy(self) -> None:
        if self.textCursor().hasSelection():
            self.copied.emit(*self.field.selection())

    def _follow_change(self, position: int, removed: int, added: int) -> None:
        if not self._showing_preedit:
            self.session.changed(position, removed, added)
            self.changed.emit(position, removed, added)
            self.stirred.emit()

    def _follow_caret(self) -> None:
        self.session.moved()
        self.stirred.emit()
