"""The settings of the input method, which brings the chips to other programs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from foretype.base.errors import ForetypeError, reason
from foretype_desktop.dialogs.settings_form import Form
from foretype_desktop.jobs.waiting import wait_for
from foretype_ibus import input_source


def add_other_programs(form: Form) -> None:
    """Add the input method's switches. The first installs or removes it, and is not a setting."""
    use = QCheckBox("Use Foretype in other programs")
    use.setObjectName("input method")
    form.rows.addRow(use)
    learn = form.switch("learn_elsewhere", "Learn from what I type in other programs")
    form.note("Some password prompts cannot be recognised.")
    outcome = form.note()
    outcome.setProperty("muted", False)
    outcome.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def show_state() -> None:
        use.setChecked(input_source.is_installed())
        learn.setEnabled(use.isChecked())

    def change(on: bool) -> None:
        said: list[str] = []
        step = input_source.install if on else input_source.remove
        try:
            wait_for("Installing…" if on else "Removing…", lambda: said.append(step()))
        except (ForetypeError, OSError) as error:
            said.append(reason(error))
        outcome.setText(said[0])
        show_state()

    use.clicked.connect(change)
    show_state()
