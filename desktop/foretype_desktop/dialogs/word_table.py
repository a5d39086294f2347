"""The user's words as a table that stays quick with 100,000 rows.

Searching and sorting are done on the list itself: Qt's proxy would call Python for every row.
"""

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
}
_COLUMNS = {"word": "Word", "status": "Kind", "uses": "Uses", "replacement": "Becomes"}
_FIELDS = list(_COLUMNS)
_ROOT = QModelIndex()


class WordTable(QAbstractTableModel):
    """``shown`` holds the entries that pass the search, in the order of the rows."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self.shown: list[Entry] = []
        self._search = ""
        self._status: Status | None = None
        self._order = -1, Qt.SortOrder.AscendingOrder  # as the profile lists them

    def set_entries(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.sort(*self._order)

    def search(self, text: str, status: Status | None) -> None:
        self._search, self._status = key_of(text.strip()), status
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
        uses = f"{max(round(entry.uses), 1):,}" if entry.uses else ""
        replacement = entry.replacement.replace("\n", " ↵ ")
        return (entry.word, STATUS_NAMES[entry.status], uses, replacement)[index.column()]

    def _show(self) -> None:
        search, status = self._search, self._status
        self.beginResetModel()
        self.shown = [
            entry
            for entry in self.entries
            if (status is None or entry.status is status)
            and (search in entry.word.lower() or search in entry.replacement.lower())
        ]
        self.endResetModel()
