"""The three questions that the rest of Foretype asks about secrets.

1. What is *hidden*? Nothing there is learned, and its unknown words are offered nowhere.
2. What is *protected*? That is the hidden text after a label. Nothing there is changed unasked.
3. What is *plainly the secret*? Only that is not underlined.

``regions`` has the rule. Every answer takes time in step with the length of the text.
"""

import re
from collections.abc import Iterator

from foretype.base.spans import Span, merged
from foretype.privacy.regions import Paragraph, read_paragraphs
from foretype.privacy.values import plain_secrets
from foretype.text.tokens import LINE_BREAKS, key_of

REACH = 50_000  # characters on each side of typed text, in which its label is looked for
LIST_HEADING = "Passwords\n-\n"  # stands in for the top of a list that is out of sight

_LINE_BREAK = re.compile(f"[{LINE_BREAKS}]")
_LETTERS = re.compile(r"[^\W\d_]+")


def hidden_spans(text: str) -> list[Span]:
    """The parts of a text that may hold a secret, in order."""
    return merged(
        Span(start, start + len(paragraph.text))
        for start, paragraph in _paragraphs(text)
        if paragraph.is_hidden and paragraph.text.strip()
    )


def hidden_words(text: str) -> set[str]:
    """The keys of the words in those parts."""
    return {key for span in hidden_spans(text) for key in words_in(text[span.start : span.end])}


def without_hidden(text: str, above: str = "") -> str:
    """``text`` with those parts taken out. A label may stand in the lines ``above`` it."""
    heading = heading_after(above[-REACH:])
    spans = hidden_spans(text := heading + text)
    starts = [len(heading), *(max(span.end, len(heading)) for span in spans)]
    ends = [*(span.start for span in spans), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def words_in(text: str) -> list[str]:
    """The key of each run of letters, so that "drgon" is found in "drgon99" too."""
    return _LETTERS.findall(key_of(text))


def protected_spans(text: str) -> list[Span]:
    """The parts of a text in which nothing may be changed unasked, in order."""
    spans = []
    for start, paragraph in _paragraphs(text):
        end = start + len(paragraph.text)
        if paragraph.is_below_label:
            spans.append(Span(start, end))
        elif paragraph.labels:
            spans.append(Span(start + paragraph.labels[0].end, end))
    return [span for span in spans if span.start < span.end]


def ends_protected(before: str) -> bool:
    """Whether the last word of ``before`` must not be changed unasked."""
    text = before[-REACH:].rstrip()
    return any(span.end == len(text) for span in protected_spans(text))


def secret_spans(text: str) -> list[Span]:
    """The parts of a text that are plainly secrets, in order."""
    return merged(
        Span(start + secret.start, start + secret.end)
        for start, paragraph in _paragraphs(text)
        for secret in plain_secrets(paragraph)
        if secret.start < secret.end
    )


def heading_after(text: str) -> str:
    """What to put before the lines that follow ``text``, when they are read without it.

    That is ``LIST_HEADING`` if ``text`` ends in a list of secrets, and otherwise "".
    """
    paragraphs = [paragraph for _, paragraph in _paragraphs(text)]
    return LIST_HEADING if paragraphs[-1].leaves_list_open else ""


def _paragraphs(text: str) -> Iterator[tuple[int, Paragraph]]:
    """Each paragraph of a text, after its start."""
    start = 0
    for paragraph in read_paragraphs(_LINE_BREAK.split(text.replace("\r\n", " \n"))):
        yield start, paragraph
        start += len(paragraph.text) + 1
