"""Asks which senders of a chat or a mailbox are the user, so that only their words are learned."""

from itertools import islice

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from foretype_desktop.widgets.messages import plain_label

_MOST_SENDERS = 500


class SendersDialog(QDialog):
    """A list of senders to tick. None is ticked at first: a guess could learn someone else."""

    def __init__(self, parent: QWidget, senders: dict[str, int]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Which of These Is You?")
        label = plain_label(
            "These files hold messages. Tick each name or address that is yours. "
            "What the others wrote is not learned."
        )
        label.setWordWrap(True)
        self._names = list(islice(senders, _MOST_SENDERS))
        self.list = QListWidget()
        self.list.setAccessibleName("Senders")
        self.list.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        for name in self._names:
            count = f"{senders[name]:,} message{'' if senders[name] == 1 else 's'}"
            item = QListWidgetItem(f"{name[:80]} ({count})", self.list)
            item.setSizeHint(QSize(0, 2 * self.fontMetrics().height()))  # an easy target
        self.list.itemSelectionChanged.connect(self._show_choice)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go = buttons.addButton("", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.setSpacing(12)
        for widget in (label, self.list, buttons):
            column.addWidget(widget)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 64)
        self._show_choice()
        self.finished.connect(self.deleteLater)

    @property
    def chosen(self) -> list[str]:
        return [name for row, name in enumerate(self._names) if self.list.item(row).isSelected()]

    def _show_choice(self) -> None:
        """A click anywhere on a row, or Space, selects it. The tick only shows that."""
        for item in map(self.list.item, range(self.list.count())):
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
            state = Qt.CheckState.Checked if item.isSelected() else Qt.CheckState.Unchecked
            item.setCheckState(state)
        self.go.setText("&Learn" if self.chosen else "&None of These")
