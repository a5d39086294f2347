"""The start of every packed program. The executable's name says which one this is."""

import multiprocessing
import os
import sys
from pathlib import Path


def main() -> None:
    """Run a worker process, the command, the input method, the browser's host or the editor."""
    if sys.platform == "linux":
        _keep_libraries_private()
    multiprocessing.freeze_support()
    name = Path(sys.argv[0]).stem  # it may be a link, which sys.executable has followed
    if name == "foretype-ibus":
        from foretype_ibus.cli import main as run
    elif name == "foretype-browser":
        from foretype_browser.cli import main as run
    elif name == "foretype-model":
        from foretype_builder.cli import main as run
    else:
        from foretype_desktop.app import main as run
    run()


def _keep_libraries_private() -> None:
    """Spare the system's programs that we start, such as the speech server, our packed libraries.

    This process's loader has read the search path already, and our own workers set it afresh.
    """
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    del os.environ["LD_LIBRARY_PATH"]
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
        os.environ["LD_LIBRARY_PATH"] = original


if __name__ == "__main__":
    main()
