"""The dialog in which a boost is chosen, fetched or removed."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QGroupBox,
    QHBoxLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from foretype.boost.setup.catalogue import MODELS, ModelSpec
from foretype.boost.setup.store import is_built_in, is_installed, is_removable
from foretype_desktop.dialogs.dialog import Button, Dialog, Role, paragraph
from foretype_desktop.widgets.path_dialog import Mode, ask_for_paths

_WIDTH = 96  # characters
_ABOUT = (
    "The boost is a small neural model that reads the paragraphs before the cursor and makes "
    "more of the chips and underlines right, in English. It runs on this computer: a download is "
    "the only time that Foretype uses the network, and nothing that you write is sent."
)


class BoostDialog(Dialog):
    """Each button says what is wanted, and closes the dialog."""

    wanted = Signal(str, object)  # a name, and the folder to take it from or None
    unwanted = Signal(str)  # a name to remove
    turned_off = Signal()

    def __init__(self, parent: QWidget, chosen: str | None, running: bool) -> None:
        super().__init__(parent, "Boost")
        boxes = (self._box(spec, running and spec.name == chosen) for spec in MODELS.values())
        column = self.stack(paragraph(_ABOUT), *boxes)
        if chosen:
            self.button_box.addButton("Turn &Off", Role.ActionRole).clicked.connect(self.turned_off)
        self.button_box.button(Button.Close).setFocus()  # a stray Enter must not remove a model
        width = self.fontMetrics().averageCharWidth() * _WIDTH
        self.resize(width, column.totalHeightForWidth(width))
        for signal in self.wanted, self.unwanted, self.turned_off:
            signal.connect(self.accept)

    def _box(self, spec: ModelSpec, in_use: bool) -> QGroupBox:
        name = spec.name
        box = QGroupBox(f"{spec.title} (in use)" if in_use else spec.title)
        terms = paragraph("It came with Foretype." if is_built_in(name) else spec.terms, muted=True)
        use = partial(self.wanted.emit, name, None)
        if not is_installed(name):
            actions = {"Download": use, "From a Folder…": partial(self._ask_for_folder, spec)}
        else:
            actions = {} if in_use else {"Use": use}
        if is_removable(name):
            actions["Remove"] = partial(self.unwanted.emit, name)
        row = QHBoxLayout()
        for label, action in actions.items():
            button = QPushButton(label, autoDefault=True)
            button.setAccessibleName(f"{label.rstrip('…')}: the {name} boost")
            button.setAccessibleDescription(terms.text())
            button.clicked.connect(lambda _checked=False, action=action: action())
            row.addWidget(button)
        row.addStretch()
        column = QVBoxLayout(box)
        column.addWidget(paragraph(spec.summary))
        column.addWidget(terms)
        column.addLayout(row)
        return box

    def _ask_for_folder(self, spec: ModelSpec) -> None:
        title = f"Choose the Folder That Holds {spec.repository}"
        for folder in ask_for_paths(self, title, Mode.Directory):
            self.wanted.emit(spec.name, folder)
