"""Other ways to work the editor: the on-screen keyboard, dwell, a switch and the compact window."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from foretype_desktop.access.compact import Compact
from foretype_desktop.access.dwell import Dwell
from foretype_desktop.access.scanner import Scanner
from foretype_desktop.keyboard.fitting import squeeze_onto_screen
from foretype_desktop.keyboard.keyboard import Keyboard
from foretype_desktop.speech import Speech
from foretype_desktop.workspace import Workspace


class Access(QObject):
    """Adds the menu items. None of the four is built until it is switched on."""

    def __init__(self, window: Workspace, speech: Speech) -> None:
        super().__init__(window)
        self._window, self._speech = window, speech
        self.keyboard: Keyboard | None = None
        self.dwell: Dwell | None = None
        self.scanner: Scanner | None = None
        self.compact: Compact | None = None
        self._switches = {
            "keyboard": self._add_switch("On-Screen &Keyboard", "keyboard", "Ctrl+Shift+K"),
            "compact": self._add_switch("Co&mpact Window", "compact", "Ctrl+Shift+M"),
        }
        window.menus["view"].addSeparator()
        window.settings_changed.connect(self._follow_settings)
        window.closing.connect(self._remove_keyboard)
        window.closing.connect(self._stop_dwell)
        window.closing.connect(self._stop_scanning)
        self._placed = QTimer(self, singleShot=True, interval=0)
        self._placed.timeout.connect(self._fit_dialog)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusWindowChanged.connect(self._follow_focus)
        self._follow_settings()

    def _add_switch(self, text: str, setting: str, key: str) -> QAction:
        return self._window.add_action("view", text, partial(self._change, setting), key, False)

    def _change(self, setting: str, on: bool) -> None:
        self._window.engine.change_settings(**{setting: on})

    def _follow_settings(self) -> None:
        window, settings = self._window, self._window.settings
        for setting, action in self._switches.items():
            action.setChecked(getattr(settings, setting))
        # The system's own file dialogs can be reached neither by dwell nor by the keys.
        own_dialogs = Qt.ApplicationAttribute.AA_DontUseNativeDialogs
        QApplication.setAttribute(own_dialogs, settings.by_pointer)
        if settings.dwell or settings.switch:
            window.menuBar().setNativeMenuBar(False)  # the system's own is out of reach too

        # A switch cannot type without the keys.
        has_keyboard = settings.keyboard or settings.switch
        self._switches["keyboard"].setChecked(has_keyboard)
        self._switches["keyboard"].setEnabled(not settings.switch)
        if has_keyboard and not self.keyboard:
            self.keyboard = Keyboard(window, self._speech)
        elif not has_keyboard:
            self._remove_keyboard()

        if settings.dwell and not self.dwell:
            self.dwell = Dwell(window, self._use_shift)
        elif not settings.dwell:
            self._stop_dwell()

        if settings.switch and not self.scanner:
            self.scanner = Scanner(window)
        elif not settings.switch:
            self._stop_scanning()

        if settings.compact and not self.compact:
            self.compact = Compact(window)
        if self.compact:
            self.compact.set_on(settings.compact)

    def _follow_focus(self) -> None:
        self._placed.start()  # by then a new dialog has its place and its keyboard

    def _fit_dialog(self) -> None:
        if self._window.settings.by_pointer and (dialog := QApplication.activeModalWidget()):
            squeeze_onto_screen(dialog)

    def _use_shift(self) -> bool:
        return self.keyboard is not None and self.keyboard.board.use_shift()

    def _stop_scanning(self) -> None:
        if self.scanner:
            self.scanner.remove()
            self.scanner = None

    def _remove_keyboard(self) -> None:
        if self.keyboard:
            self.keyboard.remove()
            self.keyboard = None

    def _stop_dwell(self) -> None:
        if self.dwell:
            self.dwell.remove()
            self.dwell = None
