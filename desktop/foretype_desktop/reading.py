"""Reads a part of a document aloud, sentence by sentence, and highlights the word being read."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import regex
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtTextToSpeech import QTextToSpeech
from PySide6.QtWidgets import QTextEdit

from foretype.session.sentences import sentences
from foretype_desktop.page.editor import Editor
from foretype_desktop.page.positions import select, units
from foretype_desktop.workspace import Workspace

TICK = 40  # milliseconds between estimates of the word being read
PACE = 15.0  # characters a second at normal speed: about 170 words a minute
FIT_FROM = 20  # characters; a shorter sentence's time is mostly its pauses

_WORD = regex.compile(r"\w(?:\S*\w)?")


class Reading(QObject):
    """One reading, which ends with its text, an edit, or ``stop``.

    Some engines, such as Linux's, do not tell which word they are at. There the word is estimated
    from the time since the sentence began, at the pace of the sentences read so far.
    """

    def __init__(self, engine: QTextToSpeech, window: Workspace) -> None:
        editor = window.page.editor
        super().__init__(editor)
        self._engine, self._editor, self._colour = engine, editor, QColor(window.theme.found)
        self._sentences = _sentences(editor, partial(sentences, window.engine.predictor))
        self._start, self._sentence = 0, ""
        self._began: float | None = None  # when the engine began to speak the sentence
        self._pace = PACE * 2 ** engine.rate()
        self._estimates = QTimer(self, interval=TICK)
        self._estimates.timeout.connect(self._estimate)
        self.is_over = False
        engine.stop()
        engine.stateChanged.connect(self._follow_state)
        engine.sayingWord.connect(self._follow_word)
        editor.changed.connect(self.stop)
        editor.destroyed.connect(self._abandon)
        self._read_on()
        if editor.textCursor().hasSelection():  # which would be painted over the highlight
            editor.select(self._start, self._start)

    def stop(self) -> None:
        if not self.is_over:
            self._abandon()
            self._estimates.stop()
            self._editor.highlight("reading", [])
            self.deleteLater()

    def _abandon(self) -> None:
        if not self.is_over:
            self.is_over = True
            self._engine.stop()

    def _read_on(self) -> None:
        if self.is_over:
            return
        if (following := next(self._sentences, None)) is None:
            self.stop()
            return
        self._start, self._sentence = following
        self._engine.say(self._sentence)

    def _follow_state(self, state: QTextToSpeech.State) -> None:
        if self.is_over:
            return
        if state == QTextToSpeech.State.Speaking:
            self._began = time.monotonic()
            tells = QTextToSpeech.Capability.WordByWordProgress
            if not self._engine.engineCapabilities() & tells:
                self._estimates.start()
        elif state == QTextToSpeech.State.Error:
            self.stop()
        elif state == QTextToSpeech.State.Ready and self._began is not None:
            seconds, self._began = time.monotonic() - self._began, None
            if len(self._sentence) >= FIT_FROM and seconds:
                self._pace = (self._pace + len(self._sentence) / seconds) / 2
            self._estimates.stop()
            QTimer.singleShot(0, self, self._read_on)

    def _follow_word(self, _word: str, _id: int, start: int, length: int) -> None:
        if not self.is_over:
            self._highlight(self._start + start, self._start + start + length)

    def _estimate(self) -> None:
        reached = (time.monotonic() - (self._began or 0)) * self._pace
        if words := list(_WORD.finditer(self._sentence)):
            word = next((each for each in words if each.end() >= reached), words[-1])
            start = self._start + units(self._sentence[: word.start()])
            self._highlight(start, start + units(word[0]))

    def _highlight(self, start: int, end: int) -> None:
        editor = self._editor
        selection = QTextEdit.ExtraSelection()
        selection.cursor = select(QTextCursor(editor.document()), start, end)
        selection.format.setBackground(self._colour)
        selection.format.setFontUnderline(True)  # so that colour is not the only sign
        editor.highlight("reading", [selection])
        editor.scroll_to(end)


def _sentences(editor: Editor, split: Callable[[str], Iterator[str]]) -> Iterator[tuple[int, str]]:
    """Each sentence of the selection, or else of the caret's paragraph, with its position."""
    start, end = editor.field.selection()
    if start == end:
        block = editor.textCursor().block()
        start, end = block.position(), block.position() + block.length() - 1
    while start < end:
        block = editor.document().findBlock(start)
        following = block.position() + block.length()
        for sentence in split(editor.field.read(start, min(end, following - 1))):
            if _WORD.search(sentence):
                yield start, sentence
            start += units(sentence)
        start = following
