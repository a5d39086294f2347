"""The ``foretype-ibus`` command."""

import argparse
import multiprocessing
import signal
import sys
from importlib.metadata import version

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
    parser = argparse.ArgumentParser(
        prog="foretype-ibus", description="Foretype in every program, as an IBus input method."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('foretype')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
    command = parser.parse_args().command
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
