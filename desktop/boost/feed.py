"""Keeps the page in front supplied with the boost's readings and grey text."""

from PySide6.QtCore import QObject, QTimer

from desktop.boost.link import Link
from desktop.window import Window
from foretype.boost import Reading
from foretype.boost.continuation import MOST, continuation

KEPT = MOST + 4  # readings: a continuation's worth, and a few words to backspace over
GREY_DELAY = 30  # ms; the key and its chips are painted first


class Feed(QObject):
    """Asks for the reading of the caret's context, and then for those that grey text needs."""

    def __init__(self, window: Window, link: Link) -> None:
        super().__init__(link)
        self._window = window
        self._link = link
        self._readings: dict[str, Reading] = {}  # by text, the one used longest ago first
        self._asked: str | None = None
        self._continued: str | None = None  # the text whose grey text is settled
        self._grey = QTimer(self, singleShot=True, interval=GREY_DELAY)
        self._grey.timeout.connect(self._continue)
        link.answered.connect(self._keep)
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
            page.accept_reading(None)

    def _turn_page(self) -> None:
        if self._page in self._window.pages:
            self._page.offered.disconnect(self._follow)
        self._page = self._window.page
        self._page.offered.connect(self._follow)
        self._follow()

    def _keep(self, reading: Reading) -> None:
        self._readings[reading.text] = reading
        if len(self._readings) > KEPT:
            del self._readings[next(iter(self._readings))]
        if reading.final and reading.text == self._asked:
            self._asked = None
        self._follow()

    def _follow(self) -> None:
        """Give the page the reading of its present context. One of any other is never given."""
        session = self._page.session
        text = self._window.predictor.context_text(session.before)
        final = self._read(text)
        reading = self._readings.get(text)
        if reading and reading is not session.adviser.reading:
            self._page.accept_reading(reading)
        elif final and session.before != self._continued:
            self._grey.start()

    def _read(self, text: str) -> Reading | None:
        """The final reading of ``text`` if it is here. If it is not, it is asked for."""
        if reading := self._readings.pop(text, None):
            self._readings[text] = reading
            if reading.final:
                return reading
        if text != self._asked:
            self._asked = text
            self._link.ask(text)
        return None

    def _continue(self) -> None:
        session = self._page.session
        if not session.may_continue or session.offer.continuation:
            return
        before, waiting = session.before, False

        def read(text: str) -> Reading | None:
            nonlocal waiting
            reading = self._read(text)
            waiting = reading is None
            return reading

        text = continuation(self._window.predictor, before, read, session.adviser.document)
        if not waiting:  # grey text appears whole, and does not grow under the user's eyes
            self._continued = before
            if text:
                self._page.accept_continuation(before, text)
