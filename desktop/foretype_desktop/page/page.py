"""The page: wires the text widget to its chips, underlines and menus."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from foretype.app.settings import Settings
from foretype.predictor import Predictor
from foretype.session import Chip, Edit
from foretype.session.offering import chip_for
from foretype.suggestion import Suggestion
from foretype_desktop.page import keys, positions
from foretype_desktop.page.bar import ChipBar
from foretype_desktop.page.column import page_font
from foretype_desktop.page.editor import Editor
from foretype_desktop.page.findings import Findings
from foretype_desktop.page.indexer import Indexer
from foretype_desktop.page.menus import Menus
from foretype_desktop.page.narrator import Narrator
from foretype_desktop.page.overlay import Overlay
from foretype_desktop.widgets.theme import Theme

if TYPE_CHECKING:
    from foretype.boost.distribution import NextWordDistribution


class Page(QWidget):
    """One document's text with everything that helps to type it."""

    offered = Signal()  # the chips or the caret may have changed
    chip_taken = Signal()
    chip_focused = Signal(str)
    keys_saved = Signal(int)  # more than before; fewer after an undo
    word_finished = Signal(str)
    sentence_finished = Signal(str)
    never_suggest = Signal(str)
    add_word = Signal(str)
    message = Signal(str)
    failed = Signal()  # prediction has begun to fail; typing goes on

    def __init__(self, predictor: Predictor, settings: Settings, theme: Theme) -> None:
        super().__init__()
        self.editor = Editor(predictor, settings, self)
        self.session = self.editor.session
        self.bar = ChipBar(self.session, theme, self)
        self.findings = Findings(self.editor)
        self.overlay = Overlay(self.editor, self.findings, theme)
        self.indexer = Indexer(self.editor)
        self.narrator = Narrator(self.editor)
        self._menus = Menus(self.editor, self.findings)
        self._keys_saved = self._failures = 0
        self._failing = False
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.editor, 1)
        self.setFocusProxy(self.editor)
        self._connect()
        self.apply(settings, theme)

    def _connect(self) -> None:
        editor, bar, menus = self.editor, self.bar, self._menus
        self._soon.timeout.connect(self._present)
        editor.stirred.connect(self._soon.start)
        editor.acted.connect(self._present)
        editor.took.connect(self.chip_taken)
        editor.refused.connect(self.message)
        editor.reshaped.connect(self._place_bar)
        editor.verticalScrollBar().valueChanged.connect(self._place_bar)
        editor.menu_wanted.connect(menus.for_text)
        bar.chosen.connect(self._take_chip)
        bar.kept.connect(self._keep)
        bar.left.connect(editor.setFocus)
        for button in bar.chips:
            button.noticed.connect(self.chip_focused)
            button.customContextMenuRequested.connect(partial(menus.for_chip, button))
        menus.never_suggest.connect(self.never_suggest)
        menus.never_suggest.connect(self.refresh)
        menus.add_word.connect(self.add_word)
        menus.add_word.connect(self.refresh)
        menus.next_finding.connect(self.next_finding)
        self.findings.reached.connect(self._reach_finding)
        self.indexer.finished.connect(self._follow_index)
        self.narrator.word_finished.connect(self.word_finished)
        self.narrator.sentence_finished.connect(self.sentence_finished)

    def apply(self, settings: Settings, theme: Theme) -> None:
        """Follow new settings and colours."""
        self.session.settings = settings
        font = page_font(settings)
        self.editor.apply_theme(font, theme)
        self.bar.apply_theme(font, theme, self.editor.column_width)
        self.overlay.theme = theme
        self._column.removeWidget(self.bar)
        if not self.bar.floating:
            self._column.addWidget(self.bar)
            self.bar.show()
        self.refresh()

    def set_predictor(self, predictor: Predictor) -> None:
        """Predict with another model, which may be of another language."""
        self.session.adviser.use(predictor)
        self.indexer.restart()
        self.refresh()

    def refresh(self) -> None:
        """Make the chips and underlines anew, since the predictor's answers may differ."""
        self.session.refresh()
        self.findings.forget()
        if self.isVisible():
            self._present()

    def take(self, suggestion: Suggestion) -> None:
        """Put a suggestion in the text, as a chip would."""
        self._take_chip(chip_for(suggestion, self.session.surrounding))

    def replace(self, edits: Sequence[Edit]) -> None:
        """Make sorted, disjoint edits as one undo step."""
        self.session.replace(edits)

    def take_typed(self, start: int = 0, end: int | None = None) -> str:
        """What the user typed and still has in a range, for learning. No text is given twice."""
        return self.session.provenance.take_typed_text(start, end)

    def accept_boost(self, boosted: "NextWordDistribution | None") -> None:
        """Rank the chips again with the boost's reading of the context."""
        self.session.accept_boost(boosted)
        self._present()

    def accept_continuation(self, before: str, text: str) -> None:
        """Show grey text that was made to follow ``before``, if it still does."""
        self.session.accept_continuation(before, text)
        self._present()

    def next_finding(self) -> None:
        """Select the next doubtful or corrected word."""
        self.editor.setFocus()
        self.findings.select_next()

    def show_fixes(self) -> None:
        """Open the menu of fixes for the word at the caret."""
        if not self._menus.for_word():
            self.message.emit("There is no word at the caret.")

    def switch_focus(self) -> None:
        """Move the focus from the text to the chips, or back."""
        if self.bar.isAncestorOf(self.focusWidget()):
            self.editor.setFocus()
        else:
            self.editor.ensureCursorVisible()
            self.bar.enter()

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and keys.chip_slot(event, self.session.settings) is not None
        ):
            event.accept()  # the user's choice of keys beats the window's shortcuts
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        slot = keys.chip_slot(event, self.session.settings)
        if slot is not None:
            if (chip := self.session.seen.chips[slot]) and not event.isAutoRepeat():
                self._take_chip(chip)
        elif keys.is_plain(event, Qt.Key.Key_F6):
            self.switch_focus()
        elif keys.is_plain(event, Qt.Key.Key_F7):
            self.next_finding()
        elif event.key() == Qt.Key.Key_F7 and keys.modifiers(event) in keys.SHIFT_AT_MOST:
            self.show_fixes()
        elif self.bar.isAncestorOf(self.focusWidget()) and _edits(event):
            self.editor.setFocus()  # typing while on a chip is not lost
            self.editor.keyPressEvent(event)
        else:
            event.ignore()

    def showEvent(self, event: QShowEvent) -> None:
        self._present()

    def _take_chip(self, chip: Chip) -> None:
        if self.editor.isReadOnly():
            return
        if self.editor.composing:
            QGuiApplication.inputMethod().commit()
        self.editor.setFocus()
        self.session.take(chip)
        self.editor.took.emit(chip.text)
        self._present()

    def _keep(self) -> None:
        self.editor.setFocus()
        self.session.reject_correction()
        self._present()

    def _reach_finding(self, word: str) -> None:
        if word:
            self._present()
            self.narrator.announce(f"Doubtful word: {word}")
        else:
            self.message.emit("No doubtful words.")

    def _follow_index(self) -> None:
        self.findings.reconsider()
        if self.session.recent.run is None:  # a slow typist may be reaching for a chip
            self.session.refresh()
            self._soon.start()

    def _present(self) -> None:
        """Bring everything on screen up to date with the session."""
        self._soon.stop()
        candidates = self.session.candidates
        self.bar.present()
        self._place_bar()
        self.overlay.show("" if self.editor.composing else candidates.continuation)
        self.findings.follow_ignored()
        self.narrator.follow_candidates()
        self._report()
        self.offered.emit()

    def _report(self) -> None:
        saved, failures = self.session.provenance.keys_saved, self.session.adviser.failures
        gained, self._keys_saved = saved - self._keys_saved, saved
        if gained:
            self.keys_saved.emit(gained)
        was_failing, self._failing = self._failing, failures > self._failures
        self._failures = failures
        if self._failing and not was_failing:
            self.failed.emit()

    def _place_bar(self) -> None:
        """Put floating chips under the start of the caret's word, so they rest while it grows."""
        if not self.bar.floating:
            return
        editor, surrounding = self.editor, self.session.surrounding
        start = surrounding.caret - positions.units(surrounding.typed)
        caret = editor.cursorRect()
        word = editor.cursorRect(positions.select(editor.textCursor(), start, start))
        line = QRect(word if word.top() == caret.top() else caret)
        in_view = editor.viewport().rect().intersects(caret)
        line.moveTopLeft(editor.viewport().mapTo(self, line.topLeft()))
        self.bar.float_by(line, self.rect())
        self.bar.setVisible(in_view)
        self.bar.raise_()


def _edits(event: QKeyEvent) -> bool:
    return bool(keys.typed_text(event)) or event.key() == Qt.Key.Key_Backspace
