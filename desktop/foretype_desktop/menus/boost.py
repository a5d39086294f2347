"""Lets the user choose a boost, and says how it is doing."""

from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from foretype.app.boost_state import BoostState
from foretype_desktop.workspace import Workspace

if TYPE_CHECKING:
    from foretype_desktop.menus.boost_actions import BoostActions


class BoostMenu(QObject):
    """Adds Words > Boost, and the boost's state in the status bar."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self.window = window
        self.indicator = window.add_indicator("Boost")
        self._action = window.add_action("words", "&Boost…", lambda: self.actions.show_dialog())
        window.engine.boost.state_changed.connect(self._show)
        window.engine.boost.missing.connect(lambda: self.actions.offer())

    @cached_property
    def actions(self) -> "BoostActions":
        """They bring in NumPy, which the first key must not wait for."""
        from foretype_desktop.menus.boost_actions import BoostActions

        return BoostActions(self.window, self._action)

    def _show(self, state: BoostState, detail: str) -> None:
        self.indicator.setText(state)
        self.indicator.setToolTip(f"<p>{escape(detail)}</p>" if detail else "")
        self.indicator.setAccessibleDescription(detail)
        self.indicator.setVisible(bool(state))
        if detail:
            self.window.say(f"The chips carry on without the boost. {detail}")
