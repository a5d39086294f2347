"""A first start with dwell, on a screen as low as 1920 by 1080 is at 200%."""

import json
import os
import subprocess
import sys

PROGRAM = """
import os, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from foretype_desktop.launch import start

application = QApplication([])
window = start([], Path(sys.argv[1]), modes=["dwell"])
application.processEvents()
(notice,) = [each for each in window.notices.showing if "Tab" in each.label.text()]
print(notice.heightForWidth(window.width()), flush=True)
os._exit(0)
"""


def test_the_lessons_leave_room_for_the_text_and_the_review(tiny_model, tmp_path):
    screen = {"name": "low", "x": 0, "y": 0, "width": 960, "height": 540}
    (tmp_path / "screen.json").write_text(json.dumps({"screens": [screen]}))
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screen.json"}
    command = [sys.executable, "-c", PROGRAM, tiny_model]
    height = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert 0 < int(height) <= screen["height"] / 7
