"""When and where chips at the caret are shown."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent

from foretype.session import chip_slot
from foretype_desktop.page import keys, positions
from foretype_desktop.page.bar import ChipBar
from foretype_desktop.page.editor import Editor


class FloatingChips(QObject):
    """Floating chips cover text, so they show only while the user types.

    They are hidden when the caret moves or Esc is pressed.
    """

    def __init__(self, editor: Editor, bar: ChipBar) -> None:
        super().__init__(editor)
        self._editor, self._bar = editor, bar
        self._summoned_at: tuple[int, int] | None = None  # the selection that they are shown for
        editor.session.typed.connect(lambda _text: self._note_caret())
        editor.session.took.connect(lambda _text: self._note_caret())
        editor.erased.connect(self.summon)
        editor.reshaped.connect(self.place)
        editor.verticalScrollBar().valueChanged.connect(self.place)
        editor.installEventFilter(self)

    def summon(self) -> None:
        """Show the chips until the caret moves."""
        self._note_caret()
        self.place()

    def place(self) -> None:
        """Put the chips by the start of the caret's word, so that they stay still as it grows."""
        editor, bar = self._editor, self._bar
        if not bar.floating:
            return
        if self._summoned_at != editor.field.selection():
            self._summoned_at = None
        caret = editor.cursorRect()
        shown = bool(
            bar.wanted and self._summoned_at and editor.viewport().rect().intersects(caret)
        )
        if shown:
            around = editor.session.surrounding
            start = around.caret - positions.units(around.typed)
            word = editor.cursorRect(positions.select(editor.textCursor(), start, start))
            line = word if word.top() == caret.top() else caret
            bar.float_by(line.translated(self._origin()), editor.geometry(), self._text_in)
            bar.raise_()
        bar.setVisible(shown)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While the chips are hidden, a chip's key shows them, and accepts nothing."""
        if event.type() != QEvent.Type.KeyPress or not (self._bar.floating and self._bar.wanted):
            return False
        assert isinstance(event, QKeyEvent)
        session, key = self._editor.session, keys.key_of(event)
        if keys.is_plain(event, Qt.Key.Key_Escape):
            self._summoned_at = None
            self.place()
        elif self._summoned_at is None and (
            chip_slot(key, session.settings) is not None
            or (key.is_any("Tab") and session.candidates.best)
        ):
            self._editor.ensureCursorVisible()
            self.summon()
            return True
        return False

    def _note_caret(self) -> None:
        self._summoned_at = self._editor.field.selection()

    def _origin(self) -> QPoint:
        """The viewport's corner, in the page."""
        return self._editor.pos() + self._editor.viewport().pos()

    def _text_in(self, place: QRect) -> int:
        """The width of the text that a place in the page covers."""
        editor, place = self._editor, place.translated(-self._origin())
        y = place.center().y()
        end = editor.cursorRect(editor.cursorForPosition(QPoint(editor.width(), y)))
        is_line = end.top() <= y <= end.bottom()
        return max(0, min(end.left(), place.right()) - place.left()) if is_line else 0
