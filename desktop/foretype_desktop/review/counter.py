"""Counts the mistakes that wait in the front document, also those that are out of sight."""

from PySide6.QtCore import QObject, QTimer, Signal

from foretype_desktop.page import Page
from foretype_desktop.review.walk import AHEAD
from foretype_desktop.workspace import Workspace

PAUSE = 1500  # milliseconds without an edit, before the text that is out of sight is read
_SETTLE = 150  # milliseconds in which news of findings is gathered into one count


class MistakeCounter(QObject):
    """It reads as far as a review counts. While the user types, the last full count stands."""

    counted = Signal(int, bool)  # how many, and whether the whole text was read

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._is_on = False
        self._told = 0
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self._read_on)
        self._soon = QTimer(self, singleShot=True, interval=_SETTLE)
        self._soon.timeout.connect(self._count)
        window.page_added.connect(self._follow)
        window.page_changed.connect(self._start)
        for page in window.pages:
            self._follow(page)

    def set_on(self, on: bool) -> None:
        """While it is off, the count is 0 and nothing is read for it."""
        if on != self._is_on:
            self._is_on = on
            self._start()

    def _follow(self, page: Page) -> None:
        page.editor.changed.connect(self._wait)
        page.findings.updated.connect(self._count_soon)

    def _start(self) -> None:
        self._tell(0, is_all=True)
        self._wait()
        self._count_soon()

    def _wait(self) -> None:
        self._window.page.findings.out_of_sight = None
        self._pause.start()

    def _count_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _read_on(self) -> None:
        page = self._window.page
        if self._is_on and not _shows_everything(page):
            page.findings.out_of_sight = (0, min(_length(page), AHEAD))
            page.findings.update()
        self._count_soon()

    def _count(self) -> None:
        page = self._window.page
        if not self._is_on:
            return
        findings, found = page.findings, len(page.overlay.underlined())
        shows_everything = _shows_everything(page)
        if shows_everything or findings.out_of_sight:
            if not findings.job.busy:
                self._tell(found, _length(page) <= AHEAD)
        elif not self._pause.isActive():  # a smaller window or larger text has hidden some
            self._pause.start()
        if found > self._told and not shows_everything:  # a long text takes a while to read
            self._tell(found, is_all=False)

    def _tell(self, mistakes: int, is_all: bool) -> None:
        self._told = mistakes
        self.counted.emit(mistakes, is_all)


def _length(page: Page) -> int:
    return page.editor.document().characterCount()


def _shows_everything(page: Page) -> bool:
    return page.editor.range_in() == (0, _length(page) - 1)
