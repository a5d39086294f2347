"""The ``foretype-browser`` command, which is also what the browsers start."""

import multiprocessing
import os
import signal
import sys
import traceback

from foretype.anywhere.command_line import chosen_command
from foretype.base.errors import ForetypeError, reason
from foretype.base.startup import quick_imports
from foretype_browser import registration

COMMANDS = {
    "install": "let Chrome, Chromium, Edge and Firefox start Foretype, and show the steps left",
    "remove": "undo what install did",
}


def main() -> None:
    """Run the command line. A failure is one line on standard error, and exit status 1."""
    multiprocessing.freeze_support()
    if registration.is_started_by_browser(sys.argv[1:]):
        _serve_browser()
        return
    description = "Foretype in the text fields of your browser."
    command = chosen_command("foretype-browser", description, COMMANDS)
    step = registration.install if command == "install" else registration.remove
    try:
        print(step())
    except (ForetypeError, OSError) as error:
        sys.exit(f"Error: {reason(error)}")


def _serve_browser() -> None:
    """Keep the browser's pipes for its messages, so that no library or child process uses them."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clear up, as on Ctrl+C
    with quick_imports():
        from foretype_browser.host import serve  # only the host needs the engine

    status = 0
    try:
        serve(incoming, outgoing)
    except Exception as error:
        # Browsers log standard error, and an exception's message may hold the user's text.
        print(f"The host failed with {type(error).__name__} at:", file=sys.stderr)
        traceback.print_tb(error.__traceback__)
        status = 1
    os._exit(status)  # the thread that listens may still be waiting for the browser
