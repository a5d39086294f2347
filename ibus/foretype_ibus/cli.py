"""The ``foretype-ibus`` command."""

import multiprocessing
import signal
import sys

from foretype.anywhere.command_line import chosen_command
from foretype.base.errors import ForetypeError
from foretype_ibus import input_source

if sys.platform == "linux":  # Only Linux has its libraries.
    from foretype_ibus.launch import serve

COMMANDS = {
    "install": "add Foretype to the desktop's input sources",
    "remove": "undo what install did",
    "try": "use it at once, until this command is stopped; nothing is installed",
    "run": "serve IBus, which runs this by itself",
}


def main() -> None:
    """Run the command line. A failure is one line on standard error, and exit status 1."""
    multiprocessing.freeze_support()
    description = "Foretype in every program, as an IBus input method."
    command = chosen_command("foretype-ibus", description, COMMANDS)
    try:
        if sys.platform != "linux":
            raise ForetypeError("The input method needs Linux, with IBus.")
        if command == "install":
            print(input_source.install())
        elif command == "remove":
            print(input_source.remove())
        else:
            signal.signal(signal.SIGTERM, signal.default_int_handler)  # clear up, as on Ctrl+C
            serve(trial=command == "try")
    except (ForetypeError, OSError) as error:
        sys.exit(f"Error: {error}")
