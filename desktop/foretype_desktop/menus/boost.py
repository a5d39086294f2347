"""Lets the user choose a boost, and says how it is doing. Its models are imported late."""

from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import QObject, Qt

from foretype.app.boost import BoostState
from foretype.base.errors import ForetypeError
from foretype_desktop.jobs.job import Job
from foretype_desktop.widgets.messages import open_dialog, show_error
from foretype_desktop.workspace import Workspace


class BoostMenu(QObject):
    """Adds Words > Boost, and the boost's state in the status bar."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self.window = window
        self._is_offered = False  # in this run
        self.indicator = window.add_indicator("Boost")
        self._action = window.add_action("words", "&Boost…", self._show_dialog)
        window.engine.boost.state_changed.connect(self._show)
        window.engine.boost.missing.connect(self._offer)

    def _offer(self) -> None:
        """Offer it until that is answered. The line has the terms, so its button may download."""
        from foretype.boost.setup.catalogue import DEFAULT, LICENCE, MEGABYTE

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

    def _show_dialog(self) -> None:
        from foretype_desktop.dialogs.boost import BoostDialog

        boost = self.window.engine.boost
        dialog = BoostDialog(self.window, boost.choice, running=boost.client is not None)
        dialog.wanted.connect(self.use)
        dialog.unwanted.connect(self._remove)
        dialog.turned_off.connect(partial(self._choose, None))
        open_dialog(dialog)

    def use(self, name: str, source: Path | None = None) -> None:
        """Turn a boost on, after fetching it if it is missing or damaged."""
        from foretype.boost.setup.catalogue import MODELS
        from foretype.boost.setup.install import install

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
        from foretype.boost.setup.store import remove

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

    def _show(self, state: BoostState, detail: str) -> None:
        self.indicator.setText(state)
        self.indicator.setToolTip(f"<p>{escape(detail)}</p>" if detail else "")
        self.indicator.setAccessibleDescription(detail)
        self.indicator.setVisible(bool(state))
        if detail:
            self.window.say(f"The chips carry on without the boost. {detail}")
