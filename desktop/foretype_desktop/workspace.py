"""The base of the main window: the open documents, the menus, the notices and the status bar."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QTextCursor, QWheelEvent
from PySide6.QtWidgets import QLabel, QMainWindow, QMenu, QVBoxLayout, QWidget

from foretype.app.engine import Engine
from foretype.base.errors import reason
from foretype.base.settings import FONT_SIZES, Settings
from foretype_desktop.documents.document import OpenDocument
from foretype_desktop.documents.journal import Privacy
from foretype_desktop.documents.tabs import DocumentTabs
from foretype_desktop.page import Page
from foretype_desktop.page.keys import key_label
from foretype_desktop.widgets.notices import Notice, Notices
from foretype_desktop.widgets.status import StatusBar
from foretype_desktop.widgets.style import apply_theme
from foretype_desktop.widgets.theme import theme_for

# The menu bar, from left to right.
_MENUS = {
    "file": "&File",
    "edit": "&Edit",
    "check": "&Check",
    "words": "&Words",
    "language": "&Language",
    "view": "&View",
    "help": "&Help",
}
_WHEEL_NOTCH = 120  # Qt's units; a touchpad sends fractions of it


class Workspace(QMainWindow):
    """Features add themselves to it, and it imports none of them. One document is always open."""

    settings_changed = Signal(object, object)  # the old Settings and the new
    restyled = Signal()  # the theme or the settings have been applied anew
    predictor_changed = Signal()
    document_language_changed = Signal()  # the user has set one, or has ceased to
    profile_changed = Signal()
    page_added = Signal(Page)
    page_changed = Signal()  # another document came to the front
    files_changed = Signal()  # a document was closed, or has another file
    text_kept = Signal(Page)  # it was saved, copied out or printed
    activated = Signal()  # the user has come back to the window
    closing = Signal()

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.engine = engine
        self.theme = theme_for(self.settings)
        apply_theme(self.theme, self.settings.by_pointer)
        self.compact = False  # whether it is the compact window, which has a place of its own
        self.tabs = DocumentTabs()
        self.notices = Notices(lambda: self.page.setFocus())
        self.status = StatusBar()
        self.menus = {name: QMenu(title, self) for name, title in _MENUS.items()}
        self.column = QVBoxLayout()  # the documents, and any bars above or below them
        self.foot = QVBoxLayout()  # beneath all that, where no bar that opens moves it
        self._wheel = 0
        self._lay_out()

        engine.settings_changed.connect(self._follow_settings)
        engine.models.changed.connect(self._follow_predictor)
        engine.user.words_changed.connect(self.profile_changed.emit)
        engine.user.history.keys_saved_changed.connect(self.status.show_keys_saved)
        self.tabs.currentChanged.connect(self._come_to_front)
        self.text_kept.connect(self._learn)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.status.show_keys_saved(engine.user.history.keys_saved)
        self.new_document()

    @property
    def settings(self) -> Settings:
        return self.engine.settings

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
        page = Page(self.engine.open_session, self.theme)
        privacy = Privacy(lambda: self.settings.private, self.engine.user.may_write_recovery)
        document = self.tabs.add(page, privacy)
        document.journal.failed.connect(self._report_journal)
        document.changed.connect(self._describe_document)
        document.changed.connect(self.files_changed)
        document.words.counted.connect(self._describe_words)
        page.editor.selectionChanged.connect(self._describe_words)
        page.editor.busy = self.status.busy
        page.editor.viewport().installEventFilter(self)
        page.message.connect(self.say)
        page.session.failed.connect(
            partial(self.say, "There are no suggestions here. You can still type and save.")
        )
        self.page_added.emit(page)
        return document

    def blank_document(self) -> OpenDocument:
        """A document to load into: the one in front if it has never held text, else a new one."""
        text = self.document.text
        has_history = text.isUndoAvailable() or text.isRedoAvailable()
        if self.document.blank and not has_history:
            return self.document
        return self.new_document()

    def remove_document(self, document: OpenDocument) -> None:
        """Close a document whose text has been saved or given up."""
        if self.tabs.count() == 1:
            document.untitled_name = ""  # frees the name
            self.new_document()
        self.engine.close_session(document.page.session)
        self.tabs.remove(document)
        self.files_changed.emit()

    # What features use

    def add_action(
        self,
        menu: str | QMenu,
        text: str,
        slot: Callable[..., object],
        shortcut: str | QKeySequence.StandardKey = "",
        checked: bool | None = None,
    ) -> QAction:
        """Add an item to a submenu, or to the menu of that name.

        If ``checked`` is given, the item is a switch, and ``slot`` is called with its state.
        """
        action = QAction(text, self, checkable=checked is not None, checked=bool(checked))
        if isinstance(shortcut, str):
            action.setShortcut(QKeySequence(shortcut))
        else:
            action.setShortcuts(shortcut)
        action.triggered.connect(lambda on: slot() if checked is None else slot(on))
        if isinstance(menu, str):
            menu = self.menus[menu]
        menu.addAction(action)
        return action

    def add_submenu(
        self, parent: str | QMenu, title: str, fill: Callable[[QMenu], None] | None = None
    ) -> QMenu:
        """Add a submenu. If ``fill`` is given, it lists the items each time that the menu opens."""
        if isinstance(parent, str):
            parent = self.menus[parent]
        menu = QMenu(title, parent)
        parent.addMenu(menu)
        if fill:
            menu.aboutToShow.connect(menu.clear)
            menu.aboutToShow.connect(lambda: fill(menu))
        return menu

    def menu_items(self, name: str) -> list[QAction]:
        """The items of a menu, and then those of its submenus."""
        menu = self.menus[name]
        return [item for each in (menu, *menu.findChildren(QMenu)) for item in each.actions()]

    def add_indicator(self, name: str) -> QLabel:
        """A hidden label in the status bar."""
        return self.status.add_indicator(name)

    def say(self, text: str) -> None:
        """Show a passing message in the status bar."""
        self.status.say(text)

    def notify(
        self, text: str, actions: Mapping[str, Callable[[], object]] = {}, can_wait: bool = False
    ) -> Notice:
        """Show a notice, with a button for each action. It takes neither the focus nor any key.

        A tip or an offer ``can_wait`` until the other notices have been dealt with.
        """
        return self.notices.add(text, actions, can_wait)

    def copy_everything(self, clear: bool) -> None:
        """Copy the whole text. Only an untitled document, which is a scratch pad, is cleared."""
        document = self.document
        if document.text.isEmpty():
            self.say("There is nothing to copy.")
            return
        QGuiApplication.clipboard().setText(document.lines().text)
        self.text_kept.emit(document.page)
        if clear and document.origin.path is None:
            cursor = QTextCursor(document.text)
            cursor.beginEditBlock()  # so that undo does not join it to deletions before it
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.removeSelectedText()
            cursor.endEditBlock()
            self.say(f"Copied and cleared. {key_label('Ctrl+Z')} brings the text back.")
        else:
            self.say("Copied everything.")

    def store_geometry(self) -> None:
        """Remember the window's size and place."""
        setting = "compact_geometry" if self.compact else "geometry"
        self.engine.change_settings(**{setting: bytes(self.saveGeometry().data()).hex()})

    def restore_geometry(self) -> bool:
        """Restore the window's size and place. With none stored, use a default and return False."""
        stored = self.settings.compact_geometry if self.compact else self.settings.geometry
        if self.restoreGeometry(QByteArray.fromHex(stored.encode(errors="ignore"))):
            return True
        room = self.screen().availableSize()
        self.resize(min(960, room.width() * 9 // 10), min(720, room.height() * 9 // 10))
        return False

    def zoom(self, steps: int) -> None:
        """Change the text's size by about a tenth for each step."""
        size = self.settings.font_size + steps * max(1, self.settings.font_size // 10)
        self.engine.change_settings(font_size=min(max(size, FONT_SIZES[0]), FONT_SIZES[-1]))
        self.say(f"Text size {self.settings.font_size} pt")

    # Qt's events

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self.engine.focus(self.page.session)
            self.activated.emit()
        return super().event(event)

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

    # Keeping the parts in step

    def _lay_out(self) -> None:
        body = QWidget()
        body.setLayout(self.foot)
        self.foot.setSpacing(0)
        self.foot.setContentsMargins(0, 0, 0, 0)
        self.foot.addLayout(self.column, 1)
        self.column.addWidget(self.tabs, 1)
        self.setCentralWidget(body)
        self.setStatusBar(self.status)
        self.menuBar().setAccessibleName("Menus")
        for menu in self.menus.values():
            self.menuBar().addMenu(menu)
        self.restore_geometry()

    def _follow_settings(self, old: Settings, new: Settings) -> None:
        if old.private != new.private:
            self._describe_document()
            for document in self.tabs.documents:
                if new.private:
                    document.journal.remove()
                else:
                    document.journal.forget_edits()
        self._apply_theme()
        self.settings_changed.emit(old, new)

    def _follow_predictor(self) -> None:
        for page in self.pages:
            page.indexer.restart()
        self.predictor_changed.emit()

    def _apply_theme(self) -> None:
        self.theme = theme_for(self.settings)
        apply_theme(self.theme, self.settings.by_pointer)
        for page in self.pages:
            page.apply_theme(self.theme)
        self.restyled.emit()

    def _learn(self, page: Page) -> None:
        page.session.learn()
        self.engine.user.history.store_keys()

    def _come_to_front(self) -> None:
        self._describe_document()
        self.page.show_under_text(self.notices)
        self.page.setFocus()
        self.engine.boost.serve(self.page.session)
        self.page_changed.emit()

    def _describe_document(self) -> None:
        document = self.document
        # Qt shows "[*]" as the mark of unsaved text, and two of them as the letters themselves.
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] - Foretype")
        self.setWindowModified(document.unsaved)
        self.status.show_format(document.origin.format, document.guessed_line is not None)
        self.status.show_privacy(self.settings.private, document.journal.has_private_text)
        self._describe_words()

    def _describe_words(self) -> None:
        self.status.show_words(self.document.words.total, self.page.editor.textCursor())

    def _report_journal(self, error: OSError) -> None:
        self.notify(f"Foretype cannot protect your text from a crash. Save often. {reason(error)}")
