"""The inspector: the model's candidates at the cursor, as a table and as a word cloud."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt

from foretype_desktop.workspace import Workspace

if TYPE_CHECKING:
    from foretype_desktop.inspector.panel import Panel


class Inspector(QObject):
    """Adds the menu items. The panel is neither imported nor built until it is first opened."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self.panel: Panel | None = None
        menu = window.add_submenu("view", "&Advanced")
        self.action = window.add_action(menu, "&Inspector", self._show, "Ctrl+I", checked=False)
        window.add_action(menu, "&Go to Inspector", self._focus, "Ctrl+Shift+I")

    def _focus(self) -> None:
        """Tab accepts a suggestion, so the keyboard needs another way into the panel."""
        self._show(True)
        if self.panel is not None:
            self.panel.table.setCurrentCell(0, 0)
            self.panel.table.setFocus()

    def _show(self, shown: bool) -> None:
        if self.panel is None:
            from foretype_desktop.inspector.panel import Panel  # its cloud needs NumPy

            self.panel = Panel(self._window)
            self.panel.toggleViewAction().toggled.connect(self.action.setChecked)
            self._window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.panel)
        self.panel.setVisible(shown)
