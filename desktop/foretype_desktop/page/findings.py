"""Has the session proofread what is on screen, in idle slices, and says what to underline."""

from collections.abc import Iterator, Sequence
from functools import partial

import regex
from PySide6.QtCore import QObject, Signal

from foretype import Finding, FindingKind
from foretype.base.spans import Span, Spans, touching
from foretype.session import Edit
from foretype.session.proofreading import Range
from foretype_desktop.page.editor import Editor
from foretype_desktop.page.explanations import explanation
from foretype_desktop.page.idle import IdleJob

# A span's note chooses its underline: for a typo, for real words that are wrong, or for a gap.
SLIP, VALID, MISSING = "slip", "valid", "missing"
DELAY = 120  # milliseconds from a change to judging it, so that fast typing is not judged each key
# A word that is typed into a sentence is misspelt until it is whole, and each of its letters would
# have that sentence read anew. So proofreading then waits for this many milliseconds more.
DELAY_IN_WORD = 300
NEIGHBOUR = 24  # the most characters of a word beside a fix that are shown with it

_LAST_WORD = regex.compile(r"(?r)\S* ?\Z")
_FIRST_WORD = regex.compile(r"[\w'’-]*")


class Findings(QObject):
    """The underlines of one page.

    Nothing out of sight is proofread, unless a review or the count of mistakes asks for it.
    """

    updated = Signal()  # the findings have changed, or more of them are final

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.spans: Spans = ()  # what to underline
        self.out_of_sight: Range | None = None  # to proofread too, after all else
        self.job = IdleJob(self)
        self.proofreading = editor.session.proofreading
        self._editor = editor
        self._shown: tuple[Finding, ...] = ()
        self._wanted: Sequence[Range] = ()
        self._typing_at: int | None = None
        self._waits_to_show = False
        self.proofreading.updated.connect(self._show)
        self.proofreading.outdated.connect(self._follow_outdating)
        # Qt repaints the text that an edit has moved, and its underlines with it.
        self.proofreading.moved.connect(partial(self._show, repaint=False))
        editor.changed_or_moved.connect(self._follow_caret)
        editor.painting.connect(self._follow_painting)
        editor.reshaped.connect(self.update)
        editor.verticalScrollBar().valueChanged.connect(self.update)

    def update(self) -> None:
        """Soon proofread whatever is visible and has not been read."""
        self.job.start(self._check_at_pause(), 0 if self._wanted else DELAY)

    def want(self, ranges: Sequence[Range]) -> None:
        """Proofread these ranges too, first and in their order, until others are wanted."""
        self._wanted = ranges
        self.proofreading.outdate()

    def at(self, position: int) -> Span | None:
        """The underline at a position."""
        return next(iter(touching(self.spans, position, position)), None)

    def finding_at(self, position: int) -> Finding | None:
        """The finding at a position."""
        return next((f for f in self.proofreading.findings if f.start <= position <= f.end), None)

    def text_of(self, finding: Finding) -> str:
        """What a finding is about."""
        return self._editor.field.read(finding.start, finding.end)

    def explanation(self, finding: Finding) -> str:
        """What may be wrong there, in plain words."""
        return explanation(finding, self.text_of(finding))

    def phrase(self, finding: Finding, text: str) -> str:
        """How to show ``text``, which is one of a finding's suggestions or its own text.

        A gap, a mark or a removed word means nothing alone. So the words beside it are shown too.
        """
        written, read = self.text_of(finding), self._editor.field.read
        is_mark = not any(map(str.isalnum, written))
        if not is_mark and written[0] not in " ," and written[-1] != " ":
            return text
        before = _LAST_WORD.findall(read(finding.start - NEIGHBOUR, finding.start))[0]
        after = _FIRST_WORD.findall(read(finding.end, finding.end + NEIGHBOUR))[0]
        return f"{before}{text}{after}"

    def examples(self, finding: Finding) -> list[str]:
        """A use of each suggestion, and then of the text as it is, where any two sound alike."""
        words = [*finding.suggestions, self.text_of(finding)]
        return self.proofreading.examples(words)

    def is_unknown_word(self, finding: Finding) -> bool:
        """Whether it is one word that the lexicon lacks, which the user could add to their own."""
        letters = "".join(c for c in self.text_of(finding) if c not in "'’")
        return finding.kind in (FindingKind.SPELLING, FindingKind.SPACING) and letters.isalpha()

    def fix(self, finding: Finding, text: str) -> bool:
        """Put one of its suggestions in a finding's place. False if the field refuses."""
        return self.fix_all([Edit(finding.start, finding.end, text)])

    def fix_all(self, edits: Sequence[Edit]) -> bool:
        """Make sorted edits as one undo step. False if the field refuses."""
        return self._editor.session.replace(edits)

    def keep(self, finding: Finding) -> None:
        """Accept an unknown word in the whole document, and anything else only where it is."""
        session, is_unknown = self._editor.session, self.is_unknown_word(finding)
        self.proofreading.keep(finding)
        if is_unknown:
            session.ignore(self.text_of(finding))
        for mark in touching(session.marks, finding.start + 1, finding.end - 1):
            session.unmark(mark)

    def _check_at_pause(self) -> Iterator[None]:
        session = self._editor.session
        is_in_word = session.is_typing and session.surrounding.typed
        if is_in_word and not (session.surrounding.at_line_end or self._wanted):
            self.job.start(self._check(), DELAY_IN_WORD)
        else:
            yield from self._check()

    def _check(self) -> Iterator[None]:
        editor, session = self._editor, self._editor.session
        self._waits_to_show = not (editor.isVisible() or self._wanted)
        if self._waits_to_show:  # a hidden page has no boost, and would get other underlines
            return
        is_typing = session.is_typing and not self._wanted
        self._typing_at = editor.textCursor().position() if is_typing else None
        is_underlined = session.settings.autocorrect != "off"
        first, last = editor.range_in()
        ranges = list(self._wanted)
        if is_underlined:
            ranges += _without((first, last + 1), ranges)
            if self.out_of_sight:
                ranges += _without(self.out_of_sight, ranges)
        yield from self.proofreading.check(ranges, session.marks, self._typing_at)

    def _span(self, finding: Finding) -> Span:
        """Where a finding is underlined. A missing word or mark is shown under a space."""
        if finding.kind in (FindingKind.SPELLING, FindingKind.SPACING):
            return Span(finding.start, finding.end, SLIP)
        if finding.mistake and self.text_of(finding).startswith(" "):
            return Span(finding.start, finding.start + 1, MISSING)
        return Span(finding.start, finding.end, VALID)

    def _follow_outdating(self) -> None:
        self._show()
        self.update()

    def _follow_painting(self) -> None:
        if self._waits_to_show:
            self._waits_to_show = False
            self.update()

    def _follow_caret(self) -> None:
        if self._typing_at is not None:  # the end of that sentence was left unjudged
            self.update()

    def _show(self, repaint: bool = True) -> None:
        is_underlined = self._editor.session.settings.autocorrect != "off"
        findings = self.proofreading.findings if is_underlined else ()
        if findings is not self._shown:
            self._shown = findings
            spans = tuple(map(self._span, findings))
            if repaint and spans != self.spans:
                self._editor.viewport().update()
            self.spans = spans
        self.updated.emit()


def _without(whole: Range, parts: Sequence[Range]) -> list[Range]:
    """What is left of a range when others are taken out of it."""
    left = [whole]
    for start, end in parts:
        pieces = (p for a, b in left for p in ((a, min(b, start)), (max(a, end), b)))
        left = [(first, last) for first, last in pieces if first < last]
    return left
