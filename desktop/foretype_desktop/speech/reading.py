"""Reads a part of a document aloud, sentence by sentence, and highlights the word being read."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QTextEdit

from foretype.session.sentences import sentences
from foretype.text.language import Language
from foretype_desktop.page.editor import Editor
from foretype_desktop.page.positions import select, units
from foretype_desktop.speech.speaker import Speaker
from foretype_desktop.workspace import Workspace


class Reading(QObject):
    """One reading, which ends with its text, an edit, or ``stop``.

    Some voices do not tell which word they are at. Until one has, the sentence is highlighted.
    """

    def __init__(
        self, speaker: Speaker, window: Workspace, enqueue: Callable[[str, Language], None]
    ) -> None:
        editor = window.page.editor
        super().__init__(editor)
        self._speaker, self._editor, self._colour = speaker, editor, QColor(window.theme.found)
        self._sentences, self._enqueue = _sentences(editor), enqueue
        self._start = 0  # of the sentence being read
        self._is_told_words = self.is_over = False
        speaker.stop()
        speaker.finished.connect(self._finish_sentence)
        speaker.word_reached.connect(self._follow_word)
        editor.changed.connect(self.stop)
        editor.destroyed.connect(self._abandon)
        self._read_on()
        if editor.textCursor().hasSelection():  # which would be painted over the highlight
            editor.select(self._start, self._start)

    def stop(self) -> None:
        if not self.is_over:
            self._abandon()
            self._editor.highlight("reading", [])
            self.deleteLater()

    def _abandon(self) -> None:
        if not self.is_over:
            self.is_over = True
            self._speaker.stop()

    def _finish_sentence(self) -> None:
        QTimer.singleShot(0, self, self._read_on)  # not from within the speaker's own signal

    def _read_on(self) -> None:
        if self.is_over:
            return
        if (following := next(self._sentences, None)) is None:
            self.stop()
            return
        self._start, sentence, language = following
        if not self._is_told_words:
            self._highlight(0, units(sentence))
        self._enqueue(sentence, language)

    def _follow_word(self, offset: int, length: int) -> None:
        if length and not self.is_over:
            self._is_told_words = True
            self._highlight(offset, length)

    def _highlight(self, offset: int, length: int) -> None:
        editor, start = self._editor, self._start + offset
        end = start + length
        selection = QTextEdit.ExtraSelection()
        selection.cursor = select(QTextCursor(editor.document()), start, end)
        selection.format.setBackground(self._colour)
        selection.format.setFontUnderline(True)  # so that colour is not the only sign
        editor.highlight("reading", [selection])
        editor.scroll_to(start)


def _sentences(editor: Editor) -> Iterator[tuple[int, str, Language]]:
    """Each sentence of the selection, or of the cursor's paragraph: position, text and language."""
    start, end = editor.field.selection()
    if start == end:
        block = editor.textCursor().block()
        start, end = block.position(), block.position() + block.length() - 1
    while start < end:
        block = editor.document().findBlock(start)
        following = block.position() + block.length()
        language = editor.session.languages.language_at(start)
        for sentence in sentences(language, editor.field.read(start, min(end, following - 1))):
            if any(map(str.isalnum, sentence)):
                yield start + len(sentence) - len(sentence.lstrip()), sentence.strip(), language
            start += units(sentence)
        start = following
