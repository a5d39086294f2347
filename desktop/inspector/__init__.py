"""The inspector: the model's candidates at the caret, as a table and as a word cloud."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt

from desktop.window import Window

if TYPE_CHECKING:
    from desktop.inspector.panel import Panel


class Inspector(QObject):
    """Adds the menu item. The panel is neither imported nor built until it is first opened."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self.panel: Panel | None = None
        self.action = window.add_action("view", "&Inspector", self._show, "Ctrl+I", checked=False)

    def _show(self, shown: bool) -> None:
        if self.panel is None:
            from desktop.inspector.panel import Panel

            self.panel = Panel(self._window)
            self.panel.toggleViewAction().toggled.connect(self.action.setChecked)
            self._window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.panel)
        self.panel.setVisible(shown)
