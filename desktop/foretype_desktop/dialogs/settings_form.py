"""A tab of the settings dialog: controls that show settings, and change them at once."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLabel, QSpinBox, QWidget

from foretype.app.engine import Engine
from foretype_desktop.dialogs.dialog import paragraph


class Form(QWidget):
    """Each control is put in ``controls`` under its setting's name."""

    def __init__(self, engine: Engine, controls: dict[str, QWidget]) -> None:
        super().__init__()
        self._engine, self._controls = engine, controls
        self.rows = QFormLayout(self, horizontalSpacing=16, verticalSpacing=8)
        self.rows.setContentsMargins(14, 16, 14, 8)

    def switch(self, setting: str, text: str) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(getattr(self._engine.settings, setting))
        box.toggled.connect(lambda checked: self._change(setting, checked))
        self.rows.addRow(box)
        self._controls[setting] = box
        return box

    def choice(self, setting: str, label: str, choices: Mapping[Any, str]) -> QComboBox:
        """A list of values by their names. A value set in the file is listed too."""
        current = getattr(self._engine.settings, setting)
        names = dict(choices)
        names.setdefault(current, str(current))
        values = list(names)
        box = QComboBox(minimumContentsLength=20)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.addItems(list(names.values()))
        box.setCurrentIndex(values.index(current))
        box.currentIndexChanged.connect(lambda index: self._change(setting, values[index]))
        self._add_row(setting, label, box)
        return box

    def number(self, setting: str, label: str, span: range, unit: str = "") -> None:
        box = QSpinBox(minimum=span[0], maximum=span[-1], suffix=unit)
        box.setKeyboardTracking(False)
        box.setValue(getattr(self._engine.settings, setting))
        box.valueChanged.connect(lambda value: self._change(setting, value))
        self._add_row(setting, label, box)

    def note(self, text: str = "") -> QLabel:
        label = paragraph(text, muted=True)
        self.rows.addRow(label)
        return label

    def _add_row(self, setting: str, label: str, control: QWidget) -> None:
        control.setAccessibleName(label)
        self.rows.addRow(label, control)
        self._controls[setting] = control

    def _change(self, setting: str, value: object) -> None:
        self._engine.change_settings(**{setting: value})
