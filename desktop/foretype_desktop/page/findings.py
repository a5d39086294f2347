"""Finding doubtful words: in what is visible, at a position, and further on."""

from collections.abc import Iterator

import regex
from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtGui import QTextBlock

from foretype.session.spans import Change, Span, Spans, touching, untouched
from foretype_desktop.page.editor import Editor
from foretype_desktop.page.idle import IdleJob
from foretype_desktop.page.positions import units
from foretype_desktop.page.text_field import blocks

SLIP, VALID = "slip", "valid"  # a span's note: not a word, or probably the wrong word
DELAY = 120  # milliseconds from a change to judging it, so that fast typing is not judged each key
CONTEXT = 120  # positions judged on each side of a range that starts or ends inside a paragraph

_CUT_START = regex.compile(r"\A\S*")
_CUT_END = regex.compile(r"(?r)\S*\Z")


class Findings(QObject):
    """The doubtful words on screen. Nothing out of sight is judged unless the user asks."""

    reached = Signal(str)  # the word that a search has selected, or "" if there is none

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.spans: Spans = ()
        self.job = IdleJob(self)
        self.search = IdleJob(self)
        self._editor = editor
        self._judged: dict[str, list[Span]] = {}  # by visible sentence; spans count from its start
        self._ignored = frozenset[str]()
        editor.changed.connect(self._follow_change)
        editor.stirred.connect(self.search.stop)
        editor.reshaped.connect(self.update)
        editor.verticalScrollBar().valueChanged.connect(self.update)

    def update(self) -> None:
        """Soon judge whatever is visible and has not been judged."""
        self.job.start(self._judge_visible(), DELAY)

    def forget(self) -> None:
        """Judge everything again, since the predictor's answers may differ."""
        self._judged = {}
        self.update()

    def reconsider(self) -> None:
        """Judge the doubtful words again, since the document or the user may vouch for them."""
        self._judged = {text: spans for text, spans in self._judged.items() if not spans}
        self.update()

    def follow_ignored(self) -> None:
        """Judge everything again if the user has kept a word since the last time."""
        ignored = self._editor.session.ignored
        if ignored != self._ignored:
            (self.reconsider if ignored > self._ignored else self.forget)()
            self._ignored = ignored

    def at(self, position: int) -> Span | None:
        """The underlined word at a position."""
        return next(iter(touching(self.spans, position, position)), None)

    def _visible_range(self) -> tuple[int, int]:
        """The first and the last position on screen."""
        editor = self._editor
        corner = editor.viewport().rect().bottomRight()
        ends = (editor.cursorForPosition(point).position() for point in (QPoint(), corner))
        first, last = sorted(ends)
        return first, last

    def select_next(self) -> None:
        """Select the next doubtful or corrected word, going round from the end to the start."""
        self.search.start(self._search())

    def _follow_change(self, position: int, removed: int, added: int) -> None:
        self.spans = untouched(self.spans, [Change(position, position + removed, added)])
        self.update()

    def _judge_visible(self) -> Iterator[None]:
        judged: dict[str, list[Span]] = {}
        spans: list[Span] = []
        if self._editor.session.settings.autocorrect != "off":
            for start, text in self._sentences(*self._visible_range()):
                if text not in self._judged:
                    found = []
                    for span in self._judge(text):
                        found += [span] if span else []
                        yield
                    self._judged[text] = found
                judged[text] = self._judged[text]
                spans += (Span(start + a, start + b, note) for a, b, note in judged[text])
        self._judged = judged
        if tuple(spans) != self.spans:
            self.spans = tuple(spans)
            self._editor.viewport().update()

    def _search(self) -> Iterator[None]:
        editor = self._editor
        caret, end = editor.field.selection()[1], editor.document().characterCount()
        for first, last in ((caret + 1, end), (0, caret)):  # where the word may end
            found = next((m for m in editor.session.marks if first <= m.end <= last), None)
            for span in self._findings_ending(first, found.end if found else last):
                if span:
                    found = span
                    break
                yield
            if found:
                editor.select(found.start, found.end)
                self.reached.emit(editor.field.read(found.start, found.end))
                return
        self.reached.emit("")

    def _findings_ending(self, first: int, last: int) -> Iterator[Span | None]:
        for start, text in self._sentences(first, last):
            yield None
            for span in self._judge(text):
                if span and first <= start + span.end <= last:
                    yield Span(start + span.start, start + span.end, span.note)
                yield None

    def _sentences(self, first: int, last: int) -> Iterator[tuple[int, str]]:
        """The sentences in and near a range, each after its position."""
        for block in blocks(self._editor.document(), first, last):
            start, text = self._piece(block, first, last)
            for sentence in self._editor.session.sentences(text):
                yield start, sentence
                start += units(sentence)

    def _piece(self, block: QTextBlock, first: int, last: int) -> tuple[int, str]:
        """The whole words of a paragraph that lie in or near a range, and where they start."""
        begins, ends = block.position(), block.position() + block.length() - 1
        start, end = max(begins, first - CONTEXT), min(ends, last + CONTEXT)
        text = self._editor.field.read(start, end)
        if start > begins:
            text = _CUT_START.sub("", text)
            # Counted from the end as read, which may have lost half a character.
            split = "\udc00" <= self._editor.document().characterAt(end) <= "\udfff"
            start = end - split - units(text)
        return start, _CUT_END.sub("", text) if end < ends else text

    def _judge(self, text: str) -> Iterator[Span | None]:
        for doubt in self._editor.session.findings(text):
            if doubt is None:
                yield None
            else:
                start, end = units(text[: doubt.start]), units(text[: doubt.end])
                yield Span(start, end, VALID if doubt.valid else SLIP)
