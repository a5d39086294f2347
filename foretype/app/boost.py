"""Runs the boost for a front end, as the settings and the model ask."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from foretype.app.boost_state import BoostState
from foretype.base.signals import CallSoon, Signal, Timer
from foretype.session import Session

if TYPE_CHECKING:
    from foretype.app.boost_run import BoostRun
    from foretype.boost.client import BoostClient
    from foretype.predictor import Predictor

START_DELAY = 0.3  # seconds; the window and its first chips come before the boost starts to load
PAUSE = 120.0  # seconds, after which it tries a busy computer again


class BoostService:
    """Starts and stops the boost's process, and has it serve the session that has the focus."""

    def __init__(self, call_soon: CallSoon) -> None:
        self.state = BoostState.OFF
        self.state_changed = Signal[[BoostState, str]]()  # and the reason for a failure
        self.missing = Signal[[]]()  # the default would be on, if it were installed
        self._call_soon = call_soon
        self._wanted: tuple[str | None, Path, str] | None = None  # choice, model and language
        self._is_suspended = False
        self._session: Session | None = None
        self._run: BoostRun | None = None
        self._starting = Timer(call_soon, START_DELAY, self._start)
        self._resuming = Timer(call_soon, PAUSE, self.restart)

    @property
    def choice(self) -> str | None:
        """The boost that is on, or was until it failed."""
        return self._run.choice if self._run else None

    @property
    def client(self) -> BoostClient | None:
        """The connection to its process, while that is wanted."""
        return self._run.client if self._run else None

    def configure(self, predictor: Predictor, choice: str | None) -> None:
        """Run this boost for this predictor's words."""
        wanted = choice, predictor.model.path, predictor.language.code
        if wanted != self._wanted:
            self._wanted = wanted
            self.restart()

    def restart(self) -> None:
        """Start afresh, which gives a boost that has failed another try."""
        self.close()
        self._run = None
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
            if self._run:
                self._run.serve(session)

    def leave(self, session: Session) -> None:
        """Supply this session no more."""
        if session is self._session:
            self.serve(None)

    def close(self) -> None:
        """End the process."""
        self._starting.stop()
        self._resuming.stop()
        if self._run:
            self._run.close()

    def _start(self) -> None:
        from foretype.app.boost_run import BoostRun  # the window must not wait for NumPy

        assert self._wanted
        choice, model, language = self._wanted
        self._run = run = BoostRun(choice, language, self._call_soon, self._set_state)
        run.start(model)
        run.serve(self._session)
        if run.is_missing:
            self.missing.emit()

    def _set_state(self, state: BoostState, reason: str = "") -> None:
        if state is BoostState.PAUSED:
            self._resuming.start()
        if state != self.state:
            self.state = state
            self.state_changed.emit(state, reason)
