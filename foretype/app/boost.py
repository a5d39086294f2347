"""Runs the boost for a front end, as the settings and the model ask.

The boost's own modules are slow to import, so they wait until it starts.
"""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from foretype.base.settings import AUTOMATIC
from foretype.base.signals import CallSoon, Signal, Timer
from foretype.session import Session

if TYPE_CHECKING:
    from foretype.app.boost_scheduler import BoostScheduler
    from foretype.boost.client import BoostClient
    from foretype.boost.messages import Failure
    from foretype.predictor import Predictor

START_DELAY = 0.3  # seconds; the window and its first chips come before the boost starts to load
PAUSE = 120.0  # seconds, after which it tries a busy computer again


class BoostState(StrEnum):
    """How the boost is doing, as the user is told."""

    OFF = ""
    STARTING = "Boost starting…"
    ON = "Boost on"
    ENGLISH_ONLY = "Boost off: English only"
    PAUSED = "Boost paused: computer busy"
    TOO_SLOW = "Boost off: too slow"
    FAILED = "Boost off: it failed"


class BoostService:
    """Starts and stops the boost's process, and has it serve the session that has the focus."""

    def __init__(self, call_soon: CallSoon) -> None:
        self.state = BoostState.OFF
        self.state_changed = Signal[[BoostState, str]]()  # and the reason for a failure
        self.missing = Signal[[]]()  # the default would be on, if it were installed
        self.choice: str | None = None  # the one that is on, or was until it failed
        self.client: BoostClient | None = None
        self._call_soon = call_soon
        self._wanted: tuple[str | None, Path, str] | None = None  # choice, model and language
        self._is_suspended = False
        self._session: Session | None = None
        self._scheduler: BoostScheduler | None = None
        self._starting = Timer(call_soon, START_DELAY, self._start)
        self._resuming = Timer(call_soon, PAUSE, self.restart)

    def configure(self, predictor: Predictor, choice: str | None) -> None:
        """Run this boost for this predictor's words."""
        wanted = choice, predictor.model.path, predictor.language.code
        if wanted != self._wanted:
            self._wanted = wanted
            self.restart()

    def restart(self) -> None:
        """Start afresh, which gives a boost that has failed another try."""
        self.close()
        self.choice = None
        self._set_state(BoostState.OFF)
        if not self._is_suspended:
            self._starting.start()

    def suspend(self) -> None:
        """End the process, and start none until ``resume``."""
        self._is_suspended = True
        self.restart()

    def resume(self) -> None:
        self._is_suspended = False
        self.restart()

    def serve(self, session: Session | None) -> None:
        """Supply this session from now on."""
        if self.client and session:
            self.client.wake()
        if session is not self._session:
            self._session = session
            self._schedule()

    def leave(self, session: Session) -> None:
        """Supply this session no more."""
        if session is self._session:
            self.serve(None)

    def close(self) -> None:
        """End the process."""
        self._starting.stop()
        self._resuming.stop()
        if self.client:
            self.client.close()
        self.client = None
        self._schedule()

    def _start(self) -> None:
        from foretype.boost import knows

        assert self._wanted
        choice, model, language = self._wanted
        self.choice = choice = self._default(language) if choice == AUTOMATIC else choice
        if choice is None:
            return
        if not knows(language):
            self._set_state(BoostState.ENGLISH_ONLY)
            return
        from foretype.boost.client import BoostClient

        self._set_state(BoostState.STARTING)
        self.client = BoostClient(choice, model, self._call_soon)
        self.client.heard.connect(lambda: self._set_state(BoostState.ON))
        self.client.failed.connect(self._fail)
        self._schedule()

    def _default(self, language: str) -> str | None:
        """The boost for a user who has never chosen."""
        from foretype.boost.setup.catalogue import DEFAULT, knows
        from foretype.boost.setup.default import suits_this_computer
        from foretype.boost.setup.store import is_installed

        if not knows(language) or not suits_this_computer():
            return None
        if not is_installed(DEFAULT.name):
            self.missing.emit()
            return None
        return DEFAULT.name

    def _schedule(self) -> None:
        if scheduler := self._scheduler:
            self._scheduler = None
            scheduler.stop()
        if self.client and self._session:
            from foretype.app.boost_scheduler import BoostScheduler

            self._scheduler = BoostScheduler(self._session, self.client, self._call_soon)

    def _fail(self, failure: Failure) -> None:
        from foretype.boost.messages import Cause

        self.close()
        states = {Cause.SLOW_COMPUTER: BoostState.TOO_SLOW, Cause.BUSY_COMPUTER: BoostState.PAUSED}
        self._set_state(states.get(failure.cause, BoostState.FAILED), failure.reason)
        if self.state is BoostState.PAUSED:
            self._resuming.start()

    def _set_state(self, state: BoostState, reason: str = "") -> None:
        if state != self.state:
            self.state = state
            self.state_changed.emit(state, reason)
