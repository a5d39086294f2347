"""Looks after the engine: its notices, its loading, and settings that other programs change."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from foretype.base.settings import Settings
from foretype_desktop import failure
from foretype_desktop.memory import give_back
from foretype_desktop.page.idle import IdleJob
from foretype_desktop.widgets.notices import Notice
from foretype_desktop.workspace import Workspace

SETTLE = 100  # ms; another editor may save the file in several steps
PAINTED = 30  # ms; by then the first chips are on screen
TIDY = 500  # ms after files were opened or saved, in case more follow


class EngineWatch(QObject):
    """Private mode that is turned on in another running copy holds here at once."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._problem = self._delay = ""
        self._notice: Notice | None = None
        settled = QTimer(self, singleShot=True, interval=SETTLE)
        settled.timeout.connect(window.engine.refresh_settings)
        watcher = QFileSystemWatcher([str(Settings.path().parent)], self)
        watcher.directoryChanged.connect(lambda: settled.start())
        window.closing.connect(lambda: watcher.blockSignals(True))
        window.engine.noticed.connect(self._tell)
        window.engine.models.delayed.connect(self._explain_delay)
        window.engine.models.failed.connect(self._report_failure)
        window.predictor_changed.connect(self._end_delay)
        window.predictor_changed.connect(self._warm_up)
        self._tidying = QTimer(self, singleShot=True, interval=TIDY)
        self._tidying.timeout.connect(give_back)
        window.files_changed.connect(self._tidying.start)
        self._warming = IdleJob(self)
        self._warm_up()
        self._tell()

    def _warm_up(self) -> None:
        def steps() -> Iterator[object]:
            yield from self._window.engine.models.warm_up()
            self._tidying.start()

        self._warming.start(steps(), PAINTED)

    def _explain_delay(self, doing: str) -> None:
        self._delay = f"{doing} You can type meanwhile."
        self._window.status.say(self._delay, lasting=True)

    def _end_delay(self) -> None:
        if self._window.status.currentMessage() == self._delay:
            self._window.status.clearMessage()

    def _report_failure(self, error: BaseException) -> None:
        failure.log(error)
        self._end_delay()
        self._window.notify(f"There are no chips. Typing and saving work. {failure.cause(error)}")

    def _tell(self) -> None:
        window, engine = self._window, self._window.engine
        for text in engine.take_notices():
            window.notify(text)
        if engine.settings_problem == self._problem:
            return
        self._problem = engine.settings_problem
        if self._notice:
            self._notice.dismiss()
        if self._problem:
            self._notice = window.notify(
                f"Your settings cannot be read: {self._problem} Nothing is learned until you fix "
                "the file, or start new settings. The old file is kept.",
                {
                    "Start Anew, in Private": partial(engine.change_settings, private=True),
                    "Start Anew, and Learn": partial(engine.change_settings, private=False),
                },
            )
