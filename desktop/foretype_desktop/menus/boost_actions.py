"""Offers, fetches, chooses and removes boosts."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction

from foretype.base.errors import ForetypeError
from foretype.boost.setup.catalogue import DEFAULT, LICENCE, MEGABYTE, MODELS
from foretype.boost.setup.install import install
from foretype.boost.setup.store import remove
from foretype_desktop.dialogs.boost import BoostDialog
from foretype_desktop.jobs.job import Job
from foretype_desktop.widgets.messages import open_dialog, show_error
from foretype_desktop.workspace import Workspace


class BoostActions(QObject):
    """``action`` is the menu's item, which is off while a boost is being fetched."""

    def __init__(self, window: Workspace, action: QAction) -> None:
        super().__init__(window)
        self.window, self._action = window, action
        self._is_offered = False  # in this run

    def offer(self) -> None:
        """Offer it until that is answered. The line has the terms, so its button may download."""
        window = self.window
        if window.settings.boost_offered or self._is_offered:
            return
        self._is_offered = True
        notice = window.notify(
            "The boost suggests better words and finds more mistakes. It works offline. "
            f"It is a {DEFAULT.download_size // MEGABYTE} MB download from huggingface.co "
            f"({LICENCE} licence).",
            {"Get the Boost": partial(self.use, DEFAULT.name)},
            can_wait=True,
        )
        notice.dismissed.connect(lambda: window.engine.change_settings(boost_offered=True))

    def show_dialog(self) -> None:
        boost = self.window.engine.boost
        dialog = BoostDialog(self.window, boost.choice, running=boost.client is not None)
        dialog.wanted.connect(self.use)
        dialog.unwanted.connect(self._remove)
        dialog.turned_off.connect(partial(self._choose, None))
        open_dialog(dialog)

    def use(self, name: str, source: Path | None = None) -> None:
        """Turn a boost on, after fetching it if it is missing or damaged."""
        job = Job(
            self.window,
            f"Getting the {MODELS[name].title} Boost",
            partial(install, name, source=source),
        )
        job.succeeded.connect(lambda: self._choose(name))
        job.destroyed.connect(self._allow_dialog)
        self._action.setEnabled(False)
        job.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # typing can go on
        job.show()

    def _allow_dialog(self) -> None:
        self._action.setEnabled(True)

    def _remove(self, name: str) -> None:
        if name == self.window.engine.boost.choice:
            self._choose(None)  # Windows cannot delete what a process has open
        try:
            remove(name)
        except ForetypeError as error:
            show_error(self.window, str(error))
        else:
            self.window.say(f"The {name} boost is removed.")

    def _choose(self, name: str | None) -> None:
        self.window.engine.change_settings(boost=name, boost_offered=True)
        self.window.engine.boost.restart()
