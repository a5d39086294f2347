"""The status bar: passing messages, progress, and a few facts about the document."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QStatusBar,
    QToolButton,
    QWidget,
)

from foretype.base.plurals import counted
from foretype_desktop.documents.text_file import TextFormat
from foretype_desktop.documents.word_count import count_words
from foretype_desktop.widgets.messages import announce, plain_label

MESSAGE_TIME = 6000  # ms
QUICK = 1_000_000  # characters; this much text is opened or saved in well under 100 ms
_COUNTED_SELECTION = 200_000  # characters; 2 ms to count, at each move of the mouse


class StatusBar(QStatusBar):
    """Messages on the left; indicators, words, keys saved and the encoding on the right."""

    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self.setAccessibleName("Status")
        self.setContentsMargins(8, 0, 6, 0)
        self._progress = QProgressBar(textVisible=False, maximum=1000)
        self._progress.setAccessibleName("Progress")
        self._progress.setFixedSize(120, 6)
        self.private = plain_label("Private: no learning, no crash recovery")
        self.private.setObjectName("private")
        self.no_recovery = plain_label("No crash recovery until you save")
        self.no_recovery.setObjectName("private")
        self.no_recovery.setToolTip("This document has text that was typed in private mode")
        self.words = plain_label()
        self.keys_saved = plain_label()
        self.keys_saved.setToolTip("Key presses that the chips have saved you")
        self.encoding = QToolButton()
        self.encoding.setProperty("quiet", True)
        self.encoding.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.encoding.setToolTip("Reopen with another encoding")
        self._facts = QWidget()
        self._row = QHBoxLayout(self._facts)
        self._row.setContentsMargins(0, 0, 0, 0)
        for fact in (self.words, self.keys_saved, self.encoding):
            self._row.addWidget(fact)
        self.show_privacy(is_private=False, has_private_text=False)
        for widget in (self._progress, self.private, self.no_recovery, self._facts):
            self.addPermanentWidget(widget)
        self._progress.hide()

    def say(self, text: str, lasting: bool = False) -> None:
        """Show a message for a while or until the next, and have a screen reader say it."""
        self.showMessage(text, 0 if lasting else MESSAGE_TIME)
        announce(self, text)

    def show_words(self, total: int, cursor: QTextCursor) -> None:
        """Show the document's word count, and the selection's where that is quick to find."""
        text = counted(total, "word")
        if 0 < cursor.selectionEnd() - cursor.selectionStart() <= _COUNTED_SELECTION:
            text = f"{count_words(cursor.selectedText()):,} of {text}"
        self.words.setText(text)

    def show_keys_saved(self, keys: int) -> None:
        """Show how many keys the chips have saved."""
        self.keys_saved.setText(f"{counted(max(keys, 0), 'key')} saved")

    def show_format(self, format_: TextFormat, is_guess: bool) -> None:
        """Show the encoding and the line end, unless the file is plain UTF-8."""
        text = f"Guessed: {format_}" if is_guess else str(format_)
        is_plain = format_ == TextFormat(newline=format_.newline)
        self.encoding.setVisible(is_guess or not is_plain)
        self.encoding.setText(text)
        self.encoding.setAccessibleName(f"Encoding: {text}")

    def show_privacy(self, is_private: bool, has_private_text: bool) -> None:
        """Say that private mode is on, or that the document still waits to be saved after it."""
        self.private.setVisible(is_private)
        self.no_recovery.setVisible(has_private_text and not is_private)

    def add_indicator(self, name: str) -> QLabel:
        """A hidden label for a feature's state."""
        label = plain_label()
        label.setAccessibleName(name)
        self._row.insertWidget(0, label)
        label.hide()
        return label

    def add_button(self, name: str) -> QToolButton:
        """A button among the facts, which looks like one of them."""
        button = QToolButton()
        button.setProperty("quiet", True)
        button.setAccessibleName(name)
        self._row.insertWidget(0, button)
        return button

    def show_facts(self, shown: bool) -> None:
        """Show or hide the indicators, the counts and the encoding."""
        self._facts.setVisible(shown)
        if layout := self.layout():
            layout.activate()  # or a window that is not yet shown would keep room for them

    def add_tool(self, text: str, checkable: bool = False) -> QToolButton:
        """A button at the right end, which leaves the focus where it is."""
        button = QToolButton()
        button.setText(text)
        button.setCheckable(checkable)
        button.setProperty("tool", True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.addPermanentWidget(button)
        return button

    @contextmanager
    def busy(self, text: str, size: int = QUICK) -> Iterator[Callable[[float], None]]:
        """Show progress while the block works on ``size`` characters.

        The block is given a function, to call with the share of its work that is done. The bar is
        painted directly. No events are handled meanwhile, so no timer or key finds a document half
        changed, and what is typed arrives afterwards.
        """
        if size < QUICK:
            yield lambda _share: None
            return
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        self._progress.setValue(0)
        self._progress.show()
        self.showMessage(text)
        self.repaint()
        try:
            yield lambda share: self._progress.setValue(int(share * self._progress.maximum()))
        finally:
            self._progress.hide()
            if self.currentMessage() == text:
                self.clearMessage()
            QApplication.restoreOverrideCursor()
