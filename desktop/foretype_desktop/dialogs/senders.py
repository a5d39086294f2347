"""Asks which senders of a chat or a mailbox are the user, so that only their words are learned."""

from itertools import islice

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from foretype.base.plurals import counted
from foretype_desktop.dialogs.dialog import Button, Dialog, Role, paragraph

_MOST_SENDERS = 500


class SendersDialog(Dialog):
    """A list of senders to tick. None is ticked at first: a guess could learn someone else."""

    def __init__(self, parent: QWidget, senders: dict[str, int]) -> None:
        super().__init__(parent, "Which of These Is You?", Button.Cancel, width=64)
        label = paragraph(
            "These files hold messages. Tick each name or address that is yours. "
            "What the others wrote is not learned."
        )
        self._names = list(islice(senders, _MOST_SENDERS))
        self.list = QListWidget()
        self.list.setAccessibleName("Senders")
        self.list.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        for name in self._names:
            item = QListWidgetItem(f"{name[:80]} ({counted(senders[name], 'message')})", self.list)
            item.setSizeHint(QSize(0, 2 * self.fontMetrics().height()))  # an easy target
        self.list.itemSelectionChanged.connect(self._show_choice)
        self.go = self.button_box.addButton("", Role.AcceptRole)
        self.stack(label, self.list)
        self._show_choice()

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
