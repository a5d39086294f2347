"""From the command's arguments to a window that is ready for typing."""

import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QProgressDialog

import foretype_resources
from foretype import Predictor
from foretype.app.settings import Settings
from foretype.errors import ForetypeError
from foretype.model import is_unpacked, shipped_model
from foretype_desktop import failure
from foretype_desktop.dialogs.settings import key_names
from foretype_desktop.documents.opening import open_file
from foretype_desktop.documents.recovery_prompt import offer_recovery
from foretype_desktop.engine import open_predictor
from foretype_desktop.features import add_features
from foretype_desktop.widgets.messages import show_error
from foretype_desktop.widgets.style import apply_theme
from foretype_desktop.widgets.theme import theme_for
from foretype_desktop.window import Window

WARM_UP_DELAY = 100  # ms


def run(files: Sequence[Path], model: Path | None) -> int:
    """Run the editor, and return its exit status."""
    application = make_application()
    try:
        window = start(files, model)
    except Exception as error:
        failure.log(error)
        failure.report(failure.describe(error))
        show_error(None, failure.describe(error))
        return 1
    sys.excepthook = lambda _kind, error, _traceback: report_fault(window, error)
    return application.exec()


def start(files: Sequence[Path], model: Path | None) -> Window:
    """Show the window, with its features, the files, and whatever the user should be told."""
    settings = Settings.load()
    predictor, trouble = _open_what_works(settings, model)
    window = Window(predictor, settings)
    add_features(window)
    if trouble:
        failure.report(trouble)
        window.notify(trouble)
    if not settings.chips_explained:
        _explain_chips(window)
    window.show()
    for path in files:
        open_file(window, path, may_be_new=True)
    QTimer.singleShot(0, window, partial(offer_recovery, window))
    _keep_warm(window)
    return window


def report_fault(window: Window, error: BaseException) -> None:
    """Tell of a fault in Foretype itself. The editor carries on, so that the text can be saved."""
    failure.log(error)
    window.notify(f"Something went wrong in Foretype ({type(error).__name__}). Save your work.")


def make_application() -> QApplication:
    """Start Qt. Where it cannot reach the screen it aborts, and would say so only to a terminal."""
    said: list[str] = []

    def pass_on(kind: QtMsgType, _context: QMessageLogContext, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            failure.show_without_qt("Foretype could not start.\n" + "\n".join(said))
            os._exit(1)  # before Qt dumps core

    qInstallMessageHandler(pass_on)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    application.setApplicationName("Foretype")
    application.setDesktopFileName("foretype")
    application.setWindowIcon(QIcon(str(foretype_resources.FOLDER / "icon.svg")))
    return application


def _open_what_works(settings: Settings, model: Path | None) -> tuple[Predictor, str]:
    """The predictor asked for or, with the reason, the nearest to it that opens."""
    model = model or (Path(settings.model) if settings.model else None)
    if model is None and not is_unpacked():
        _unpack(settings)
    try:
        return open_predictor(settings, model), ""
    except ForetypeError as error:
        if settings.topics:
            predictor, trouble = _open_what_works(replace(settings, topics=()), model)
            return predictor, trouble or f"{error} Topics are off for now."
        if model is None:
            raise
        predictor, _ = _open_what_works(replace(settings, model=None), None)
        return predictor, f"{error} The built-in model is in use instead."


def _unpack(settings: Settings) -> None:
    """Unpack the shipped model behind a moving bar."""
    apply_theme(theme_for(settings))
    dialog = QProgressDialog("Unpacking the built-in model. This happens only once.", "", 0, 0)
    dialog.setCancelButton(None)
    dialog.setWindowFlag(Qt.WindowType.SplashScreen)
    dialog.show()
    with ThreadPoolExecutor(1) as thread:
        unpacking = thread.submit(shipped_model)
        while wait([unpacking], timeout=0.03).not_done:
            QApplication.processEvents()
    dialog.hide()
    unpacking.result()


def _keep_warm(window: Window) -> None:
    """Load the spelling tables after the first paint, so that the first slip does not wait."""
    timer = QTimer(window, singleShot=True, interval=WARM_UP_DELAY)
    timer.timeout.connect(lambda: window.predictor.speller.warm_up())
    window.predictor_changed.connect(timer.start)
    timer.start()


def _explain_chips(window: Window) -> None:
    """One line, which stays from start to start until it is dismissed or a chip has been taken."""
    keys = key_names(*window.settings.chip_keys)
    notice = window.notify(
        "As you type, the chips guess your word. "
        f"Tab takes the highlighted one; a click or {keys} takes any."
    )
    notice.dismissed.connect(lambda: window.change_settings(chips_explained=True))
    # The line itself stays for this run: taking it away would make the text jump while typing.
    window.page.chip_taken.connect(lambda: window.change_settings(chips_explained=True))
