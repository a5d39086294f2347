"""The compact window: a few lines and the chips, on top of other programs."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence

from foretype_desktop.documents.document import OpenDocument
from foretype_desktop.workspace import Workspace

LINES = 4
WIDTH = 560  # pixels
COPY_KEYS = ("F12", "Ctrl+Return", "Ctrl+Enter")  # one for one finger; the last is the keypad's


class Compact(QObject):
    """Turns the window into a scratch pad and back. The other documents stay open behind it."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._pad: OpenDocument | None = None
        self.action = QAction("Copy and Hide", window)
        self.action.setShortcuts([QKeySequence(key) for key in COPY_KEYS])
        self.action.triggered.connect(self.copy_and_hide)
        window.addAction(self.action)
        leave = window.status.add_tool("Full Window")
        leave.clicked.connect(self._leave)
        self.copy = window.status.add_tool("")
        self.copy.clicked.connect(self.action.trigger)
        self._buttons = leave, self.copy
        window.files_changed.connect(self._follow_document)
        window.page_changed.connect(self._follow_document)

    def set_on(self, on: bool) -> None:
        window = self._window
        self.action.setEnabled(on)
        self.copy.setText(f"Copy and {'Hide' if self._may_hide else 'Clear'}  ({COPY_KEYS[0]})")
        for button in self._buttons:
            button.setVisible(on)
        if on == window.compact:
            return
        if on:
            self._bring_pad_forward()
        if window.isVisible():
            window.store_geometry()
        window.compact = on
        self._stay_on_top(on)
        window.setWindowState(Qt.WindowState.WindowNoState)
        self._show_chrome(not on)
        if not window.restore_geometry() and on:
            self._shrink()
        window.page.setFocus()

    def copy_and_hide(self) -> None:
        """Copy the text, clear it, and hand the focus back to the program beneath."""
        self._window.copy_everything(clear=True)
        if self._may_hide:
            self._window.showMinimized()

    @property
    def _may_hide(self) -> bool:
        """Neither dwell nor a switch could bring a hidden window back."""
        settings = self._window.settings
        return not (settings.dwell or settings.switch)

    def _bring_pad_forward(self) -> None:
        """The pad is a document of its own, so that no other is ever cleared."""
        window, documents = self._window, self._window.tabs.documents
        if self._pad is None or self._pad not in documents or self._pad.origin.path:
            blank = (each for each in (window.document, *documents) if each.blank)
            self._pad = next(blank, None) or window.new_document()
        window.tabs.setCurrentWidget(self._pad.page)

    def _stay_on_top(self, on: bool) -> None:
        """QWidget.setWindowFlag would hide the window, which then loses the focus."""
        window, flag = self._window, Qt.WindowType.WindowStaysOnTopHint
        flags = window.windowFlags()
        window.overrideWindowFlags(flags | flag if on else flags & ~flag)
        if handle := window.windowHandle():
            handle.setFlag(flag, on)

    def _show_chrome(self, shown: bool) -> None:
        window = self._window
        for menu in window.menus.values():  # the keys of a hidden menu bar would be dead
            (window.removeAction if shown else window.addAction)(menu.menuAction())
        window.menuBar().setVisible(shown)
        window.tabs.show_tabs(shown)
        window.status.show_facts(shown)
        window.setMinimumSize(0, 0)  # the layout works out the new one only later

    def _shrink(self) -> None:
        window = self._window
        page, line = window.page, window.page.editor.fontMetrics().lineSpacing()
        height = (LINES + 2) * line + window.status.sizeHint().height()
        if not page.bar.floating:
            height += page.bar.sizeHint().height()
        for index in range(1, window.foot.count()):
            if keyboard := window.foot.itemAt(index):
                height += keyboard.minimumSize().height()
        window.resize(WIDTH, height)

    def _follow_document(self) -> None:
        document = self._window.document
        if self._window.compact and (document is not self._pad or document.origin.path):
            self._leave()

    def _leave(self, _checked: bool = False) -> None:
        self._window.engine.change_settings(compact=False)
