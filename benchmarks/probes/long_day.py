"""The whole editor with the small boost. Its arguments are a document and a file of keys.

It types the keys and saves now and then. It prints as JSON its memory after each save.
"""

import json
import os
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from benchmarks.probes.boosted import memory
from benchmarks.probes.driver import PAUSES_MS, wait
from benchmarks.probes.tasks import turn_on
from foretype_desktop.documents.saving import save
from foretype_desktop.launch import start
from foretype_desktop.qt_application import make_application

KEYS_BETWEEN_SAVES = 2500
SENTENCE_PAUSE_MS = 500  # in which the proofreader and the boost catch up


def main() -> None:
    """Run it with ``python -c``. With ``-m`` the boost's process would import Qt too."""
    document, keys = map(Path, sys.argv[1:])
    _application = make_application()
    window = start([document], None)
    turn_on(window, "engine")
    turn_on(window, "small")
    memories = {}
    for count, key in enumerate(keys.read_text("utf-8"), 1):
        if key == "\n":
            QTest.keyClick(window.page.editor, Qt.Key.Key_Return)
        else:
            QTest.keyClicks(window.page.editor, key)
        wait(SENTENCE_PAUSE_MS if key in ".?!" else PAUSES_MS["burst"])
        if count % KEYS_BETWEEN_SAVES == 0:
            turn_on(window, "small")  # this ends the run if the boost has gone off
            save(window, window.document)
            memories[count] = memory()
    print(json.dumps(memories), flush=True)
    window.engine.boost.close()
    os._exit(0)
