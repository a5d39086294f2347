"""Says which paragraphs may hold a secret, by one blunt rule.

A label is a word such as "password". The rule hides a paragraph that has a label, the line below
it, and the whole of a list under it. A hidden paragraph's unknown words are never suggested.

The rule errs towards hiding. A paragraph that is wrongly hidden costs a few keys, but a secret that
is missed shows up on a chip.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from foretype.base.spans import Span
from foretype.privacy.labels import find_labels

_SHORT_LINE = 12  # words; a longer line is not a heading, and is a list item only with a bullet
_SHORT_SENTENCE = 4  # words; a shorter line may be a password that ends with a mark
_WRAPPED_LINE = range(40, 101)  # characters in a line that was broken to fit a page
_MOST_WRAPPED_LINES = 40

_FINAL_STOP = re.compile(r"""[.!?]["”’')*_]*\s*\Z""")
_BULLET = re.compile(r"\s*(?:[-*+•–|]|\d{1,3}[.)]?)(?:\s|\Z)")
_FIELD = re.compile(r"\s*(?:\S+ ){0,4}?\S*(?:[:=|\t]| [-–—/] |\S[,;]\S)")  # "Bank: X", "bank,X"
_NAMES_VALUE = re.compile(r"\b(?:is|was) \S+\s*\Z")  # "The one for the bank is X."
_HAS_VALUE = re.compile(r".*?(?:[:=]|\bis\b)[\W_]*[^\W_]")
# These tell of a secret that is still to come: "The PIN is below", "Here is the password".
_POINTS_DOWN = re.compile(r"(?i)\b(?:below|follows|abajo|dessous|unten)\b")
_PRESENTS = re.compile(r"(?i)\bhere(?:['’]s| is| are)\b[^.!?]*\Z")
_PRESENTING_REACH = 40  # characters before the label
_HEADING_MARKS = re.compile(r"#+(?= )")


class Paragraph(NamedTuple):
    """One line, or several lines that were wrapped, and what the rule says of it."""

    text: str
    labels: tuple[Span, ...]
    is_below_label: bool
    leaves_list_open: bool  # the next line would be hidden too, if it were a list item

    @property
    def is_hidden(self) -> bool:
        return bool(self.labels) or self.is_below_label


def read_paragraphs(lines: Iterable[str]) -> Iterator[Paragraph]:
    """Apply the rule to the lines of a text. Wrapped lines are joined with one space each."""
    current: _ListBelow | None = None
    for text in _unwrapped(lines):
        labels = find_labels(text)
        is_below_label = current is not None and current.read_line(text)
        if not is_below_label:
            current = None
        if labels and not (current and current.has_heading):
            current = _ListBelow(text, labels[-1])
        elif labels and current:
            current.distance = 0  # a label inside a list also hides the line below it
        yield Paragraph(text, labels, is_below_label, current is not None)


def ends_sentence(text: str) -> bool:
    return _FINAL_STOP.search(text[-20:]) is not None


class _ListBelow:
    """Follows the lines below a label, for as long as they may be its secrets."""

    def __init__(self, paragraph: str, label: Span) -> None:
        self.distance = 0  # in lines, from the last label
        self.has_heading = _is_heading(paragraph, label)
        self._is_below_prose = ends_sentence(paragraph)
        self._level = _heading_level(paragraph)
        self._has_items = False
        self._has_gap = False  # a blank line has come, other than right under a heading

    def read_line(self, line: str) -> bool:
        """Move on to the next line, and return whether it still belongs to the label."""
        self.distance += 1
        if not line.strip():
            self._has_gap = self._has_items or not self.has_heading
            return True
        belongs = self.distance == 1 or self._is_item(line)
        self._has_items = True
        return belongs

    def _is_item(self, line: str) -> bool:
        """Whether a line that is not blank continues the list."""
        if level := _heading_level(line):
            return 0 < self._level < level  # only a subheading of the label's own heading does
        words = _count_words(line)
        if _BULLET.match(line) or words == 1 or (self.has_heading and not self._has_items):
            return True
        if words > _SHORT_LINE:
            return self.has_heading and not ends_sentence(line) and bool(_FIELD.match(line))
        if _FIELD.match(line):
            return True
        is_sentence = words >= _SHORT_SENTENCE and ends_sentence(line)
        if self.has_heading:  # such a list lasts until prose follows a blank line
            resumes_prose = is_sentence and self._has_gap
            return not resumes_prose or bool(_NAMES_VALUE.search(line))
        # Without a heading, any sign of prose ends the list.
        return not (is_sentence or self._has_gap or self._is_below_prose)


def _is_heading(paragraph: str, label: Span) -> bool:
    """Whether a paragraph announces secrets, and does not give one as "Password: X" does."""
    if paragraph.rstrip(" *_").endswith(":"):
        return True
    before = paragraph[max(0, label.start - _PRESENTING_REACH) : label.start]
    if _PRESENTS.search(before) or _POINTS_DOWN.search(paragraph, label.end):
        return True
    if _count_words(paragraph) > _SHORT_LINE:
        return paragraph.count("|") > 1  # a long line is a heading only as the top row of a table
    is_plural = paragraph[label.end - 1] in "sS" and paragraph[label.end - 2] not in "sS"
    if ends_sentence(paragraph):
        return False
    return is_plural or not _HAS_VALUE.match(paragraph, label.end)


def _heading_level(line: str) -> int:
    """The level of a Markdown heading, or 0."""
    marks = _HEADING_MARKS.match(line)
    return marks.end() if marks else 0


def _count_words(line: str) -> int:
    """The number of words in a line, counted only as far as one more than a short line has."""
    return len(line.split(maxsplit=_SHORT_LINE))


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """The lines, with those that break in the middle of a sentence joined to the next."""
    held: list[str] = []
    for line in lines:
        if held and (not line.strip() or _BULLET.match(line)):
            yield " ".join(held)
            held = []
        held.append(line)
        is_wrapped = len(line) in _WRAPPED_LINE and not (ends_sentence(line) or ":" in line)
        if not is_wrapped or len(held) == _MOST_WRAPPED_LINES:
            yield " ".join(held)
            held = []
    if held:
        yield " ".join(held)
