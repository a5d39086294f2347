"""A front end's side of the boost: it asks without waiting, and is called back with answers."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from foretype.base.questions import AnyQuestion
from foretype.base.signals import CallSoon, Signal, Timer
from foretype.boost.distribution import NextWordDistribution
from foretype.boost.messages import Answer, Cause, Failure, NextWordRequest, Request, ScoreRequest
from foretype.boost.process import BoostProcess

# Time is counted in ticks, so that the hours for which a laptop is shut do not look like a hang.
TICK = 1.0  # seconds
# While an answer is awaited, the process has frozen if it gets no processor time for FROZEN ticks.
# On a busy computer it still gets some. It has hung if it works for PATIENCE ticks with no answer.
FROZEN, PATIENCE = 4, 120
IDLE = 300  # ticks without use, after which the process ends and gives back its memory

# A computer that is short of memory can look like either, so the boost gets another try.
_NO_ANSWER = Failure("It did not answer. It comes back in a few minutes.", Cause.BUSY_COMPUTER)


class BoostClient:
    """Sends requests to the boost's process, which it starts whenever there is none.

    Use it from the front end's thread. Signals and callbacks come on that thread too.
    """

    def __init__(self, choice: str, model: Path, call_soon: CallSoon) -> None:
        self.answered = Signal[[NextWordDistribution]]()
        self.heard = Signal[[]]()  # an answer of either kind has come
        self.failed = Signal[[Failure]]()  # the client is then closed
        self.is_running = True  # asleep or awake; False once it is closed
        self._choice, self._model, self._call_soon = choice, model, call_soon
        self._process: BoostProcess | None = None
        self._run = 0  # how many processes have been ended; what they still send is dropped
        self._ids = count()
        self._caret: int | None = None  # the request whose final answer is awaited
        self._callbacks: dict[int, Callable[[list[float]], object]] = {}
        self._quiet_ticks = 0  # since the last answer, or the last use
        self._frozen_ticks = 0  # since the process last ran, while an answer is awaited
        self._cpu_time: float | None = None  # of the process, at the last tick
        self._clock = Timer(call_soon, TICK, self._tick)
        self.wake()

    def ask(self, text: str, passages: str = "") -> None:
        """Have the words after ``text`` predicted, in place of those for any earlier text."""
        request = NextWordRequest(next(self._ids), text, passages)
        self._send(request)
        self._caret = request.id

    def score(self, question: AnyQuestion, callback: Callable[[list[float]], object]) -> None:
        """Queue a ``Boost.score`` behind the caret's requests. A closed client never calls back."""
        request = ScoreRequest(next(self._ids), question)
        self._send(request)
        self._callbacks[request.id] = callback

    def wake(self) -> None:
        """Note that the user is at work, and start the process if it has gone to sleep."""
        if not self._is_waiting:
            self._quiet_ticks = 0
        if self.is_running and not self._process:
            deliver = partial(self._deliver, self._run)
            self._process = BoostProcess(
                self._choice, self._model, lambda sent: self._call_soon(partial(deliver, sent))
            )
            self._clock.start()

    def close(self) -> None:
        """End the process for good. No signal or callback comes after this."""
        self.is_running = False
        self._sleep()

    @property
    def _is_waiting(self) -> bool:
        return self._caret is not None or bool(self._callbacks)

    def _send(self, request: Request) -> None:
        self.wake()
        if self._process:
            self._process.send(request)

    def _sleep(self) -> None:
        self._clock.stop()
        self._run += 1
        if process := self._process:
            self._process = None
            process.end()

    def _tick(self) -> None:
        self._quiet_ticks += 1
        self._frozen_ticks = self._frozen_ticks + 1 if self._is_stalled() else 0
        has_hung = self._is_waiting and self._quiet_ticks > PATIENCE
        if has_hung or self._frozen_ticks >= FROZEN:
            self._deliver(self._run, _NO_ANSWER)
        elif not self._is_waiting and self._quiet_ticks > IDLE:
            self._sleep()
        else:
            self._clock.start()

    def _is_stalled(self) -> bool:
        """Whether an answer is awaited, and the process has not run since the last tick."""
        if not (self._process and self._is_waiting):
            return False
        earlier, self._cpu_time = self._cpu_time, self._process.cpu_time()
        return earlier is not None and earlier == self._cpu_time

    def _deliver(self, run: int, message: Answer | Failure) -> None:
        if run != self._run:
            return
        self._quiet_ticks = self._frozen_ticks = 0
        if isinstance(message, Failure):
            self.close()
            self.failed.emit(message)
            return
        self.heard.emit()
        if isinstance(message.value, list):
            self._callbacks.pop(message.id)(message.value)
        else:
            if message.id == self._caret and message.value.final:
                self._caret = None
            self.answered.emit(message.value)
