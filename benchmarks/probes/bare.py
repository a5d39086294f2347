"""The baseline: a window with a ``QPlainTextEdit``, in a process that imports SQLAlchemy."""

import sys
from pathlib import Path

import sqlalchemy  # noqa: F401
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from benchmarks.probes.driver import PAUSES_MS, ExitOnPaint, type_text

if __name__ == "__main__":
    application = QApplication([])
    editor = QPlainTextEdit()
    editor.resize(900, 700)
    editor.show()
    if sys.argv[1] in PAUSES_MS:
        editor.setPlainText(Path(sys.argv[2]).read_text("utf-8"))
        type_text(editor, sys.argv[3], PAUSES_MS[sys.argv[1]])
    else:
        ExitOnPaint(editor.viewport(), lambda: True)
        application.exec()
