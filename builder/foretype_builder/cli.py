"""The ``foretype-model`` command."""

import io
import multiprocessing
import signal
import sys

from foretype.base.startup import quick_imports


def main() -> None:
    """Run the command line."""
    multiprocessing.freeze_support()
    # The builder's workers import this module too, and need none of what follows.
    with quick_imports():
        from foretype_builder.commands.app import make_app, run

        app = make_app(wanted=sys.argv[1:])

    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # Windows' usual code page lacks most letters
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clear up, as on Ctrl+C
    run(app)


if __name__ == "__main__":
    main()
