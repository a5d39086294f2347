"""The page: wires the text widget to its chips, underlines and menus."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from foretype.session import Chip, Session, TextField, chip_slot
from foretype_desktop.page import keys
from foretype_desktop.page.bar import ChipBar
from foretype_desktop.page.column import page_font
from foretype_desktop.page.editor import Editor
from foretype_desktop.page.findings import Findings
from foretype_desktop.page.floating import FloatingChips
from foretype_desktop.page.indexer import Indexer
from foretype_desktop.page.menus import Menus
from foretype_desktop.page.narrator import Narrator
from foretype_desktop.page.overlay import Overlay
from foretype_desktop.widgets.theme import Theme


class Page(QWidget):
    """One document's text with everything that helps to type it."""

    offered = Signal()  # the chips or the caret may have changed
    chip_focused = Signal(str)
    word_finished = Signal(str)
    sentence_finished = Signal(str)
    never_suggest = Signal(str)
    add_word = Signal(str, int)  # and its position, which tells its language
    review_wanted = Signal()
    message = Signal(str)

    def __init__(self, open_session: Callable[[TextField], Session], theme: Theme) -> None:
        super().__init__()
        self.editor = Editor(open_session, self)
        self.session = self.editor.session
        self.bar = ChipBar(self.session, theme, self)
        self.findings = Findings(self.editor)
        self.overlay = Overlay(self.editor, self.findings, theme)
        self.indexer = Indexer(self.editor, self.findings.job)
        self.narrator = Narrator(self.editor)
        self._menus = Menus(self.editor, self.findings)
        self._floating = FloatingChips(self.editor, self.bar)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.editor, 1)
        self.setFocusProxy(self.editor)
        self._connect()
        self.apply_theme(theme)

    def _connect(self) -> None:
        editor, bar, menus = self.editor, self.bar, self._menus
        self._soon.timeout.connect(self._present_after_painting)
        editor.changed_or_moved.connect(self._soon.start)
        editor.acted.connect(self._follow_action)
        self.session.updated.connect(self._follow_action)
        editor.refused.connect(self.message)
        editor.menu_wanted.connect(menus.for_text)
        bar.chosen.connect(self._accept_chip)
        bar.keep_clicked.connect(self._reject_correction)
        bar.left.connect(editor.setFocus)
        bar.noticed.connect(self.chip_focused)
        bar.menu_wanted.connect(menus.for_chip)
        menus.never_suggest.connect(self.never_suggest)
        menus.add_word.connect(self.add_word)
        menus.review_wanted.connect(self.review_wanted)
        self.indexer.finished.connect(self._follow_index)
        self.narrator.word_finished.connect(self.word_finished)
        self.narrator.sentence_finished.connect(self.sentence_finished)

    def apply_theme(self, theme: Theme) -> None:
        """Follow the session's settings, and these colours."""
        font = page_font(self.session.settings)
        shows_cursor = self.editor.viewport().rect().contains(self.editor.cursorRect().center())
        self.editor.apply_theme(font, theme)
        self.editor.set_line_spacing(self.session.settings.line_spacing)
        if shows_cursor:  # larger text must not push it out of sight
            self.editor.ensureCursorVisible()
        self.bar.apply_theme(font, theme, self.editor.column_width)
        self.overlay.theme = theme
        self._column.removeWidget(self.bar)
        if not self.bar.floating:
            self._column.addWidget(self.bar)
            self.bar.setVisible(self.bar.wanted)
        self._present()

    def release(self) -> None:
        """Free the document's index. A page made at start-up is never garbage-collected."""
        self.indexer.job.stop()
        self.findings.job.stop()
        self.session.configure(None, self.session.settings)

    def show_chips(self, shown: bool) -> None:
        """Hide the chips while something else, such as a review, stands in for them."""
        self.bar.wanted = shown
        self.bar.setVisible(shown)
        self._present()

    def show_under_text(self, widget: QWidget) -> None:
        """Put a widget between the text and the chips, where it moves neither."""
        self._column.insertWidget(1, widget)

    def show_fixes(self) -> None:
        """Open the menu of fixes for the word at the caret."""
        if not self._menus.for_word():
            self.message.emit("There is no word at the cursor.")

    def switch_focus(self) -> None:
        """Move the focus from the text to the chips, or back."""
        if self.bar.isAncestorOf(self.focusWidget()):
            self.editor.setFocus()
        else:
            self.editor.ensureCursorVisible()
            self._floating.summon()
            self.bar.enter()

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and self._is_chip_key(event)
        ):
            event.accept()  # the user's choice of keys beats the window's shortcuts
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        on_chips = self.bar.isAncestorOf(self.focusWidget())
        if on_chips and (_is_editing_key(event) or self._is_chip_key(event)):
            self.editor.setFocus()  # typing while on a chip is not lost
            self.editor.keyPressEvent(event)
        elif keys.is_plain(event, Qt.Key.Key_F6):
            self.switch_focus()
        elif event.key() == Qt.Key.Key_F7 and keys.modifiers(event) == keys.Modifier.ShiftModifier:
            self.show_fixes()
        else:
            event.ignore()

    def showEvent(self, event: QShowEvent) -> None:
        self._present()

    def _is_chip_key(self, event: QKeyEvent) -> bool:
        return chip_slot(keys.key_of(event), self.session.settings) is not None

    def _accept_chip(self, chip: Chip) -> None:
        if self.editor.composing:
            QGuiApplication.inputMethod().commit()
        self.editor.setFocus()
        self.session.take(chip)

    def _reject_correction(self) -> None:
        self.editor.setFocus()
        self.session.reject_correction()

    def _follow_index(self) -> None:
        self.session.proofreading.reconsider()
        if not self.session.is_typing:  # a slow typist may be reaching for a chip
            self.session.offers.refresh()

    def _follow_action(self) -> None:
        """The text is painted at once. The chips take longer to rank, so they come next."""
        if self.isVisible():
            self._show_grey_text()
            self._soon.start()

    def _present_after_painting(self) -> None:
        QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        self._present()

    def _present(self) -> None:
        """Bring everything on screen up to date with the session."""
        self._soon.stop()
        if not self.isVisible():
            return
        if self.bar.wanted:  # or each stop of a review would rank chips that nobody sees
            if self.session.offers.candidates_if_ready() is None:
                return
            self.bar.present()
        self._floating.place()
        self._show_grey_text()
        self.narrator.follow_candidates()
        self.offered.emit()

    def _show_grey_text(self) -> None:
        is_shown = self.bar.wanted and not self.editor.composing
        self.overlay.show(self.session.offers.grey_text if is_shown else "")


def _is_editing_key(event: QKeyEvent) -> bool:
    return bool(keys.typed_text(event)) or event.key() == Qt.Key.Key_Backspace
