"""A dialog that gathers files and folders of the user's texts."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtWidgets import (
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from foretype_builder.corpus.reading import SUFFIXES
from foretype_desktop.dialogs.dialog import Button, Dialog, Role, paragraph
from foretype_desktop.widgets.path_dialog import Mode, ask_for_paths

FORMATS = "plain text, Markdown, Word, OpenDocument, RTF, PDF, EPUB, HTML, mail, chats or tables"

_PATTERNS = " ".join(f"*{suffix}" for suffix in SUFFIXES)


class TextChooser(Dialog):
    """An explanation, a list of paths, and a ``form`` for any further choices."""

    def __init__(self, parent: QWidget, title: str, explanation: str, verb: str) -> None:
        super().__init__(parent, title, Button.Cancel, width=80)
        self.list = QListWidget()
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setAccessibleName("Files and folders")
        self.form = QFormLayout()
        self.go = self.button_box.addButton(verb, Role.AcceptRole)
        self.go.setEnabled(False)

        side = QVBoxLayout()
        for text, slot in (
            ("Add &Files…", self._choose_files),
            ("Add F&older…", self._choose_folder),
            ("&Remove", self._remove),
        ):
            button = QPushButton(text, autoDefault=False)
            button.clicked.connect(slot)
            side.addWidget(button)
        side.addStretch()
        row = QHBoxLayout()
        row.addWidget(self.list)
        row.addLayout(side)
        self.stack(paragraph(explanation), row, self.form).setStretchFactor(row, 1)

    @property
    def paths(self) -> list[Path]:
        return [Path(self.list.item(row).text()) for row in range(self.list.count())]

    def add(self, paths: Iterable[Path]) -> None:
        listed = set(self.paths)
        self.list.addItems([str(path) for path in paths if path not in listed])
        self.go.setEnabled(self.list.count() > 0)

    def _choose_files(self) -> None:
        kinds = f"Texts ({_PATTERNS});;All files (*)"
        self.add(ask_for_paths(self, "Add Files", Mode.ExistingFiles, kinds))

    def _choose_folder(self) -> None:
        self.add(ask_for_paths(self, "Add Folder", Mode.Directory))

    def _remove(self) -> None:
        for item in self.list.selectedItems():
            self.list.takeItem(self.list.row(item))
        self.go.setEnabled(self.list.count() > 0)
