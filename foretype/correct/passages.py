"""Cuts a text into passages, which are proofread one at a time and each on its own.

A passage is a sentence, or the part of one between line breaks, code and secrets. So an edit costs
one passage's work, and no finding further off can change.
"""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from foretype.base.spans import Span, merged, touching
from foretype.correct.protections import is_in_code_line
from foretype.privacy.secrets import protected_spans, secret_spans
from foretype.text.language import Language
from foretype.text.prose import code_spans
from foretype.text.tokens import LINE_BREAKS, START, typed_part

LONGEST = 600  # characters; a longer sentence is cut at a space
LONG_WITHOUT_STOP = 12  # words; a shorter line with no full stop may be a heading or a note

_LINE = regex.compile(rf"[^\s](?:[^{LINE_BREAKS}]*[^\s])?")
_PIECE = regex.compile(rf"\S.{{0,{LONGEST - 1}}}(?<!\s)(?!\S)|\S++")
_STOP = r"""[.!?]["”’')\]*_]{0,4}"""
_CLOSERS = regex.compile(r"""(?:\s»)?["”’')\]*_]{0,4}(?=\s(?!»\W))""")
_ENDS_IN_STOP = regex.compile(rf"(?r){_STOP}\Z")
# What comes before a line that starts a sentence: nothing, a blank line or a sentence's end.
_BEFORE_OPENING = regex.compile(rf"(?r)(?:\A|\n[^\S\n]*+\n|\u2029|{_STOP}\s)\s*")
_LIST_MARKER = regex.compile(r"\W*\w{1,2}\.")  # "1." and "b."


class Passage(NamedTuple):
    """All that a passage's findings depend on, apart from what the lexicon knows."""

    text: str
    opens_sentence: bool = True
    needs_capital: bool = False  # it surely opens one, and is no heading, note or list item
    after_stop: str = ""  # the word whose full stop comes before it on its line
    is_growing: bool = False  # it is being typed, so its last real words cannot be judged yet
    corrected: tuple[tuple[int, str], ...] = ()  # where Space corrected a word, and what was typed
    was_misspelt: bool = False  # the user has fixed a misspelling in it
    is_protected: bool = False  # no fix is safe: it is like code, or follows a label: "password"
    other_language: str = ""  # the code of its language, if that is not the model's


def passages(text: str, language: Language) -> Iterator[tuple[int, Passage]]:
    """Each passage of ``text``, after its start. Code and secrets are in none of them."""
    position = 0
    protected = tuple(protected_spans(text))
    code = [Span(start, end) for start, end in code_spans(text)]
    for start, end, _ in [*merged([*code, *secret_spans(text)]), Span(len(text), len(text))]:
        for line in _LINE.finditer(text, position, start):
            opens = _BEFORE_OPENING.match(text, 0, line.start()) is not None
            if language.follows_greeting(text[max(0, line.start() - LONGEST) : line.start()]):
                opens = False
            for offset, passage in _in_line(line[0], opens, language):
                first = line.start() + offset
                last = first + len(passage.text) - 1
                is_code = is_in_code_line(text, first) or is_in_code_line(text, last)
                is_protected = is_code or bool(touching(protected, first + 1, last))
                yield first, passage._replace(is_protected=is_protected)
        position = end


def _in_line(line: str, opens: bool, language: Language) -> Iterator[tuple[int, Passage]]:
    follows_stop, after_stop = False, ""
    for start, end in _sentences(line, language):
        sentence = line[start:end]
        length = len(sentence.split())
        is_whole = length >= LONG_WITHOUT_STOP or (
            length > 1 and bool(_ENDS_IN_STOP.match(sentence))
        )
        needs_capital = opens and (follows_stop or is_whole)
        for piece in _PIECE.finditer(sentence):
            if len(piece[0]) <= LONGEST:  # a longer run without a space is not prose
                yield start + piece.start(), Passage(piece[0], opens, needs_capital, after_stop)
            opens = needs_capital = False
        after_stop = typed_part(sentence[:-1]) if sentence.endswith(".") else ""
        is_list_marker = _LIST_MARKER.fullmatch(sentence) is not None
        follows_stop = language.starts_sentence(sentence) and not is_list_marker
        opens = follows_stop or not line[end : end + 3].strip().islower()


def _sentences(line: str, language: Language) -> Iterator[tuple[int, int]]:
    start = 0
    for token in language.tokeniser.scan(line):
        if token.key == START and (gap := _CLOSERS.match(line, token.end)):
            yield start, gap.end()
            start = gap.end()
    yield start, len(line)
