"""Keeps the findings of a field's text up to date while it is edited.

The work comes in short steps, for a front end to run when it is idle, and the boost's answers come
later still. No underline flickers meanwhile: a passage keeps its old findings until the new ones
are final, and gains only those that no answer can take away. Positions are the field's.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from foretype.base.questions import AnyQuestion
from foretype.base.signals import Signal
from foretype.base.spans import Change, Span, Spans, merged, remains, touching, untouched
from foretype.base.suggestion import Finding, FindingKind
from foretype.predict.document_index import DocumentIndex
from foretype.session.failures import FailureGuard
from foretype.session.field_languages import FieldLanguages
from foretype.session.language_choice import Choice
from foretype.session.text_field import TextField
from foretype.text.tokens import LONGEST_WORD, key_of, typed_part, untyped_part

if TYPE_CHECKING:
    from foretype.correct.draft import Draft
    from foretype.correct.passages import Passage
    from foretype.session.field_passages import FieldPassages

K = TypeVar("K")
V = TypeVar("V")

Range = tuple[int, int]
# Sends the boost a question, with a callback for the answer.
Ask = Callable[[AnyQuestion, Callable[[list[float]], None]], None]

DRAFTS, ANSWERS = 1000, 10_000  # how many are remembered
NEIGHBOURS = 300  # characters on each side of a position that tell its language
EVERYWHERE = (0, 1 << 62)

_START = attrgetter("start")


@dataclass(slots=True)
class _Placed:
    """A passage's draft, and where the passage is."""

    start: int
    end: int
    text: str
    draft: Draft
    language: Choice


class Proofreading:
    """The findings in the ranges that were last checked."""

    def __init__(
        self,
        field: TextField,
        guard: FailureGuard,
        languages: FieldLanguages,
        document: DocumentIndex,
    ) -> None:
        self.findings: tuple[Finding, ...] = ()
        self.unchecked: frozenset[FindingKind] = frozenset()  # ``configure`` must follow a change
        self.updated = Signal[[]]()  # the findings have changed, or more of them are final
        self.moved = Signal[[]]()  # an edit has moved the findings, or removed some
        self.outdated = Signal[[]]()  # ``check`` would now give others
        self._field, self._guard = field, guard
        self._languages, self._document = languages, document
        self._ticked = languages.ticked
        self._passages: dict[str, FieldPassages] = {}  # by language, once each has been checked
        self._drafts: OrderedDict[tuple[str, Passage], Draft] = OrderedDict()  # likewise
        self._answers: OrderedDict[AnyQuestion, list[float]] = OrderedDict()
        self._kept: Spans = ()
        self._respelt: Spans = ()  # the words that have taken the place of misspellings
        self._ignored: set[str] = set()
        self._unread: list[Range] = [EVERYWHERE]
        self._waiting: list[_Placed] = []  # for the boost, in the order in which they were read
        self._ask: Ask | None = None
        self._asking: AnyQuestion | None = None  # one at a time, so that none is sent stale

    def outdate(self) -> None:
        """Count nothing as final until the next ``check``, and ask for one."""
        self._unread, self._waiting = [EVERYWHERE], []
        self.outdated.emit()

    def configure(self, document: DocumentIndex) -> None:
        """Read everything anew, since the predictors' answers may differ."""
        if self._ticked is not self._languages.ticked:
            self._passages = {}
        self._ticked, self._document = self._languages.ticked, document
        self._drafts.clear()
        self.outdate()

    def reconsider(self) -> None:
        """Read anew the passages that have a finding: the document or the user may vouch for it."""
        self._drafts = OrderedDict((p, d) for p, d in self._drafts.items() if not d.certain())
        self.outdate()

    def follow_ignored(self) -> None:
        """Read anew the passages with a word that the user has begun or ceased to ignore."""
        if changed := self._ignored ^ self._document.ignored:
            self._ignored = set(self._document.ignored)
            for code, passage in list(self._drafts):
                if any(key in key_of(passage.text) for key in changed):
                    del self._drafts[code, passage]
            self.outdate()

    def use_boost(self, ask: Ask | None) -> None:
        """Have this boost settle what the n-grams leave open; or do without."""
        self._ask, self._asking = ask, None
        self.outdate()

    def follow(self, changes: Sequence[Change]) -> None:
        """The field's text has changed. The findings that it left whole move with their text."""
        self._kept = untouched(self._kept, changes)
        self._follow_respelt(changes)
        for passages in self._passages.values():
            passages.changed(changes[0].start)
        for start, end, added in reversed(changes):
            shift = added - (end - start)
            self.findings = (
                *(finding for finding in self.findings if finding.end <= start),
                *(finding.shifted(shift) for finding in self.findings if finding.start >= end),
            )
        self.moved.emit()
        self.outdate()

    def keep(self, finding: Finding) -> None:
        """The user means this text here, so it has no finding of that kind until it is edited."""
        others = set(self._kept) - set(touching(self._kept, finding.start + 1, finding.end - 1))
        self._kept = tuple(sorted({*others, Span(finding.start, finding.end, finding.kind)}))
        self._show(finding.start, finding.end, [])

    def examples(self, words: Sequence[str]) -> list[str]:
        """A short use of each word that sounds like another of these; "" for the rest."""
        examples = [each.proofreader.examples(words) for each in self._ticked.predictors.values()]
        return next(filter(any, examples), [""] * len(words))

    def word_at(self, position: int) -> Span | None:
        """The word that holds or touches a position, whether or not it has a finding."""
        field = self._field
        start = position - field.length(typed_part(field.read(position - LONGEST_WORD, position)))
        end = position + field.length(untyped_part(field.read(position, position + LONGEST_WORD)))
        return Span(start, end) if start < end else None

    def other_language_at(self, position: int) -> str:
        """The name of the language of the sentence at a position; "" if it is its paragraph's."""
        if not (predictor := self._languages.predictor_at(position)):
            return ""
        before = self._field.read(position - NEIGHBOURS, position)
        after = self._field.read(position, position + NEIGHBOURS)
        return self._guard.call(partial(predictor.corrector.other_language, before, after), "")

    def between(self, first: int, last: int) -> tuple[Finding, ...]:
        """The findings that start in a range."""
        start, end = (bisect_left(self.findings, at, key=_START) for at in (first, last))
        return self.findings[start:end]

    def is_final(self, first: int, last: int) -> bool:
        """Whether nothing in a range is left to read or to ask."""
        open_ranges = [*self._unread, *((each.start, each.end) for each in self._waiting)]
        return not any(start < last and first < end for start, end in open_ranges)

    def check(
        self, ranges: Sequence[Range], marks: Spans = (), typing_at: int | None = None
    ) -> Iterator[None]:
        """Bring these ranges' findings up to date, and forget all others. It is safe to abandon.

        ``marks`` are the corrected words. ``typing_at`` is the caret, if the user is typing.
        """
        self._unread, self._waiting = list(ranges), []
        if not self._ticked.predictors or self._ticked.is_missing:
            return
        yield from self._guard.iterate(partial(self._check, ranges, marks, typing_at))
        self._unread = []
        self.findings = tuple(
            finding
            for finding in self.findings
            if any(first <= finding.end and finding.start <= last for first, last in ranges)
        )
        self.updated.emit()

    def _follow_respelt(self, changes: Sequence[Change]) -> None:
        """A misspelling makes a mistake of grammar near it likelier, even once it is fixed."""
        misspelt = {(f.start, f.end) for f in self.findings if f.kind is FindingKind.SPELLING}
        fixed, shift = [], 0
        for start, end, added in changes:
            if added and (start, end) in misspelt:
                fixed.append(Span(start + shift, start + shift + added))
            shift += added - (end - start)
        self._respelt = remains(self._respelt, changes)
        if fixed:
            self._respelt = tuple(merged([*self._respelt, *fixed]))

    def _check(
        self, ranges: Sequence[Range], marks: Spans, typing_at: int | None
    ) -> Iterator[None]:
        for first, last in ranges:
            done = first
            for found in self._passages_between(first, last, marks, typing_at):
                if found:
                    language, start, passage = found
                    end = start + self._field.length(passage.text)
                    if touching(self._respelt, start, end):
                        passage = passage._replace(was_misspelt=True)
                    proofreader = self._ticked.predictors[language.code].proofreader
                    reading = proofreader.read(passage, self._document, self.unchecked)
                    draft = self._drafts.get((language.code, passage)) or (yield from reading)
                    _remember(self._drafts, (language.code, passage), draft, DRAFTS)
                    self._show(done, start, [])
                    done, self._unread[0] = end, (end, last)
                    self._place(_Placed(start, end, passage.text, draft, language))
                yield
            self._show(done, last, [])
            del self._unread[0]

    def _passages_between(
        self, first: int, last: int, marks: Spans, typing_at: int | None
    ) -> Iterator[tuple[Choice, int, Passage] | None]:
        """``FieldPassages.between``, with each paragraph cut up by its own language's rules."""
        from foretype.session.field_passages import FieldPassages  # after the first chips

        for run in self._languages.runs(first, last):
            if run is None:
                yield None
                continue
            start, end, language = run
            if language.code not in self._passages:
                proofreader = self._ticked.predictors[language.code].proofreader
                self._passages[language.code] = FieldPassages(self._field, proofreader)
            for found in self._passages[language.code].between(start, end, marks, typing_at):
                yield (language, *found) if found else None

    def _place(self, placed: _Placed) -> None:
        """Show a passage's findings; or, while it waits for the boost, those that are certain."""
        is_boosted = self._ticked.predictors[placed.language.code] is self._ticked.boosted
        if not self._ask or not is_boosted:
            self._show(placed.start, placed.end, self._in_field(placed, placed.draft.findings()))
        elif self._unanswered(placed) is None:
            answers = [self._answers[question] for question in placed.draft.questions]
            found = self._in_field(placed, placed.draft.findings(answers))
            self._show(placed.start, placed.end, found)
        else:
            old = self.between(placed.start, placed.end)
            new = [
                finding
                for finding in self._in_field(placed, placed.draft.certain())
                if not any(each.start < finding.end and finding.start < each.end for each in old)
            ]
            self._waiting.append(placed)
            self._show(placed.start, placed.end, sorted([*old, *new], key=_START))
            self._ask_next()

    def _unanswered(self, placed: _Placed) -> AnyQuestion | None:
        return next((each for each in placed.draft.questions if each not in self._answers), None)

    def _ask_next(self) -> None:
        """Place the passages that have all their answers, and send the next question."""
        while self._waiting and self._ask and self._asking is None:
            if question := self._unanswered(self._waiting[0]):
                self._asking = question
                self._ask(question, partial(self._accept, question))
            else:
                self._place(self._waiting.pop(0))

    def _accept(self, question: AnyQuestion, scores: list[float]) -> None:
        _remember(self._answers, question, scores, ANSWERS)
        if question == self._asking:
            self._asking = None
            self._guard.call(self._ask_next, None)

    def _in_field(self, placed: _Placed, findings: list[Finding]) -> list[Finding]:
        """A passage's findings at the field's positions, without those that the user has kept."""

        def position(index: int) -> int:
            return placed.start + self._field.length(placed.text[:index])

        allowed = self._ticked.allowed_findings(placed.language, placed.text, findings)
        wide = [_widened(finding, placed.text) for finding in allowed]
        moved = [replace(f, start=position(f.start), end=position(f.end)) for f in wide]
        return [f for f in moved if (f.start, f.end, f.kind) not in self._kept]

    def _show(self, start: int, end: int, findings: list[Finding]) -> None:
        """Put these in place of all that overlap a range."""
        if start < end:
            before = bisect_left(self.findings, start + 1, key=attrgetter("end"))
            after = bisect_left(self.findings, end, key=_START)
            if list(self.findings[before:after]) != findings:
                self.findings = (*self.findings[:before], *findings, *self.findings[after:])
            self.updated.emit()


def _widened(finding: Finding, text: str) -> Finding:
    """An insertion takes in the space beside it, so that it has text to mark, select and keep."""
    start, end, fixes = finding.start, finding.end, finding.suggestions
    if start < end:
        return finding
    if text.startswith(" ", start) or not start:
        return replace(finding, end=end + 1, suggestions=tuple(fix + text[end] for fix in fixes))
    before = text[start - 1]
    return replace(finding, start=start - 1, suggestions=tuple(before + fix for fix in fixes))


def _remember(cache: OrderedDict[K, V], key: K, value: V, limit: int) -> None:
    cache[key] = value
    cache.move_to_end(key)
    if len(cache) > limit:
        cache.popitem(last=False)
