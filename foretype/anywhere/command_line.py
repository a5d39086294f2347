"""The command line of a front end for other programs: one command, and no options."""

import argparse
from collections.abc import Mapping

from foretype import __version__


def chosen_command(program: str, description: str, purposes: Mapping[str, str]) -> str:
    """The name of the command that the user gave. ``purposes`` has each one's line of help."""
    parser = argparse.ArgumentParser(prog=program, description=description)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, purpose in purposes.items():
        commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
    return str(parser.parse_args().command)
