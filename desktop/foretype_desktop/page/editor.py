"""The text widget: it hands keys to its session, which makes the edits."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from PySide6.QtCore import QMimeData, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragLeaveEvent,
    QDropEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from foretype.session import Edit, EditRefusedError, Key, Session, TextField, chip_slot
from foretype_desktop.failure import reported
from foretype_desktop.memory import check_room, explain
from foretype_desktop.page import keys, positions
from foretype_desktop.page.column import Column
from foretype_desktop.page.limits import check_edits
from foretype_desktop.page.text_field import QtTextField

Standard = QKeySequence.StandardKey


class Editor(Column):
    """Keys that are not about typing are left to Qt, whose edits the session only follows."""

    acted = Signal()  # the user has done something, and the chips are due at once
    erased = Signal()  # Backspace or Delete was pressed
    changed_or_moved = Signal()  # the text changed or the caret moved, perhaps mid-action
    changed = Signal(int, int, int)  # position, removed, added
    menu_wanted = Signal(QPoint, int)  # where on the screen, and for which position
    refused = Signal(str)  # why an edit was not made
    painting = Signal(QPainter)  # over the text, in the viewport's coordinates

    def __init__(self, open_session: Callable[[TextField], Session], parent: QWidget) -> None:
        super().__init__(parent)
        self.field = QtTextField(self)
        self.session = open_session(self.field)
        self.session.refused.connect(self.refused.emit)
        self.composing = False  # an input method shows text that it has not yet committed
        self.grey_areas: list[QRect] = []  # where the grey text was painted, in the viewport
        self._showing_preedit = False
        self._clicked_grey = False  # the click that is under way has accepted the grey text
        # ``busy(label, characters)`` wraps slow work. The window replaces it, to show the label.
        self.busy: Callable[[str, int], AbstractContextManager[object]] = lambda *_: nullcontext()
        self.setAccessibleName("Text")
        self.viewport().setMouseTracking(True)
        self.document().contentsChange.connect(self._follow_change)
        self.cursorPositionChanged.connect(self._follow_caret)
        self.selectionChanged.connect(self._follow_caret)

    def select(self, start: int, end: int) -> None:
        """Select a range, and bring it into view."""
        self.setTextCursor(positions.select(self.textCursor(), start, end))

    def undo(self) -> None:
        self.session.press(Key("Undo"))

    def redo(self) -> None:
        self.session.press(Key("Redo"))

    def copy(self) -> None:
        self.session.learn(*self.field.selection())
        super().copy()

    @reported()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = keys.key_of(event)
        if self.composing and chip_slot(key, self.session.settings) is not None:
            QGuiApplication.inputMethod().commit()
        start, end = self.field.selection()
        with self.busy("Indenting…", end - start if key.is_any("Tab", "Shift+Tab") else 0):
            handled = self.session.press(key)
        if not handled:
            self._pass_on(event)
        if event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self.erased.emit()
        if not handled:
            self.acted.emit()

    @reported()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._clicked_grey = (
            is_left and self._is_on_grey(event) and self.session.take_continuation()
        )
        if not self._clicked_grey:
            super().mousePressEvent(event)

    @reported()
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._clicked_grey:  # it would select a word, for the next key to type over
            super().mouseDoubleClickEvent(event)

    @reported()
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        shape = shapes.PointingHandCursor if self._is_on_grey(event) else shapes.IBeamCursor
        if shape != self.viewport().cursor().shape():
            self.viewport().setCursor(shape)
        if not (self._clicked_grey and event.buttons()):
            super().mouseMoveEvent(event)

    @reported()
    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Commit text through the session, and leave it to Qt to show the unfinished part."""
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
        self.acted.emit()

    @reported()
    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self.menu_wanted.emit(event.globalPos(), self.cursorForPosition(event.pos()).position())
        else:
            point = self.viewport().mapToGlobal(self.cursorRect().bottomLeft())
            self.menu_wanted.emit(point, self.textCursor().position())

    @reported()
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setClipRect(event.rect())
            self.painting.emit(painter)

    @reported()
    def dropEvent(self, event: QDropEvent) -> None:
        """Move dragged text as two edits. Qt would report all that lies between as replaced."""
        is_own = event.source() in (self, self.viewport())
        if not is_own or event.dropAction() != Qt.DropAction.MoveAction:
            super().dropEvent(event)
            return
        self.dragLeaveEvent(QDragLeaveEvent())  # hides the caret that shows where it would land
        event.accept()
        start, end = self.field.selection()
        target = self.cursorForPosition(event.position().toPoint()).position()
        if not start <= target <= end:
            text = self.field.read(start, end)
            if self.session.replace(sorted([Edit(start, end, ""), Edit(target, target, text)])):
                if target > end:
                    target -= end - start
                self.select(target, target + end - start)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Dropped files are the window's to open."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    @reported()
    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text().replace("\0", "")  # or no program would take the file for text
        if not text:
            return
        try:
            check_edits(self.document(), [Edit(*self.field.selection(), text)])
            check_room(text)
        except MemoryError as error:
            self.refused.emit(f"Not pasted. {explain(error)}")
            return
        except EditRefusedError as error:
            self.refused.emit(str(error))
            return
        cursor = self.textCursor()
        with self.busy("Pasting…", len(text)):
            cursor.beginEditBlock()  # a step of its own: see QtTextField.replace
            positions.write(cursor, text)
            cursor.endEditBlock()
        self.setTextCursor(cursor)

    def createMimeDataFromSelection(self) -> QMimeData:
        """Plain text only, with the no-break spaces that Qt would turn into spaces."""
        data = QMimeData()
        data.setText(self.field.read(*self.field.selection()))
        return data

    def _is_on_grey(self, event: QMouseEvent) -> bool:
        return any(area.contains(event.position().toPoint()) for area in self.grey_areas)

    def _pass_on(self, event: QKeyEvent) -> None:
        if event.matches(Standard.Copy):  # Qt's own copy would not learn from the text
            self.copy()
        elif (
            keys.is_printable(event)
            and not keys.modifiers(event) & Qt.KeyboardModifier.ControlModifier
        ):
            event.ignore()  # an unassigned shortcut must not type its letter
        else:
            super().keyPressEvent(event)

    def _show_preedit(self, event: QInputMethodEvent) -> None:
        self.composing = bool(event.preeditString())
        self._showing_preedit = True  # Qt reports this as a change of the whole paragraph
        try:
            super().inputMethodEvent(event)
        finally:
            self._showing_preedit = False

    def _follow_change(self, position: int, removed: int, added: int) -> None:
        if not self._showing_preedit:
            self.session.changed(position, removed, added)
            self.changed.emit(position, removed, added)
            self.changed_or_moved.emit()

    def _follow_caret(self) -> None:
        self.session.moved()
        self.changed_or_moved.emit()
