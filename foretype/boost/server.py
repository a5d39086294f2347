"""The boost's own process, where neither its work nor its crash can touch the front end."""

import signal
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median

from foretype.base.errors import ForetypeError
from foretype.boost import Boost
from foretype.boost.messages import Answer, Cause, Failure, NextWordRequest, Request
from foretype.boost.setup.catalogue import spec_for
from foretype.model import Model

JUDGED_PASSES = 15  # enough that a moment's load on the machine does not count

Work = Iterator[Answer | None]  # each item takes one short pass of the network


def serve(choice: str, model: Path, client: Connection) -> None:
    """Answer requests until the client hangs up, or send a ``Failure``."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal's Ctrl+C is for the front end
    with suppress(EOFError, OSError):
        try:
            answer(Boost(choice, Model(model)), client, spec_for(choice).slowest_pass)
        except ForetypeError as error:
            client.send(Failure(str(error)))
        except Exception as error:  # its message and traceback might quote the user's text
            client.send(Failure(f"It stopped with a {type(error).__name__}."))


def answer(boost: Boost, client: Connection, slowest_pass: float) -> None:
    """Look for new requests between every two passes, so that the caret waits for one at most."""
    caret: deque[Work] = deque(maxlen=1)
    proofreading: deque[Work] = deque()
    passes: deque[float] = deque(maxlen=JUDGED_PASSES)  # seconds, by the clock
    work: deque[float] = deque(maxlen=JUDGED_PASSES)  # and of the processor's time
    while len(passes) < JUDGED_PASSES or median(passes) <= slowest_pass:
        while not (caret or proofreading) or client.poll():
            request = client.recv()  # this is where the process sleeps
            queue = caret if isinstance(request, NextWordRequest) else proofreading
            queue.append(_work(boost, request))
        queue = caret or proofreading
        started, worked = time.perf_counter(), time.thread_time()
        try:
            reply = next(queue[0])
        except StopIteration:
            queue.popleft()
            continue
        if queue is caret:  # only late chips do harm
            passes.append(time.perf_counter() - started)
            work.append(time.thread_time() - worked)
        if reply:
            client.send(reply)
    if median(work) > slowest_pass:
        client.send(Failure("This computer is too slow for it.", Cause.SLOW_COMPUTER))
    else:
        client.send(Failure("It comes back in a few minutes.", Cause.BUSY_COMPUTER))


def _work(boost: Boost, request: Request) -> Work:
    steps = (
        boost.steps(request.text, request.passages)
        if isinstance(request, NextWordRequest)
        else boost.score_steps(request.question)
    )
    return (None if value is None else Answer(request.id, value) for value in steps)
