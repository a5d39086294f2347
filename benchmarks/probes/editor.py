"""The whole editor, started as the ``foretype`` command starts it.

Qt is imported late, as it is there. Otherwise the boost's process would import it too.
"""

import os
import sys
from pathlib import Path

from foretype.base.startup import quick_imports


def main(task: str, document: str = "", text: str = "", *features: str) -> None:
    with quick_imports():
        from foretype_desktop.qt_application import make_application

        application = make_application()
        from foretype_desktop.instance import Instance

        instance = Instance()
        instance.hand_over([])
        from benchmarks.probes import tasks
        from foretype_desktop.launch import start

    window = start([Path(document)] if document else [], None)
    if not document:
        tasks.STARTS[task](window)
        application.exec()
    for feature in ("engine", *features):
        tasks.turn_on(window, feature)
    tasks.WORK[task](window, text)
    window.engine.change_settings(boost=None, keyboard=False)
    os._exit(0)  # closing would ask about the unsaved text


if __name__ == "__main__":
    main(*sys.argv[1:])
