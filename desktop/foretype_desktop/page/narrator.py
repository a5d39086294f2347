"""What the page tells screen readers, and what it gives to be read aloud."""

import regex
from PySide6.QtCore import QObject, QTimer, Signal

from foretype_desktop.page.editor import Editor
from foretype_desktop.widgets.messages import announce

PAUSE = 700  # milliseconds without a key before the chips are announced

_LAST_WORD = regex.compile(r"(?r)(\w(?:\S*\w)?)[^\w\s]*\s\Z")


class Narrator(QObject):
    """A correction is announced at once. The chips wait for a pause, so as not to drown keys."""

    word_finished = Signal(str)
    sentence_finished = Signal(str)
    announced = Signal(str)

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor
        self._spoken = -1  # where the last word that a chip finished ends
        self._timer = QTimer(self, singleShot=True, interval=PAUSE)
        self._timer.timeout.connect(self._announce_chips)
        editor.session.typed.connect(self._follow_typing)
        editor.session.took.connect(self._follow_chip)
        editor.session.corrected.connect(
            lambda done: self.announce(f"Corrected {done.typed} to {done.text}")
        )

    def announce(self, text: str) -> None:
        """Have a screen reader say something."""
        announce(self._editor, text)
        self.announced.emit(text)

    def follow_candidates(self) -> None:
        """Note what the session offers now."""
        if self._editor.session.has_written:
            self._timer.start()
        else:
            self._timer.stop()

    def _announce_chips(self) -> None:
        candidates = self._editor.session.candidates
        parts = [f"{slot}, {chip.text}" for slot, chip in enumerate(candidates.chips, 1) if chip]
        if candidates.pending and not candidates.pending.capital:
            parts.insert(0, f"Space corrects to {candidates.pending.text}")
        if candidates.continuation:
            parts.append(f"Right arrow, {candidates.continuation.strip()}")
        if parts:
            self.announce(". ".join(parts))

    def _follow_typing(self, text: str) -> None:
        if not text[-1:].isspace():
            return
        session = self._editor.session
        before = session.surrounding.before
        if word := _LAST_WORD.search(before):
            end = session.surrounding.caret - self._editor.field.length(before[word.end(1) :])
            if end != self._spoken:
                self.word_finished.emit(word[1])
        self._spoken = -1
        if sentence := session.offers.finished_sentence():
            self.sentence_finished.emit(sentence)

    def _follow_chip(self, text: str) -> None:
        around = self._editor.session.surrounding
        self._spoken = around.caret - 1 if around.before.endswith(" ") else around.caret
        self.announce(text.strip())
        self.word_finished.emit(text.strip())
