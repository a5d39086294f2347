"""One run of the boost, from choosing it until it is closed or fails.

Importing this brings in NumPy, so ``BoostService`` does that only once a model is open.
"""

from collections.abc import Callable
from pathlib import Path

from foretype.app.boost_scheduler import BoostScheduler
from foretype.app.boost_state import BoostState
from foretype.base.settings import AUTOMATIC
from foretype.base.signals import CallSoon
from foretype.boost.client import BoostClient
from foretype.boost.messages import Cause, Failure
from foretype.boost.setup.catalogue import DEFAULT, knows
from foretype.boost.setup.default import suits_this_computer
from foretype.boost.setup.store import is_installed
from foretype.session import Session

_STATES = {Cause.SLOW_COMPUTER: BoostState.TOO_SLOW, Cause.BUSY_COMPUTER: BoostState.PAUSED}


class BoostRun:
    """Settles which boost is meant. ``report`` hears each new state, and why it failed."""

    def __init__(
        self,
        choice: str | None,
        language: str,
        call_soon: CallSoon,
        report: Callable[[BoostState, str], None],
    ) -> None:
        wants_default = choice == AUTOMATIC and knows(language) and suits_this_computer()
        self.is_missing = wants_default and not is_installed(DEFAULT.name)
        if choice == AUTOMATIC:
            choice = DEFAULT.name if wants_default and not self.is_missing else None
        self.choice = choice
        self.client: BoostClient | None = None
        self._language, self._call_soon, self._report = language, call_soon, report
        self._scheduler: BoostScheduler | None = None

    def start(self, model: Path) -> None:
        """Start the process, if there is a boost to run for this model's words."""
        if self.choice is None:
            return
        if not knows(self._language):
            self._report(BoostState.ENGLISH_ONLY, "")
            return
        self._report(BoostState.STARTING, "")
        self.client = BoostClient(self.choice, model, self._call_soon)
        self.client.heard.connect(lambda: self._report(BoostState.ON, ""))
        self.client.failed.connect(self._fail)

    def serve(self, session: Session | None) -> None:
        """Supply this session, and no longer the one before."""
        if scheduler := self._scheduler:
            self._scheduler = None
            scheduler.stop()
        if self.client and session:
            self._scheduler = BoostScheduler(session, self.client, self._call_soon)

    def close(self) -> None:
        if self.client:
            self.client.close()
        self.client = None
        self.serve(None)

    def _fail(self, failure: Failure) -> None:
        self.close()
        self._report(_STATES.get(failure.cause, BoostState.FAILED), failure.reason)
