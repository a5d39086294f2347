"""Keeps the page in front supplied with the boost's readings and grey text."""

from PySide6.QtCore import QObject, QTimer

from foretype.boost import NextWordDistribution
from foretype.session.continuation import MOST, continuation
from foretype_desktop.jobs.boost_client import BoostClient
from foretype_desktop.window import Window

KEPT = MOST + 4  # readings: a continuation's worth, and a few words to backspace over
GREY_DELAY = 30  # ms; the key and its chips are painted first


class BoostScheduler(QObject):
    """Asks for the reading of the caret's context, and then for those that grey text needs."""

    def __init__(self, window: Window, client: BoostClient) -> None:
        super().__init__(client)
        self._window = window
        self._client = client
        self._answers: dict[
            str, NextWordDistribution
        ] = {}  # by text, the one used longest ago first
        self._asked: str | None = None
        self._continued: str | None = None  # the text whose grey text is settled
        self._grey = QTimer(self, singleShot=True, interval=GREY_DELAY)
        self._grey.timeout.connect(self._continue)
        client.answered.connect(self._keep)
        window.page_changed.connect(self._turn_page)
        self._page = window.page
        self._page.offered.connect(self._follow)
        self._follow()

    def stop(self) -> None:
        """Leave every page with the n-grams alone."""
        self._grey.stop()
        self._window.page_changed.disconnect(self._turn_page)
        self._page.offered.disconnect(self._follow)
        for page in self._window.pages:
            page.accept_boost(None)

    def _turn_page(self) -> None:
        if self._page in self._window.pages:
            self._page.offered.disconnect(self._follow)
        self._page = self._window.page
        self._page.offered.connect(self._follow)
        self._follow()

    def _keep(self, boosted: NextWordDistribution) -> None:
        self._answers[boosted.text] = boosted
        if len(self._answers) > KEPT:
            del self._answers[next(iter(self._answers))]
        if boosted.final and boosted.text == self._asked:
            self._asked = None
        self._follow()

    def _follow(self) -> None:
        """Give the page the reading of its present context. One of any other is never given."""
        session = self._page.session
        text = self._window.predictor.context_text(session.before)
        final = self._read(text)
        boosted = self._answers.get(text)
        if boosted and boosted is not session.adviser.boosted:
            self._page.accept_boost(boosted)
        elif final and session.before != self._continued:
            self._grey.start()

    def _read(self, text: str) -> NextWordDistribution | None:
        """The final reading of ``text`` if it is here. If it is not, it is asked for."""
        if boosted := self._answers.pop(text, None):
            self._answers[text] = boosted
            if boosted.final:
                return boosted
        if text != self._asked:
            self._asked = text
            self._client.ask(text)
        return None

    def _continue(self) -> None:
        session = self._page.session
        if not session.may_continue or session.candidates.continuation:
            return
        before, waiting = session.before, False

        def read(text: str) -> NextWordDistribution | None:
            nonlocal waiting
            boosted = self._read(text)
            waiting = boosted is None
            return boosted

        text = continuation(self._window.predictor, before, read, session.adviser.document)
        if not waiting:  # grey text appears whole, and does not grow under the user's eyes
            self._continued = before
            if text:
                self._page.accept_continuation(before, text)
