"""The main window: it holds the documents, the settings and the predictor, for features to use."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QWheelEvent,
)
from PySide6.QtWidgets import QLabel, QMainWindow, QMenu, QVBoxLayout, QWidget

from foretype import Predictor
from foretype.app.settings import FONT_SIZES, Settings
from foretype.app.usage import UsageHistory
from foretype_desktop.documents.document import OpenDocument
from foretype_desktop.documents.opening import open_file
from foretype_desktop.documents.recovery import abandoned
from foretype_desktop.documents.saving import may_close
from foretype_desktop.documents.tabs import DocumentTabs
from foretype_desktop.documents.watch import DiskWatch
from foretype_desktop.engine import configure
from foretype_desktop.menus.standard import fill_menus
from foretype_desktop.page import Page
from foretype_desktop.speech import Speech
from foretype_desktop.widgets.find import FindBar
from foretype_desktop.widgets.messages import reason
from foretype_desktop.widgets.notices import Notice, Notices
from foretype_desktop.widgets.status import StatusBar
from foretype_desktop.widgets.style import apply_theme
from foretype_desktop.widgets.theme import theme_for

_MENUS = ("file", "edit", "view", "words", "model", "help")
_WHEEL_NOTCH = 120  # Qt's units; a touchpad sends fractions of it


class Window(QMainWindow):
    """Always has at least one document."""

    settings_changed = Signal(object, object)  # the old Settings and the new
    predictor_changed = Signal()
    page_added = Signal(Page)
    page_changed = Signal()  # another document came to the front
    page_closing = Signal(Page)
    text_kept = Signal(Page)  # it was saved, copied out or printed
    selection_kept = Signal(Page, int, int)  # that part was copied or is about to be cut
    closing = Signal()

    def __init__(self, predictor: Predictor, settings: Settings) -> None:
        super().__init__()
        self.predictor = predictor
        self.settings = settings
        self.theme = theme_for(settings)
        apply_theme(self.theme)
        self.history = UsageHistory(settings.private)
        self.speech = Speech(self)
        self.tabs = DocumentTabs()
        self.notices = Notices(lambda: self.page.setFocus())
        self.find_bar = FindBar(self)
        self.status = StatusBar()
        self.menus = {name: QMenu(f"&{name.title()}", self) for name in _MENUS}
        self._wheel = 0
        self._closed = False
        self._lay_out()
        fill_menus(self)

        self.tabs.currentChanged.connect(self._come_to_front)
        self.tabs.close_requested.connect(self.close_document)
        self.text_kept.connect(self._store_tally)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_settings)
        self.new_document()
        self._add_keys(0)
        self.status.private.setVisible(settings.private)
        DiskWatch(self)

    # Documents

    @property
    def document(self) -> OpenDocument:
        """The document in front."""
        return self.tabs.current

    @property
    def page(self) -> Page:
        """The page in front."""
        return self.document.page

    @property
    def pages(self) -> list[Page]:
        """The pages of all open documents."""
        return [document.page for document in self.tabs.documents]

    def new_document(self) -> OpenDocument:
        """Open an untitled document."""
        page = Page(self.predictor, self.settings, self.theme)
        document = self.tabs.add(page)
        document.journal.paused = self.settings.private
        document.journal.failed.connect(self._report_journal)
        document.changed.connect(self._describe_document)
        document.words.counted.connect(self._describe_words)
        page.editor.selectionChanged.connect(self._describe_words)
        page.editor.copied.connect(partial(self.selection_kept.emit, page))
        page.editor.busy = self.status.busy
        page.editor.viewport().installEventFilter(self)
        page.keys_saved.connect(self._add_keys)
        page.message.connect(self.say)
        page.failed.connect(self._report_prediction)
        self.page_added.emit(page)
        return document

    def blank_document(self) -> OpenDocument:
        """A document to load into: the one in front if it has never held text, else a new one."""
        text = self.document.text
        unused = self.document.blank and not (text.isUndoAvailable() or text.isRedoAvailable())
        return self.document if unused else self.new_document()

    def close_document(self, document: OpenDocument) -> None:
        """Close a document, once its text is saved or given up."""
        if may_close(self, document):
            if self.tabs.count() == 1:
                document.untitled_name = ""  # frees the name
                self.new_document()
            self.page_closing.emit(document.page)
            self.tabs.remove(document)

    # What features use

    def change_settings(self, **changes: Any) -> None:
        """Change some settings, store them and apply them."""
        old, new = self.settings, replace(self.settings, **changes)
        if new == old:
            return
        self.settings = new
        self._store_settings(**changes)
        if new.private != old.private:
            self._set_private(new.private)
        configure(self.predictor, new)
        self._apply_settings()
        self.settings_changed.emit(old, new)

    def set_predictor(self, predictor: Predictor) -> None:
        """Use another predictor in every document, and close the old one."""
        old, self.predictor = self.predictor, predictor
        for page in self.pages:
            page.set_predictor(predictor)
        self.predictor_changed.emit()
        old.close()

    def add_action(
        self,
        menu: str,
        text: str,
        slot: Callable[..., object],
        shortcut: str | QKeySequence.StandardKey = "",
        checked: bool | None = None,
    ) -> QAction:
        """Add a menu item. Given ``checked`` it is a switch, and ``slot`` is told its state."""
        action = QAction(text, self, checkable=checked is not None, checked=bool(checked))
        if isinstance(shortcut, str):
            action.setShortcut(QKeySequence(shortcut))
        else:
            action.setShortcuts(shortcut)
        action.triggered.connect(lambda on: slot() if checked is None else slot(on))
        self.menus[menu].addAction(action)
        return action

    def add_indicator(self, name: str) -> QLabel:
        """A hidden label in the status bar."""
        return self.status.add_indicator(name)

    def say(self, text: str) -> None:
        """Show a passing message in the status bar."""
        self.status.say(text)

    def notify(self, text: str, actions: Mapping[str, Callable[[], object]] = {}) -> Notice:
        """Show a strip above the page, with a button for each action. It takes no focus."""
        return self.notices.add(text, actions)

    def erase_history(self) -> None:
        """Remove the recent files, the tally, and the recovery text of documents not now open."""
        self.history.erase()
        self._add_keys(0)
        for file in abandoned():
            file.remove()
        for document in self.tabs.documents:
            document.journal.forget_edits()

    def zoom(self, steps: int) -> None:
        """Change the text's size by about a tenth for each step."""
        size = self.settings.font_size + steps * max(1, self.settings.font_size // 10)
        self.change_settings(font_size=min(max(size, FONT_SIZES[0]), FONT_SIZES[-1]))
        self.say(f"Text size {self.settings.font_size} pt")

    # Qt's events

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QWheelEvent)
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            steps, self._wheel = divmod(self._wheel + event.angleDelta().y(), _WHEEL_NOTCH)
            if steps:
                self.zoom(steps)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.find_bar.isVisible():
            self.find_bar.dismiss()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source deletes the file
        event.accept()
        for url in event.mimeData().urls():
            if url.isLocalFile():  # later, so that a question does not hold up the drag's source
                QTimer.singleShot(0, self, partial(open_file, self, Path(url.toLocalFile())))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        if not all(may_close(self, document) for document in self.tabs.documents):
            event.ignore()
            return
        self._closed = True
        for document in self.tabs.documents:
            document.journal.close()
        self._store_tally()
        self._store_settings(geometry=bytes(self.saveGeometry().data()).hex())
        self.closing.emit()
        for timer in self.findChildren(QTimer):  # no idle work may meet a closed predictor
            timer.stop()
        self.predictor.close()

    # Keeping the parts in step

    def _lay_out(self) -> None:
        body = QWidget()
        column = QVBoxLayout(body)
        column.setSpacing(0)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.notices)
        column.addWidget(self.find_bar)
        column.addWidget(self.tabs, 1)
        self.setCentralWidget(body)
        self.setStatusBar(self.status)
        self.menuBar().setAccessibleName("Menus")
        for menu in self.menus.values():
            self.menuBar().addMenu(menu)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(QByteArray.fromHex(self.settings.geometry.encode())):
            room = self.screen().availableSize()
            self.resize(min(960, room.width() * 9 // 10), min(720, room.height() * 9 // 10))

    def _apply_settings(self) -> None:
        self.theme = theme_for(self.settings)
        apply_theme(self.theme)
        for page in self.pages:
            page.apply(self.settings, self.theme)

    def _store_settings(self, **changes: Any) -> None:
        try:
            Settings.update(**changes)
        except OSError as error:
            self.notify(f"The settings could not be stored. {reason(error)}")

    def _set_private(self, private: bool) -> None:
        self.history.private = private
        self.status.private.setVisible(private)
        for document in self.tabs.documents:
            document.journal.set_paused(private)

    def _come_to_front(self) -> None:
        self._describe_document()
        self.page.setFocus()
        self.page_changed.emit()

    def _describe_document(self) -> None:
        document = self.document
        # Qt shows "[*]" as the mark of unsaved text, and two of them as the letters themselves.
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] - Foretype")
        self.setWindowModified(document.unsaved)
        self.status.show_format(document.origin.format)
        self._describe_words()

    def _describe_words(self) -> None:
        self.status.show_words(self.document.words.total, self.page.editor.textCursor())

    def _add_keys(self, keys: int) -> None:
        self.history.add_keys(keys)
        self.status.show_keys_saved(self.history.keys_saved)

    def _store_tally(self) -> None:
        self.history.store_keys()

    def _report_journal(self, error: OSError) -> None:
        self.notify(f"Unsaved text cannot be kept safe from a crash: save often. {reason(error)}")

    def _report_prediction(self) -> None:
        self.say("Prediction failed here. Typing and saving still work.")
