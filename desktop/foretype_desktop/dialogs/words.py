"""The one dialog for learned, added and forgotten words, rules, sentences and phrases."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache, partial

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QTableView,
    QVBoxLayout,
)

from foretype.base.errors import ForetypeError, reason
from foretype.profile import Entry, Status
from foretype.profile.word_list import write_entries
from foretype.text.language import language_for
from foretype.text.tokens import key_of
from foretype_builder.learning import import_words
from foretype_desktop.dialogs.entry import EntryDialog
from foretype_desktop.dialogs.word_table import STATUS_NAMES, WordTable
from foretype_desktop.jobs.profile_job import run_on_profile
from foretype_desktop.jobs.waiting import wait_for
from foretype_desktop.widgets.messages import ask, attempt, plain_label, show_error
from foretype_desktop.widgets.path_dialog import Mode, ask_for_paths
from foretype_desktop.widgets.status import QUICK
from foretype_desktop.workspace import Workspace

_ALL, _UNLISTED = "All kinds", "In no dictionary"
_WIDTHS = (44, 24, 8)  # of the first columns, in characters
_SENTENCE_WIDTH = 78  # of the first, while only sentences or phrases are listed
_CHARACTERS_PER_ENTRY = 40  # listing an entry takes as long as opening so much text


class WordsDialog(QDialog):
    """Opens on the learned words that no dictionary has. Every change is stored as it is made."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window, self._engine = window, window.engine
        self.language = QComboBox()  # each has its own words
        self.language.setAccessibleName("Language")
        for code in self._engine.models.languages.predictors:
            self.language.addItem(language_for(code).name, code)
        self._code = window.page.session.language.code
        self.language.setCurrentIndex(self.language.findData(self._code))
        self.table = WordTable(lambda word: self._engine.user.is_misspelt(word, self._code))
        self._in_dictionary = cache(self._engine.user.is_in_dictionary)
        self._kinds: dict[str, Callable[[Entry], bool] | None] = {
            _ALL: None,
            _UNLISTED: self._is_unlisted,
            **{name: partial(_has_status, status) for status, name in STATUS_NAMES.items()},
        }
        self._is_kind_chosen = False  # by the user
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.kind = QComboBox()
        self.kind.setAccessibleName("Kind")
        self.kind.addItems(list(self._kinds))
        self.view = QTableView(showGrid=False, wordWrap=False)
        self.count = plain_label(muted=True)
        self.buttons = {
            text: QPushButton(text, autoDefault=False)
            for text in ("&New…", "&Edit…", "&Delete", "&Import…", "E&xport…", "&Close")
        }
        self._lay_out()

        slots = self._new, self._edit, self._delete, self._import, self._export, self.accept
        for button, slot in zip(self.buttons.values(), slots, strict=True):
            button.clicked.connect(slot)
        QShortcut(QKeySequence.StandardKey.Delete, self.view, self._delete).setContext(
            Qt.ShortcutContext.WidgetShortcut
        )
        self.view.activated.connect(self._edit)
        self.search.textChanged.connect(self._search)
        self.kind.currentIndexChanged.connect(self._choose_kind)
        self.language.currentIndexChanged.connect(self._load)
        self.table.modelReset.connect(self._describe)
        self.view.selectionModel().selectionChanged.connect(self._describe)
        window.profile_changed.connect(self._load)
        self._load()
        with self._busy("Checking your words…"):
            if any(map(self._is_unlisted, self.table.entries)):
                self.kind.setCurrentText(_UNLISTED)
                self._is_kind_chosen = False

    def _lay_out(self) -> None:
        character = self.fontMetrics().averageCharWidth()
        view = self.view
        view.setAccessibleName("Words and rules")
        view.setTabKeyNavigation(False)
        view.setModel(self.table)
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.verticalHeader().hide()
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = QHeaderView(Qt.Orientation.Horizontal, stretchLastSection=True)
        view.setHorizontalHeader(header)
        # Left to follow the selection, a header asks the table about every selected row.
        header.setSelectionModel(QItemSelectionModel(self.table, header))
        header.setSectionsClickable(True)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        view.setSortingEnabled(True)
        for column, width in enumerate(_WIDTHS):
            view.setColumnWidth(column, character * width)

        top, bottom = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.search, 1)
        top.addWidget(self.kind)
        if self.language.count() > 1:
            top.addWidget(self.language)
        for button in self.buttons.values():
            bottom.addWidget(button)
        bottom.insertStretch(3)
        column_of_rows = QVBoxLayout(self)
        column_of_rows.setSpacing(10)
        column_of_rows.addLayout(top)
        column_of_rows.addWidget(view, 1)
        column_of_rows.addWidget(self.count)
        column_of_rows.addLayout(bottom)
        self.resize(character * 115, self.fontMetrics().height() * 32)

    def _load(self) -> None:
        if self.language.currentData() not in self._engine.models.languages.predictors:
            self.reject()  # the language has been turned off meanwhile
            return
        self._code = self.language.currentData()
        self.setWindowTitle(f"My Words and Rules ({self.language.currentText()})")
        scrolled = self.view.verticalScrollBar().value()
        with self._busy("Listing your words…"):
            self.table.set_entries(self._engine.user.entries(self._code))
        self.view.verticalScrollBar().setValue(scrolled)

    def _busy(self, text: str) -> AbstractContextManager[object]:
        """Progress for a long list, and for the first listing, whose length is not yet known."""
        size = len(self.table.entries) * _CHARACTERS_PER_ENTRY or QUICK
        return self._window.status.busy(text, size)

    def _is_unlisted(self, entry: Entry) -> bool:
        return entry.status is Status.LEARNED and not self._in_dictionary(entry.word, self._code)

    def _choose_kind(self) -> None:
        self._is_kind_chosen = True
        lists_sentences = self._chosen_status().is_sentence
        self.view.setColumnHidden(len(_WIDTHS), lists_sentences)  # only a rule becomes something
        width = _SENTENCE_WIDTH if lists_sentences else _WIDTHS[0]
        self.view.setColumnWidth(0, self.fontMetrics().averageCharWidth() * width)
        self._filter()

    def _chosen_status(self) -> Status:
        """The kind of entry that is listed, or ``ADDED`` where that is no single kind."""
        statuses = {name: status for status, name in STATUS_NAMES.items()}
        return statuses.get(self.kind.currentText(), Status.ADDED)

    def _search(self) -> None:
        """A search is of everything, unless the user chose a kind."""
        if not self._is_kind_chosen:
            self.kind.setCurrentText(_ALL)
        self._filter()

    def _filter(self) -> None:
        self.table.search(self.search.text(), self._kinds[self.kind.currentText()])

    def _selected(self) -> list[Entry]:
        # By ranges: Qt's list of selected rows would make an object for each.
        selection = self.view.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        return [e for rows in ranges for e in self.table.shown[rows.top() : rows.bottom() + 1]]

    def _describe(self) -> None:
        shown, total, selected = len(self.table.shown), len(self.table.entries), self._selected()
        if total:
            is_doubtful = shown and self.kind.currentText() == _UNLISTED
            advice = ". Delete any that are wrong." if is_doubtful else ""
            self.count.setText(f"Showing {shown:,} of {total:,}{advice}")
        else:
            self.count.setText("Nothing yet. Foretype learns what you type and then save or copy.")
        self.buttons["&Edit…"].setEnabled(len(selected) == 1)
        self.buttons["&Delete"].setEnabled(bool(selected))
        self.buttons["E&xport…"].setEnabled(bool(total))

    def _new(self) -> None:
        entry = self._ask_for(Entry(self._chosen_status(), self.search.text().strip()))
        if entry and self._put(entry):
            self._reveal(entry)

    def _reveal(self, new: Entry) -> None:
        """Select a new entry, and first list its kind if the search or the kind hides it."""

        def rows() -> list[int]:
            wanted = new.status, key_of(new.word)
            shown = enumerate(self.table.shown)
            return [row for row, entry in shown if (entry.status, key_of(entry.word)) == wanted]

        if not rows():
            self.search.clear()
            self.kind.setCurrentText(STATUS_NAMES[new.status])
            self._is_kind_chosen = False
        for row in rows():
            self.view.selectRow(row)

    def _edit(self) -> None:
        for old in self._selected()[:1]:
            new = self._ask_for(old)
            if new and self._put(new) and _identity(new) != _identity(old):
                self._remove([old])

    def _put(self, entry: Entry) -> bool:
        return attempt(self, partial(self._engine.user.put_words, [entry], self._code))

    def _ask_for(self, entry: Entry) -> Entry | None:
        dialog = EntryDialog(self, entry)
        accepted = dialog.exec()
        dialog.deleteLater()
        return dialog.entry if accepted else None

    def _delete(self) -> None:
        entries = self._selected()
        question = f"Delete these {len(entries):,} entries? This cannot be undone."
        if len(entries) == 1 or (entries and ask(self, question, ["Delete"], destructive=True)):
            row = self.view.currentIndex().row()
            self._remove(entries)
            self.view.selectRow(min(row, len(self.table.shown) - 1))

    def _remove(self, entries: list[Entry]) -> None:
        try:
            with self._busy("Deleting…"):
                self._engine.user.delete_words(entries, self._code)
        except ForetypeError as error:
            show_error(self, f"The words are still in the file. {error}")

    def _import(self) -> None:
        kinds = "Word lists (*.csv *.txt *.dic);;All files (*)"
        for path in ask_for_paths(self, "Import Words", Mode.ExistingFile, kinds):
            private = self._engine.settings.private
            work = partial(import_words, path, private)
            run_on_profile(self._engine, self, "Import Words", work, self._code)

    def _export(self) -> None:
        kinds = "CSV (*.csv)"
        for path in ask_for_paths(self, "Export Words", Mode.AnyFile, kinds, name="my-words.csv"):
            try:
                wait_for("Exporting…", partial(write_entries, self.table.entries, path))
            except OSError as error:
                show_error(self, f"{path.name} could not be written. {reason(error)}")
            else:
                exported = sum(entry.status is not Status.SENTENCE for entry in self.table.entries)
                but = "" if exported == len(self.table.entries) else ", without your sentences,"
                self.count.setText(f"Exported all {exported:,}{but} to {path}")


def _identity(entry: Entry) -> tuple[str, str]:
    """Storing an entry overwrites the one with the same identity."""
    if entry.status.is_sentence:
        return "sentence", entry.word
    return "rule" if entry.status is Status.RULE else "word", key_of(entry.word)


def _has_status(status: Status, entry: Entry) -> bool:
    return entry.status is status
