"""The settings that bring the chips to other programs: the browser, and on Linux all the rest."""

from types import ModuleType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from foretype.base.errors import ForetypeError, reason
from foretype_browser import registration
from foretype_desktop.dialogs.settings_form import Form
from foretype_desktop.jobs.waiting import wait_for
from foretype_ibus import input_source


def add_other_programs(form: Form) -> None:
    _add_installer(form, "browser", "Use Foretype in my browser", registration)
    if input_source.is_available():
        use = _add_installer(form, "input method", "Use Foretype in other programs", input_source)
        learn = form.switch("learn_elsewhere", "Learn from what I type in other programs")
        learn.setEnabled(use.isChecked())
        use.toggled.connect(learn.setEnabled)
        form.note("Some password prompts cannot be recognised.")


def _add_installer(form: Form, name: str, text: str, installer: ModuleType) -> QCheckBox:
    """Add a switch that is no setting: it installs or removes, and shows the steps that are left.

    The ``installer`` has the functions ``install``, ``remove`` and ``is_installed``.
    """
    use = QCheckBox(text)
    use.setObjectName(name)
    use.setChecked(installer.is_installed())
    form.rows.addRow(use)
    outcome = form.note()
    outcome.setProperty("muted", False)
    outcome.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def change(on: bool) -> None:
        said: list[str] = []
        step = installer.install if on else installer.remove
        try:
            wait_for("Installing…" if on else "Removing…", lambda: said.append(step()))
        except (ForetypeError, OSError) as error:
            said.append(reason(error))
        outcome.setText(said[0])
        # A dialog does not grow for wrapped text unless it is told the height.
        outcome.setMinimumHeight(0)
        outcome.setMinimumHeight(outcome.heightForWidth(outcome.width()))
        use.setChecked(installer.is_installed())

    use.clicked.connect(change)
    return use
