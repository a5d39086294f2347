"""Find and replace, in a bar above the page."""

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QTextEdit,
)

from desktop.messages import announce, plain_label
from desktop.notices import close_button
from desktop.page import Page
from desktop.page.positions import read, select
from desktop.status import counted
from foretype.session import Edit

if TYPE_CHECKING:
    from desktop.window import Window

MOST_MATCHES = 1000  # counted or highlighted
DELAY = 120  # ms from a key in the field to the search


class FindBar(QFrame):
    """Searches the front document for plain text, wrapping round at its ends."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window = window
        self.setAccessibleName("Find and replace")
        self.query = _field("Find")
        self.replacement = _field("Replace with")
        self.match_case = QCheckBox("Match &case")
        self.whole_words = QCheckBox("Wh&ole words")
        self.result = plain_label(muted=True)
        self.result.setMinimumWidth(self.fontMetrics().horizontalAdvance("1,000+ matches "))
        self._replacing = self._lay_out()

        self._search_timer = QTimer(self, singleShot=True, interval=DELAY)
        self._search_timer.timeout.connect(self._search_again)
        self._highlight_timer = QTimer(self, singleShot=True)
        self._highlight_timer.timeout.connect(self._highlight)
        self.query.textEdited.connect(lambda: self._search_timer.start())
        self.match_case.toggled.connect(self._search_again)
        self.whole_words.toggled.connect(self._search_again)
        window.page_added.connect(self._follow)
        window.page_changed.connect(self._changed)
        window.settings_changed.connect(self._changed)
        self.hide()

    def open(self, replacing: bool = False) -> None:
        """Show the bar, with the selected words to look for."""
        selected = self._window.page.editor.textCursor().selectedText()
        if 0 < len(selected) <= 200 and "\u2029" not in selected:
            self.query.setText(selected)
        for widget in self._replacing:
            widget.setVisible(replacing)
        for first, second in itertools.pairwise(self._tab_order):  # Qt forgets it on reparenting
            self.setTabOrder(first, second)
        self.show()
        self._changed()
        self.query.selectAll()
        self.query.setFocus()

    def dismiss(self) -> None:
        """Hide the bar and go back to the text."""
        self._search_timer.stop()
        self._window.page.setFocus()
        self.hide()
        for page in self._window.pages:
            page.editor.setExtraSelections([])

    def find_next(self, backwards: bool = False) -> None:
        """Select the match after the selection, or the one before."""
        if not self.query.text():
            self.open()
        elif self._search_timer.isActive():
            self._search_again()
        else:
            cursor = self._window.page.editor.textCursor()
            self._select(cursor.selectionStart() if backwards else cursor.selectionEnd(), backwards)

    def replace(self) -> None:
        """Replace the selected match, if one is selected, and go to the next."""
        page = self._window.page
        cursor = page.editor.textCursor()
        self._search_timer.stop()
        match = self._find(cursor.selectionStart())
        if not match.isNull() and self._edit(match) == self._edit(cursor):
            page.replace([self._edit(cursor)])
            page.editor.setTextCursor(cursor)  # it has moved to the end of the new text
        self._select(cursor.selectionEnd())
        self._count()

    def replace_all(self) -> None:
        """Replace every match, as one step to undo."""
        size = self._window.document.text.characterCount()
        self._search_timer.stop()
        # Each match costs far more than a character does, so a smaller text already needs a bar.
        with self._window.status.busy("Replacing…", size * 20) as report:
            edits = []
            for match in self._matches():
                edits.append(self._edit(match))
                if len(edits) % 1000 == 0:
                    report(match.position() / size / 2)
            if edits:
                self._window.page.replace(edits)
        self._tell(f"{len(edits):,} replaced" if edits else "No matches")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focused, QPushButton):
            focused.click()
        elif focused is self.replacement:
            self.replace()
        else:
            self.find_next(bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def _lay_out(self) -> tuple[QLineEdit, QPushButton, QPushButton]:
        """Place the controls, and return those that only replacing needs."""
        previous, following = QPushButton("Previous"), QPushButton("Next")
        one, every = QPushButton("&Replace"), QPushButton("Replace &All")
        previous.clicked.connect(lambda: self.find_next(backwards=True))
        following.clicked.connect(lambda: self.find_next())
        one.clicked.connect(self.replace)
        every.clicked.connect(self.replace_all)
        cross = close_button("Close the find bar", self.dismiss)

        options = (self.match_case, self.whole_words, self.result, cross)
        right = QHBoxLayout()
        for option in options:
            right.addWidget(option)
        grid = QGridLayout(self)
        grid.setContentsMargins(16, 8, 8, 8)
        grid.setColumnStretch(0, 1)
        grid.addLayout(right, 0, 3)
        rows = ((self.query, previous, following), (self.replacement, one, every))
        for row, widgets in enumerate(rows):
            for column, widget in enumerate(widgets):
                grid.addWidget(widget, row, column)
        self._tab_order = (self.query, *rows[1], previous, following, *options[:2], cross)
        return rows[1]

    def _follow(self, page: Page) -> None:
        page.editor.textChanged.connect(self._changed)
        page.editor.verticalScrollBar().valueChanged.connect(self._changed)
        page.editor.verticalScrollBar().rangeChanged.connect(self._changed)

    def _changed(self) -> None:
        if self.isVisible():
            self._highlight_timer.start()

    def _find(
        self, position: int, backwards: bool = False, text: QTextDocument | None = None
    ) -> QTextCursor:
        flags = QTextDocument.FindFlag(0)
        if backwards:
            flags |= QTextDocument.FindFlag.FindBackward
        if self.match_case.isChecked():
            flags |= QTextDocument.FindFlag.FindCaseSensitively
        if self.whole_words.isChecked():
            flags |= QTextDocument.FindFlag.FindWholeWords
        # Qt reads each no-break space of the document as a space.
        query = self.query.text().replace("\xa0", " ")
        return (text or self._window.document.text).find(query, position, flags)

    def _matches(self, text: QTextDocument | None = None) -> Iterator[QTextCursor]:
        position = 0
        while not (match := self._find(position, text=text)).isNull():
            position = match.selectionEnd()
            yield match

    def _edit(self, match: QTextCursor) -> Edit:
        return Edit(match.selectionStart(), match.selectionEnd(), self.replacement.text())

    def _select(self, position: int, backwards: bool = False) -> None:
        match = self._find(position, backwards)
        if match.isNull() and (position or backwards):
            end = self._window.document.text.characterCount() - 1
            match = self._find(end if backwards else 0, backwards)
            if not match.isNull():
                self._window.say(f"Continued from the {'end' if backwards else 'top'}.")
        if not match.isNull():
            self._window.page.editor.setTextCursor(match)
        elif self.query.text():
            self._window.say("No matches.")

    def _search_again(self) -> None:
        self._search_timer.stop()
        if self._count():
            self._select(self._window.page.editor.textCursor().selectionStart())
        self._changed()

    def _count(self) -> int:
        count = sum(1 for _ in itertools.islice(self._matches(), MOST_MATCHES + 1))
        if count > MOST_MATCHES:
            self._tell(f"{MOST_MATCHES:,}+ matches")
        else:
            self._tell(counted(count, "match") if count else "No matches" * bool(self.query.text()))
        return count

    def _tell(self, text: str) -> None:
        self.result.setText(text)
        announce(self, text)

    def _highlight(self) -> None:
        """Mark the matches on screen. They are sought in a copy of that part, however rare."""
        if not self.isVisible():
            return
        editor, theme = self._window.page.editor, self._window.theme
        start = editor.cursorForPosition(QPoint()).block().position()
        last = editor.cursorForPosition(editor.viewport().rect().bottomRight()).block()
        visible = QTextDocument()
        visible.setPlainText(read(editor.document(), start, last.position() + last.length() - 1))
        selections = []
        for match in itertools.islice(self._matches(visible), MOST_MATCHES):
            selection = QTextEdit.ExtraSelection()
            span = (start + match.selectionStart(), start + match.selectionEnd())
            selection.cursor = select(QTextCursor(editor.document()), *span)
            selection.format.setBackground(QColor(theme.found))
            selection.format.setFontUnderline(True)  # so that colour is not the only sign
            selections.append(selection)
        editor.setExtraSelections(selections)


def _field(name: str) -> QLineEdit:
    field = QLineEdit(placeholderText=name)
    field.setAccessibleName(name)
    field.setMinimumWidth(120)
    return field
