"""From the command's arguments to a window that is ready for typing."""

import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from foretype.anywhere.focus_lock import EDITOR, FocusLock
from foretype.app.engine import Engine
from foretype.app.usage import Usage
from foretype_desktop import failure
from foretype_desktop.documents.opening import open_file
from foretype_desktop.documents.recovery_prompt import offer_recovery
from foretype_desktop.ending import Ending
from foretype_desktop.instance import Instance
from foretype_desktop.jobs.waiting import CallSoon, wait_for
from foretype_desktop.welcome import welcome
from foretype_desktop.widgets.messages import show_error
from foretype_desktop.window import Window

NOTE_DELAY = 1000  # ms


def run(
    application: QApplication,
    instance: Instance,
    files: Sequence[Path],
    model: Path | None,
    modes: Sequence[str] = (),
) -> int:
    """Run the editor, and return its exit status."""
    try:
        window = start(files, model, reopen=instance.is_first, modes=modes)
    except Exception as error:
        failure.log(error)
        failure.report(failure.describe(error))
        show_error(None, failure.describe(error))
        return 1
    sys.excepthook = lambda _kind, error, _traceback: report_fault(window, error)
    Ending(window, application)
    instance.asked.connect(partial(_bring_forward, window))
    instance.modes_asked.connect(partial(_turn_on, window.engine))
    window.closing.connect(instance.close)
    instance.begin()
    _tell_input_method(application)
    return application.exec()


def start(
    files: Sequence[Path], model: Path | None, reopen: bool = False, modes: Sequence[str] = ()
) -> Window:
    """Show the window, with the files and whatever the user should be told.

    It takes keys at once. The chips come when the engine has loaded, after the first paint.
    """
    engine = Engine(CallSoon(), model, wait_for, later=True)
    _turn_on(engine, modes)
    window = Window(engine)
    if not window.settings.chips_explained:
        welcome(window)
    if reopen and window.settings.compact:  # unseen, for a file in front ends the compact window
        _reopen(window)
        window.engine.change_settings(compact=True)
    elif reopen:
        window.show()
        _reopen(window)
    window.show()
    _open(window, files)
    painted = QTimer(window, singleShot=True)  # as the window's child, it stops if that is closed
    painted.timeout.connect(window.engine.models.load)
    painted.start()
    QTimer.singleShot(0, window, partial(offer_recovery, window))
    return window


def report_fault(window: Window, error: BaseException) -> None:
    """Tell of a fault in Foretype itself. The editor carries on, so that the text can be saved."""
    failure.log(error)
    window.notify(f"Something went wrong in Foretype ({type(error).__name__}). Save your work.")


def _turn_on(engine: Engine, modes: Sequence[str]) -> None:
    """Turn on dwell or the switch. They hold for this run even if the settings cannot be stored."""
    if wanted := {mode: True for mode in ("dwell", "switch") if mode in modes}:
        engine.change_settings(keyboard=True, **wanted)


def _tell_input_method(application: QApplication) -> None:
    """While the editor has the focus, Foretype's input method shows no chips of its own."""
    focus = FocusLock(EDITOR)

    def follow(state: Qt.ApplicationState) -> None:
        focus.set(state == Qt.ApplicationState.ApplicationActive)

    application.applicationStateChanged.connect(follow)
    follow(application.applicationState())


def _reopen(window: Window) -> None:
    """Open the files that were open last time, and keep that list up to date."""
    if not window.settings.private:
        for path in map(Path, Usage.load().open_files):
            if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a forbidden folder)
                open_file(window, path, quietly=True)

    def note_files() -> None:
        origins = (document.origin for document in window.tabs.documents)
        window.engine.user.history.set_open_files(o.path for o in origins if o.path and o.digest)

    soon = QTimer(window, singleShot=True, interval=NOTE_DELAY)
    soon.timeout.connect(note_files)
    window.files_changed.connect(soon.start)
    window.closing.connect(note_files)


def _bring_forward(window: Window, files: Sequence[Path]) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()
    _open(window, files)


def _open(window: Window, files: Sequence[Path]) -> None:
    for path in files:
        open_file(window, path, may_be_new=True)
