"""Tells the user how a job went, and names everything that it skipped."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from foretype_desktop.dialogs.dialog import Dialog
from foretype_desktop.widgets.messages import plain_label

_MOST_LINES = 5000


class Report(Dialog):
    """A summary over a list that can be scrolled and copied."""

    def __init__(self, parent: QWidget, summary: str, skipped: list[str]) -> None:
        super().__init__(parent, "Foretype")
        self.summary = plain_label(f"{summary} Skipped: {len(skipped):,}" if skipped else summary)
        lines = skipped[:_MOST_LINES]
        if len(skipped) > len(lines):
            lines.append(f"…and {len(skipped) - len(lines):,} more.")
        self.skipped = QPlainTextEdit("\n".join(lines), readOnly=True, tabChangesFocus=True)
        self.skipped.setAccessibleName("Skipped")
        self.skipped.setMinimumWidth(self.fontMetrics().averageCharWidth() * 90)
        self.stack(self.summary, self.skipped)
        self.skipped.setVisible(bool(skipped))
