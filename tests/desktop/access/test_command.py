"""Starting with dwell or a switch from the command line."""

import subprocess
import sys

import pytest

from foretype.base.settings import Settings
from foretype_desktop.instance import Instance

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
    assert getattr(Settings.load(), option.removeprefix("--"))


@pytest.mark.parametrize("stored", ['{"theme": ', '{"format": 99}'])
def test_it_does_so_even_if_the_settings_cannot_be_stored(tiny_model, stored):
    Settings.path().write_text(stored)
    command = [sys.executable, "-c", COMMAND, "--switch", "--model", tiny_model]
    assert subprocess.check_output(command, text=True).strip() == "keyboard scanner"
    assert Settings.path().read_text() == stored


def test_a_second_start_passes_the_option_to_the_running_editor(qtbot):
    first, asked = Instance(), []
    first.hand_over([])
    first.modes_asked.connect(asked.append)
    with subprocess.Popen([sys.executable, "-m", "foretype_desktop.app", "--dwell"]) as second:
        try:
            qtbot.waitUntil(lambda: second.poll() == 0, timeout=60_000)
        finally:
            second.kill()
    first.begin()
    first.close()
    assert asked == [["dwell"]]
