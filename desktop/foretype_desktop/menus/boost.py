"""Lets the user choose a boost, and says how it is doing."""

from functools import partial
from html import escape
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QObject

from foretype.app.boost import BoostState
from foretype.app.settings import AUTOMATIC
from foretype.boost import BoostError, knows
from foretype.boost.setup import store
from foretype.boost.setup.catalogue import LICENCE, MEGABYTE, MODELS
from foretype.boost.setup.install import install
from foretype_desktop.widgets.messages import show_error
from foretype_desktop.workspace import Workspace


class BoostMenu(QObject):
    """Adds Model > Boost, and the boost's state in the status bar."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self.window = window
        self.indicator = window.add_indicator("Boost")
        self._action = window.add_action("model", "&Boost…", self._show_dialog)
        window.engine.boost.state_changed.connect(self._show)
        # A first start has the chips to explain, and a notice in mid-sentence would move the text.
        window.text_kept.connect(self._offer)
        if window.settings.chips_explained:
            self._offer()

    def _offer(self) -> None:
        """Tell of the boost, once ever. The line has the terms, so its button may download."""
        window, small = self.window, MODELS["small"]
        if window.settings.boost_offered or window.settings.boost != AUTOMATIC:
            return
        if knows(window.engine.predictor.language.code) and find_spec("onnxruntime"):
            window.engine.change_settings(boost_offered=True)
            window.notify(
                "The optional boost guesses half again as many of your words, and runs offline. "
                f"It is a {small.download_size // MEGABYTE} MB download ({LICENCE} licence).",
                {"Get It": partial(self.use, small.name), "More…": self._show_dialog},
            )

    def _show_dialog(self) -> None:
        from foretype_desktop.dialogs.boost import BoostDialog

        chosen, running = self.window.settings.boost, self.window.engine.boost.client is not None
        dialog = BoostDialog(self.window, None if chosen == AUTOMATIC else chosen, running)
        dialog.wanted.connect(self.use)
        dialog.unwanted.connect(self._remove)
        dialog.turned_off.connect(partial(self._choose, None))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def use(self, name: str, source: Path | None = None) -> None:
        """Turn a boost on, after fetching it if it is missing or damaged."""
        from foretype_desktop.jobs.job import Job

        job = Job(
            self.window, f"Getting the {name.title()} Boost", partial(install, name, source=source)
        )
        job.succeeded.connect(lambda: self._choose(name))
        job.destroyed.connect(self._allow_dialog)
        self._action.setEnabled(False)
        job.show()

    def _allow_dialog(self) -> None:
        self._action.setEnabled(True)

    def _remove(self, name: str) -> None:
        if name == self.window.settings.boost:
            self._choose(None)  # Windows cannot delete what a process has open
        try:
            store.remove(name)
        except BoostError as error:
            show_error(self.window, str(error))
        else:
            self.window.say(f"The {name} boost is removed.")

    def _choose(self, name: str | None) -> None:
        self.window.engine.change_settings(boost=name, boost_offered=True)
        self.window.engine.boost.restart()

    def _show(self, state: BoostState, detail: str) -> None:
        self.indicator.setText(state)
        self.indicator.setToolTip(f"<p>{escape(detail)}</p>" if detail else "")
        self.indicator.setAccessibleDescription(detail)
        self.indicator.setVisible(bool(state))
        if detail:
            self.window.say(f"The chips carry on without the boost. {detail}")
