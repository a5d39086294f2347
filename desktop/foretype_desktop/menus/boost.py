"""Turns the boost on and off as the settings and the model ask, and says how it is doing."""

from functools import partial
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from foretype.app.settings import Settings
from foretype.boost import BoostError, knows
from foretype.boost.setup import store
from foretype.boost.setup.catalogue import LICENCE, MEGABYTE, MODELS
from foretype.boost.setup.install import install
from foretype_desktop.widgets.messages import show_error
from foretype_desktop.window import Window

if TYPE_CHECKING:
    from foretype_desktop.jobs.boost_client import BoostClient
    from foretype_desktop.page.boost_scheduler import BoostScheduler

START_DELAY = 300  # ms; the window and its first chips come before the boost starts to load


class Booster(QObject):
    """Adds Model > Boost, and the boost's state in the status bar."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.window = window
        self.indicator = window.add_indicator("Boost")
        self.client: BoostClient | None = None
        self._scheduler: BoostScheduler | None = None
        self._started: tuple[str | None, Path] | None = None  # the choice and the n-gram model
        self._action = window.add_action("model", "&Boost…", self._show_dialog)
        self._start = QTimer(self, singleShot=True, interval=START_DELAY)
        self._start.timeout.connect(self._follow_settings)
        self._start.start()
        window.settings_changed.connect(self._notice_settings)
        window.predictor_changed.connect(self._follow_settings)
        window.closing.connect(self._stop)
        # A first start has the chips to explain, and a notice in mid-sentence would move the text.
        window.text_kept.connect(self._offer)
        if window.settings.chips_explained:
            self._offer()

    def _offer(self) -> None:
        """Tell of the boost, once ever. The line has the terms, so its button may download."""
        window, small = self.window, MODELS["small"]
        if window.settings.boost_offered or window.settings.boost:
            return
        if knows(window.predictor.language.code) and find_spec("onnxruntime"):
            window.change_settings(boost_offered=True)
            window.notify(
                "The optional boost guesses half again as many of your words, and runs offline. "
                f"It is a {small.download_size // MEGABYTE} MB download ({LICENCE} licence).",
                {"Get It": partial(self.use, small.name), "More…": self._show_dialog},
            )

    def _show_dialog(self) -> None:
        from foretype_desktop.dialogs.boost import BoostDialog

        dialog = BoostDialog(self.window, self.window.settings.boost, self.client is not None)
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
        self._started = None  # one that has failed gets another try
        self.window.change_settings(boost=name, boost_offered=True)
        self._follow_settings()

    def _notice_settings(self, old: Settings, new: Settings) -> None:
        if old.boost != new.boost:
            self._follow_settings()

    def _follow_settings(self) -> None:
        predictor, choice = self.window.predictor, self.window.settings.boost
        if self._started == (choice, predictor.model.path):
            return
        self._stop()
        self._started = choice, predictor.model.path
        if choice is None:
            self._show("")
        elif not knows(predictor.language.code):
            self._show("Boost off: English only")
        else:
            from foretype_desktop.jobs.boost_client import BoostClient
            from foretype_desktop.page.boost_scheduler import BoostScheduler

            self._show("Boost starting…")
            self.client = BoostClient(self, choice, predictor.model.path)
            self.client.answered.connect(self._show_running)
            self.client.failed.connect(self._fail)
            self._scheduler = BoostScheduler(self.window, self.client)

    def _stop(self) -> None:
        self._start.stop()
        if self.client and self._scheduler:
            self._scheduler.stop()
            self.client.close()
        self.client = self._scheduler = None

    def _fail(self, reason: str) -> None:
        from foretype.boost.server import TOO_SLOW

        self._stop()
        self._show("Boost off: too slow" if reason == TOO_SLOW else "Boost off: it failed", reason)
        self.window.say(f"The chips carry on without the boost. {reason}")

    def _show_running(self) -> None:
        self._show("Boost on")

    def _show(self, state: str, detail: str = "") -> None:
        self.indicator.setText(state)
        self.indicator.setToolTip(f"<p>{escape(detail)}</p>" if detail else "")
        self.indicator.setAccessibleDescription(detail)
        self.indicator.setVisible(bool(state))
