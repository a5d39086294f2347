"""Find and replace, in a bar above the page."""

import itertools

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QTextCursor
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QTextEdit,
)

from foretype.base.plurals import counted
from foretype.session import Edit
from foretype_desktop.documents.search import Search, Span
from foretype_desktop.page import Page
from foretype_desktop.page.positions import select, units
from foretype_desktop.widgets.messages import announce, plain_label
from foretype_desktop.widgets.notices import close_button
from foretype_desktop.workspace import Workspace

MOST_MATCHES = 1000  # counted or highlighted
MAX_REPLACEMENTS = 500_000  # at once; each takes about 30 µs and an entry in the undo history
DELAY = 120  # ms from a key in the field to the search


class FindBar(QFrame):
    """Searches the front document for plain text, wrapping round at its ends."""

    def __init__(self, window: Workspace) -> None:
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
        window.column.insertWidget(0, self)
        window.page_added.connect(self._follow)
        self._follow(window.page)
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
        self._count()
        self._changed()
        self.query.selectAll()
        self.query.setFocus()

    def dismiss(self) -> None:
        """Hide the bar and go back to the text."""
        self._search_timer.stop()
        self._window.page.setFocus()
        self.hide()
        for page in self._window.pages:
            page.editor.highlight("find", [])

    def find_next(self, backwards: bool = False) -> None:
        """Select the match after the selection, or the one before."""
        if not self.query.text():
            self.open()
        elif self._search_timer.isActive():
            self._search_again()
        else:
            start, end = self._selection()
            self._select(start if backwards else end, backwards)

    def replace(self) -> None:
        """Replace the selected match, if one is selected, and go to the next."""
        self._search_timer.stop()
        start, end = self._selection()
        if (start, end) in self._search().forwards(start, end):
            if not self._window.page.session.replace([Edit(start, end, self.replacement.text())]):
                return
            end = start + units(self.replacement.text())
        self._select(end)
        self._count()

    def replace_all(self) -> None:
        """Replace every match, as one step to undo."""
        self._search_timer.stop()
        search, new = self._search(), self.replacement.text()
        # Each match costs far more than a character does, so a smaller text already needs a bar.
        with self._window.status.busy("Replacing…", search.end * 20) as report:
            matches = itertools.islice(search.forwards(), MAX_REPLACEMENTS + 1)
            edits = [Edit(start, end, new) for start, end in matches]
            report(0.3)
            if len(edits) > MAX_REPLACEMENTS:
                problem = f"There are more than {MAX_REPLACEMENTS:,} matches, the most at once."
                self._window.notify(f"Nothing was replaced. {problem}")
            elif self._window.page.session.replace(edits):
                self._tell(f"{len(edits):,} replaced" if edits else "No matches")
            else:
                self._tell("Nothing was replaced")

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

    def _search(self) -> Search:
        options = (self.match_case.isChecked(), self.whole_words.isChecked())
        return Search(self._window.document.text, self.query.text(), *options)

    def _selection(self) -> Span:
        return self._window.page.editor.field.selection()

    def _select(self, position: int, backwards: bool = False) -> None:
        search = self._search()
        match = next(search.backwards(position) if backwards else search.forwards(position), None)
        if match is None:
            wrapped = search.backwards(search.end) if backwards else search.forwards(0, position)
            match = next(wrapped, None)
            where = "end" if backwards else "top"
            self._window.say(f"Continued from the {where}." if match else "No matches.")
        if match:
            self._window.page.editor.select(*match)

    def _search_again(self) -> None:
        self._search_timer.stop()
        if self._count():
            self._select(self._selection()[0])
        self._changed()

    def _count(self) -> int:
        count = sum(1 for _ in itertools.islice(self._search().forwards(), MOST_MATCHES + 1))
        if count > MOST_MATCHES:
            self._tell(f"{MOST_MATCHES:,}+ matches")
        else:
            self._tell(counted(count, "match") if count else "No matches" * bool(self.query.text()))
        return count

    def _tell(self, text: str) -> None:
        self.result.setText(text)
        announce(self, text)

    def _highlight(self) -> None:
        """Mark the matches on screen."""
        if not self.isVisible():
            return
        editor, theme = self._window.page.editor, self._window.theme
        selections = []
        for match in itertools.islice(self._search().forwards(*editor.range_in()), MOST_MATCHES):
            selection = QTextEdit.ExtraSelection()
            selection.cursor = select(QTextCursor(editor.document()), *match)
            selection.format.setBackground(QColor(theme.found))
            selection.format.setFontUnderline(True)  # so that colour is not the only sign
            selections.append(selection)
        editor.highlight("find", selections)


def _field(name: str) -> QLineEdit:
    field = QLineEdit(placeholderText=name)
    field.setAccessibleName(name)
    field.setMinimumWidth(120)
    return field
