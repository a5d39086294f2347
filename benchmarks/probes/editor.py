"""The whole editor, started as the ``foretype`` command starts it."""

import os
import sys
from pathlib import Path

from foretype.app.startup import quick_imports

with quick_imports():
    from benchmarks.probes.driver import ExitOnPaint, type_text, wait
    from foretype_desktop.launch import start
    from foretype_desktop.qt_application import make_application
    from foretype_desktop.window import Window


def turn_on(window: Window, feature: str) -> None:
    """``feature`` is "inspector", or the name of an installed boost."""
    if feature == "inspector":
        window.inspector.action.trigger()
        return
    window.engine.change_settings(boost=feature)
    state = window.boost_menu.indicator
    while state.text() != "Boost on":
        if state.text().startswith("Boost off"):
            sys.exit(f"{state.text()}. {state.accessibleDescription()}")
        wait(100)


if __name__ == "__main__":
    application = make_application()
    window = start([Path(name) for name in sys.argv[1:2]], None)
    if sys.argv[1:]:
        for feature in sys.argv[3:]:
            turn_on(window, feature)
        type_text(window.page.editor, sys.argv[2])
        window.engine.change_settings(boost=None)
        os._exit(0)  # closing would ask about the unsaved text
    chip = window.page.bar.chips[0]
    ExitOnPaint(chip, lambda: chip.word)
    application.exec()
