"""Asks what a new model is to be made from, and what it is for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from foretype.app.user_models import MODEL_LANGUAGES, path_for
from foretype.base.signals import Progress
from foretype_desktop.dialogs.chooser import FORMATS, TextChooser
from foretype_desktop.jobs.building import build_model
from foretype_desktop.widgets.messages import attempt

TITLE = "New Model from My Texts"

_EXPLANATION = (
    f"Choose the texts to build from: {FORMATS}. "
    "Any name in them may show on a chip. "
    "Paragraphs with a label such as “password” are left out. "
    "The model stays on this computer, where only you can read it."
)
_LANGUAGES = {"": "Tell from the texts", **MODEL_LANGUAGES}


class NewModelDialog(TextChooser):
    """Stays open until the name is one that can be used, or it is cancelled."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, TITLE, _EXPLANATION, "&Build")
        self.name = QLineEdit(placeholderText="Type a name, such as Biology")
        self.languages = QComboBox()
        self.languages.addItems(list(_LANGUAGES.values()))
        self.use = QComboBox()
        self.use.addItems(
            [
                "A topic, mixed over the main model",
                "The main model (best with a million words or more)",
            ]
        )
        for label, field in (
            ("&Name", self.name),
            ("&Language", self.languages),
            ("&Use as", self.use),
        ):
            self.form.addRow(label, field)
            field.setAccessibleName(label.replace("&", ""))

    @property
    def work(self) -> Callable[[Progress], dict[str, Any]]:
        """The job that builds the model."""
        return partial(build_model, self.paths, self.language, self.output)

    @property
    def output(self) -> Path:
        return path_for(self.name.text().strip())

    @property
    def language(self) -> str | None:
        return list(_LANGUAGES)[self.languages.currentIndex()] or None

    @property
    def is_topic(self) -> bool:
        return self.use.currentIndex() == 0

    def accept(self) -> None:
        if attempt(self, lambda: self.output):
            super().accept()
        else:
            self.name.setFocus()
