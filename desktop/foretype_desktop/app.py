"""The ``foretype`` command. Qt is imported late, so that a failure to load it can be shown."""

import argparse
import signal
import sys
from pathlib import Path

from foretype import __version__
from foretype.base.startup import quick_imports
from foretype_desktop.failure import describe, show_without_qt


def main() -> None:
    """Run the editor until its window is closed."""
    parser = argparse.ArgumentParser(
        prog="foretype",
        description="A text editor that predicts your next word and corrects typos.",
    )
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path, help="a file to open")
    parser.add_argument(
        "--model", metavar="PATH", type=Path, help="the model to predict with, for this run"
    )
    parser.add_argument(
        "--separate", action="store_true", help="start an editor beside one that is running"
    )
    parser.add_argument(
        "--dwell", action="store_true", help="turn on dwell: resting the pointer presses"
    )
    parser.add_argument(
        "--switch", action="store_true", help="turn on scanning: Space, Enter or a click presses"
    )
    parser.add_argument("--version", action="version", version=f"foretype {__version__}")
    arguments = parser.parse_args()
    modes = [mode for mode in ("dwell", "switch") if getattr(arguments, mode)]
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    try:
        with quick_imports():
            from foretype_desktop import instance, qt_application

            application = qt_application.make_application()
            this_editor = instance.Instance()
            application.asked.connect(this_editor.ask)
            is_separate = arguments.separate or arguments.model
            if not is_separate and this_editor.hand_over(arguments.files, modes):
                return
            from foretype_desktop.launch import run
    except ImportError as error:
        show_without_qt(describe(error))
        sys.exit(1)
    sys.exit(run(application, this_editor, arguments.files, arguments.model, modes))


if __name__ == "__main__":
    main()
