"""The ``foretype-model`` command."""

import io
import multiprocessing
import signal
import sys

from foretype.base.errors import ForetypeError
from foretype.base.startup import quick_imports


def main() -> None:
    """Run the command line. A failure is one line on standard error, and exit status 1."""
    multiprocessing.freeze_support()
    # The builder's workers import this module too, and need none of what follows.
    with quick_imports():
        from foretype_builder.commands.app import app
        from foretype_builder.commands.common import errors, printable

    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # Windows' usual code page lacks most letters
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clear up, as on Ctrl+C
    try:
        app(prog_name="foretype-model")
    except (ForetypeError, OSError) as error:
        errors.print(f"Error: {printable(error)}")
        sys.exit(1)


if __name__ == "__main__":
    main()
