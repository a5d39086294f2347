"""The boost's own process, where neither its work nor its crash can touch the editor."""

import signal
import time
from collections import deque
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median

from foretype.boost import Boost
from foretype.errors import ForetypeError
from foretype.model import Model

SLOWEST_PASS = 0.75  # seconds; later answers would change the chips as the user reaches for one
JUDGED_PASSES = 15  # enough that a moment's load on the machine does not count
TOO_SLOW = "This computer is too slow for it."


def serve(choice: str, model: Path, editor: Connection) -> None:
    """Answer each text until the front end hangs up. A string says why the boost has stopped."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal's Ctrl+C is for the editor
    with suppress(EOFError, OSError):
        try:
            answer(Boost(choice, Model(model)), editor)
        except ForetypeError as error:
            editor.send(str(error))
        except Exception as error:  # its message and traceback might quote the user's text
            editor.send(f"It stopped with a {type(error).__name__}.")


def answer(boost: Boost, editor: Connection, slowest: float = SLOWEST_PASS) -> None:
    """Read the newest text, and drop it between two passes as soon as there is a newer one."""
    passes: deque[float] = deque(maxlen=JUDGED_PASSES)
    while len(passes) < JUDGED_PASSES or median(passes) <= slowest:
        text = editor.recv()  # this is where the process sleeps
        while editor.poll():
            text = editor.recv()
        started = time.monotonic()
        for boosted in boost.steps(text):
            passes.append(time.monotonic() - started)
            if boosted:
                editor.send(boosted)
            if editor.poll():
                break
            started = time.monotonic()
    editor.send(TOO_SLOW)
