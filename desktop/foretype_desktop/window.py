"""The main window: a workspace with all of the editor's features."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent

from foretype.app.engine import Engine
from foretype_desktop.access import Access
from foretype_desktop.documents.opening import open_file
from foretype_desktop.documents.saving import close_document, may_close
from foretype_desktop.documents.watch import DiskWatch, GuessWatch
from foretype_desktop.engine_watch import EngineWatch
from foretype_desktop.inspector import Inspector
from foretype_desktop.menus.language import LanguageMenu
from foretype_desktop.menus.standard import fill_menus
from foretype_desktop.menus.words import WordsMenu
from foretype_desktop.review import Review
from foretype_desktop.review.language_note import LanguageNote
from foretype_desktop.speech import Speech
from foretype_desktop.toolbar import Toolbar
from foretype_desktop.widgets.find import FindBar
from foretype_desktop.workspace import Workspace


class Window(Workspace):
    """Each feature adds its own menu items, in the order in which the features are made here.

    Closing the window closes its engine too.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._closed = False
        self.speech = Speech(self)
        self.find_bar = FindBar(self)
        self.review = Review(self, self.speech)
        self.language_menu = LanguageMenu(self)
        self.language_note = LanguageNote(self)
        fill_menus(self, self.find_bar, self.speech)
        self.toolbar = Toolbar(self, self.speech, self.review)
        self.boost_menu = WordsMenu(self).boost
        self.access = Access(self, self.speech)
        self.inspector = Inspector(self)
        DiskWatch(self)
        GuessWatch(self)
        EngineWatch(self)
        self.tabs.close_requested.connect(partial(close_document, self))
        self.setAcceptDrops(True)

    def secure_text(self) -> None:
        """Write all unsaved text to its recovery file, except in private mode."""
        for document in self.tabs.documents:
            document.journal.forget_edits()

    def shut_down(self) -> None:
        """Stop all work and finish writing. Recovery files stay as they are."""
        self._closed = True
        self.store_geometry()
        self.closing.emit()
        self.engine.close()
        for timer in self.findChildren(QTimer):  # no idle work may meet a closed predictor
            timer.stop()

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
        event.ignore()  # so that an exception leaves the window open
        if not may_close(self, self.tabs.documents):
            return
        event.accept()
        for document in self.tabs.documents:
            document.journal.close()
        self.shut_down()
