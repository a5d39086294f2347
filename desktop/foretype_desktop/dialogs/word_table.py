"""The user's words as a table that stays quick with 100,000 rows.

Searching and sorting are done on the list itself: Qt's proxy would call Python for every row.
"""

from collections.abc import Callable
from operator import attrgetter

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from foretype.profile import Entry, Status
from foretype.text.tokens import key_of

Index = QModelIndex | QPersistentModelIndex

STATUS_NAMES = {
    Status.LEARNED: "Learned",
    Status.ADDED: "Added",
    Status.FORGOTTEN: "Never suggested",
    Status.RULE: "Rule",
    Status.SENTENCE: "Sentence",
    Status.PHRASE: "Phrase",
}
_MISSPELT = "Misspelt? Not offered"
_COLUMNS = {"word": "Word or sentence", "status": "Kind", "uses": "Uses", "replacement": "Becomes"}
_FIELDS = list(_COLUMNS)
_ROOT = QModelIndex()


class WordTable(QAbstractTableModel):
    """``shown`` holds the entries that pass the search, in the order of the rows."""

    def __init__(self, is_misspelt: Callable[[str], bool]) -> None:
        """``is_misspelt`` is slow, and is asked only of the learned words that are in view."""
        super().__init__()
        self._is_misspelt = is_misspelt
        self.entries: list[Entry] = []
        self.shown: list[Entry] = []
        self._search = ""
        self._is_wanted: Callable[[Entry], bool] | None = None
        self._order = -1, Qt.SortOrder.AscendingOrder  # as the profile lists them

    def set_entries(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.sort(*self._order)

    def search(self, text: str, is_wanted: Callable[[Entry], bool] | None) -> None:
        self._search, self._is_wanted = key_of(text.strip()), is_wanted
        self._show()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = column, order
        if column >= 0:
            self.entries.sort(
                key=attrgetter(_FIELDS[column]) if column else lambda entry: entry.word.lower(),
                reverse=order is Qt.SortOrder.DescendingOrder,
            )
        self._show()

    def rowCount(self, parent: Index = _ROOT) -> int:  # noqa: N802
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: Index = _ROOT) -> int:  # noqa: N802
        return 0 if parent.isValid() else len(_COLUMNS)

    def headerData(  # noqa: N802
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal:
            return _COLUMNS[_FIELDS[section]]
        return None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        entry = self.shown[index.row()]
        match _FIELDS[index.column()]:
            case "word":
                return entry.word
            case "status" if entry.status is Status.LEARNED and self._is_misspelt(entry.word):
                return _MISSPELT
            case "status":
                return STATUS_NAMES[entry.status]
            case "uses":
                return f"{max(round(entry.uses), 1):,}" if entry.uses else ""
        return entry.replacement.replace("\n", " ↵ ")

    def _show(self) -> None:
        search, is_wanted = self._search, self._is_wanted
        self.beginResetModel()
        self.shown = [
            entry
            for entry in self.entries
            if (search in key_of(entry.word) or search in key_of(entry.replacement))
            and (is_wanted is None or is_wanted(entry))
        ]
        self.endResetModel()
