"""Takes the pictures of the Getting Started page from a real editor, with a scratch home.

xvfb-run -a .venv/bin/python scripts/make_pictures.py
"""

import os
import tempfile

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from foretype.app.engine import Engine
from foretype.base.settings import Settings
from foretype_desktop.dialogs.getting_started import PAGE
from foretype_desktop.jobs.waiting import CallSoon, wait_for
from foretype_desktop.qt_application import make_application
from foretype_desktop.window import Window

SCENES = {  # what is typed, and the window's height
    "suggest": ("See you tom", 260),
    "correct": ("I was late becuase", 260),
    "check": ("I lost my fone at the zoo. ", 380),
}
WIDTH = 660
SETTLING = 3000  # milliseconds


def main() -> None:
    _application = make_application()
    for name, (text, height) in SCENES.items():
        with tempfile.TemporaryDirectory() as home:
            os.environ["FORETYPE_HOME"] = home
            Settings.update(boost=None, theme="light")
            window = Window(Engine(CallSoon(), None, wait_for))
            window.setFixedSize(WIDTH, height)
            window.show()
            window.activateWindow()
            QTest.qWait(SETTLING)
            QTest.keyClicks(window.page.editor, text)
            QTest.qWait(SETTLING)
            if name == "check":
                QTest.keyClick(window.page.editor, Qt.Key.Key_F7)
                QTest.qWait(SETTLING)
            window.grab().save(str(PAGE.with_name(f"{name}.png")))
            window.shut_down()
            window.hide()


if __name__ == "__main__":
    main()
