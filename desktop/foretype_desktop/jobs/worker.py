"""A job as its own process sees it."""

import _thread
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from foretype.base.errors import ForetypeError
from foretype.base.signals import Progress


def serve(work: Callable[[Progress], Any], reports: Connection, lifeline: Connection) -> None:
    """Run ``work``, and report ("progress" | "finished" | "failed", values) to the editor.

    When the editor drops the lifeline, by cancelling or by dying, the work is interrupted as
    Ctrl+C would interrupt it, so that it clears up after itself.
    """

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        _thread.interrupt_main()

    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt, BrokenPipeError):
        threading.Thread(target=watch, daemon=True).start()
        try:
            result = work(lambda stage, share: reports.send(("progress", (stage, share))))
            reports.send(("finished", (result,)))
        except ForetypeError as error:
            reports.send(("failed", (str(error),)))
        except OSError as error:
            reports.send(("failed", (f"A file could not be used: {error.strerror}.",)))
        except Exception as error:  # its message and traceback might quote the user's text
            reports.send(("failed", (f"The work stopped with a {type(error).__name__}.",)))
        signal.signal(signal.SIGINT, signal.SIG_IGN)
