"""Ranges of a document that follow their text as it is edited.

A sequence of spans is sorted and disjoint, and so is a sequence of changes.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple


class Span(NamedTuple):
    """A range of positions, and a note about its text."""

    start: int
    end: int
    note: str = ""


class Change(NamedTuple):
    """The text between two positions was replaced by text that is ``added`` positions long."""

    start: int
    end: int
    added: int


Spans = tuple[Span, ...]

_START = attrgetter("start")
_END = attrgetter("end")


def remains(spans: Spans, changes: Sequence[Change]) -> Spans:
    """What is left of each span after the changes, which may cut it into pieces."""
    first = bisect_right(spans, changes[0].start, key=_END)
    return spans[:first] + tuple(piece for piece, _ in _pieces(spans[first:], changes))


def untouched(spans: Spans, changes: Sequence[Change]) -> Spans:
    """The spans whose text the changes left whole."""
    first = bisect_right(spans, changes[0].start, key=_END)
    return spans[:first] + tuple(piece for piece, whole in _pieces(spans[first:], changes) if whole)


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sort the spans, and merge those that touch or overlap."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start <= result[-1].end:
            result[-1] = Span(result[-1].start, max(span.end, result[-1].end))
        else:
            result.append(span)
    return result


def touching(spans: Spans, start: int, end: int) -> Spans:
    """The spans that overlap a range or border on it."""
    return spans[bisect_left(spans, start, key=_END) : bisect_right(spans, end, key=_START)]


def _pieces(spans: Spans, changes: Sequence[Change]) -> Iterator[tuple[Span, bool]]:
    """Each surviving piece at its new place, and whether it is all of its span."""
    passed = shift = 0
    for span in spans:
        start = span.start
        while passed < len(changes) and changes[passed].start < span.end:
            change = changes[passed]
            if change.start > start:
                yield Span(start + shift, change.start + shift, span.note), False
            start = max(start, change.end)
            if change.end > span.end:
                break  # it may reach into the next span too
            shift += change.added - (change.end - change.start)
            passed += 1
        if start < span.end:
            yield Span(start + shift, span.end + shift, span.note), start == span.start
