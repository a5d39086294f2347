"""Starting with dwell or a switch from the command line."""

import subprocess
import sys

import pytest

# The real command, which tells what it has started and ends.
COMMAND = """
import os
from PySide6.QtWidgets import QApplication
from foretype_desktop import app
from foretype_desktop.window import Window

def tell(*_):
    (window,) = [each for each in QApplication.topLevelWidgets() if isinstance(each, Window)]
    parts = [name for name in ("keyboard", "dwell", "scanner") if getattr(window.access, name)]
    print(*parts, flush=True)
    os._exit(0)

QApplication.exec = tell
app.main()
"""


@pytest.mark.parametrize(
    ("option", "started"), [("--dwell", "keyboard dwell"), ("--switch", "keyboard scanner")]
)
def test_the_option_starts_the_editor_in_that_mode(tiny_model, option, started):
    command = [sys.executable, "-c", COMMAND, option, "--model", tiny_model]
    assert subprocess.check_output(command, text=True).strip() == started
