"""Where the sentences of a text are, as a reader would cut them."""

from collections.abc import Iterator

import regex

from foretype.text.list_items import list_item
from foretype.text.tokens import LINE_BREAKS, START, Tokeniser

_LINE = regex.compile(rf"[^{LINE_BREAKS}]+")
_LAST_LINE = regex.compile(rf"(?r)[^{LINE_BREAKS}]*")
_RUN_WITH_STOP = regex.compile(r"(?<!\S)\S*[.!?][^\s\w]*(?=\s)")
_TRIMMED = regex.compile(r"\S(?:.*\S)?")


def sentence_spans(text: str, tokeniser: Tokeniser) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without white space or a list's marker round it."""
    for line in _LINE.finditer(text):
        starts = [line.start() + start for start in _starts(line[0], tokeniser)]
        for start, end in zip(starts, [*starts[1:], line.end()], strict=True):
            if sentence := _TRIMMED.search(text, start, end):
                yield sentence.span()


def last_sentence(text: str, tokeniser: Tokeniser) -> str:
    """The sentence that ``text`` ends in, so far. It is empty before that sentence's first word."""
    match = _LAST_LINE.match(text)
    line = match[0] if match else ""
    return line[_starts(line, tokeniser)[-1] :].lstrip()


def _starts(line: str, tokeniser: Tokeniser) -> list[int]:
    item = list_item(line)
    first = len(line) - len(item.text) if item else 0
    runs = _RUN_WITH_STOP.finditer(line, first)
    return [first, *(run.end() for run in runs if tokeniser.spellings(run[0])[-1:] == [START])]
