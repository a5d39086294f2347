"""Undoes the habits of plain text: hard-wrapped paragraphs, and _underscores_ for italics."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from foretype.text.language import language_for

WIDTHS = range(30, 136)  # that text is wrapped to, in characters
FULL = 0.85  # a line is full if the next word would take it past this share of the width
FULL_IN_PRINT = 0.7  # where letters differ in width

_SENTENCE_END = re.compile(r"""[.!?…:]["”“’'»)\]_*]*$""")
_LIST_ITEM = re.compile(r"\s*(?:[-*•·▪]|\(?\d{1,2}[.)]|\(?(?:[a-z]|[ivx]{2,4})[.)])\s")
_ITALICS = re.compile(r"(?<![\w@#/.=\\-])_([^\W\d_](?:[^_\n]{0,300}[^_\s])?)_(?![\w/@]|\.\w)")
_DOUBLE_SPACING = re.compile(r"\n[ \t]*\n")
_LETTERS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HYPHEN_MARK = "\ue000"  # a hyphen that ended a line, until it is known whether the word has one
_BROKEN_WORD = re.compile(rf"(?<![^\W\d_])([^\W\d_]++){_HYPHEN_MARK}([^\W\d_]++)")


def wrap_width(sample: str, is_expected: bool = False) -> int | None:
    """The width that a text is hard-wrapped to, or None if each line stands by itself.

    In wrapped prose most lines are full, they break in mid-sentence, and joining them gives
    paragraphs that begin and end as sentences do. Messages, verse and lists fail one of these.
    Where wrapping ``is_expected``, as in mail, the last is not asked.
    """
    lines = [line.rstrip() for line in sample.split("\n")]
    width = _usual_width(lines)
    if width not in WIDTHS:
        return None
    pairs = [(a, b) for a, b in pairwise(lines) if b and len(a) >= width / 2]
    full = [(a, b) for a, b in pairs if _is_full(a, b, width * FULL) and len(a) <= 1.1 * width]
    run_on = [b for a, b in full if not _SENTENCE_END.search(a) and b.lstrip()[0].islower()]
    if not run_on or len(full) < 0.6 * len(pairs) or len(run_on) < 0.3 * len(full):
        return None
    paragraphs = [each for each in _paragraphs(lines, width, FULL) if len(each) > 1]
    ends = sum(bool(_SENTENCE_END.search(each[-1])) for each in paragraphs)
    openings = (_LIST_ITEM.sub("", each[0], 1).lstrip() for each in paragraphs)
    starts = sum(not opening[:1].islower() for opening in openings)
    is_spaced = sum(bool(a) and not b for a, b in pairwise(lines)) >= max(2, len(paragraphs))
    is_prose = 2 * ends >= len(paragraphs) and (2 * starts > len(paragraphs) or is_spaced)
    return width if is_prose or is_expected else None


def is_double_spaced(sample: str) -> bool:
    """True if a blank line follows nearly every line, so that it does not end a paragraph."""
    lines = [line.strip() for line in sample.split("\n")]
    followers = [following for line, following in pairwise(lines) if line]
    return sum(map(bool, followers)) < len(followers) / 10


def single_spaced(text: str) -> str:
    """``text`` without the blank line after each line. A longer gap still leaves a blank line."""
    return _DOUBLE_SPACING.sub("\n", text)


def unwrap(text: str, width: int) -> str:
    """``text`` with each paragraph on one line."""
    lines = [line.rstrip() for line in text.split("\n")]
    return _joined(_paragraphs(lines, width, FULL))


def unwrap_pages(pages: Sequence[list[str]]) -> str:
    """Printed lines as paragraphs, which run on from one page to the next."""
    lines = [line for page in pages for line in page]
    return _joined(_paragraphs(lines, _usual_width(lines, 0.75), FULL_IN_PRINT, is_print=True))


def without_italics(text: str) -> str:
    """``text`` with "_not_" as "not". Names in code, handles and addresses keep theirs."""
    pieces: list[str] = []
    done = 0
    found = text.find("_")  # far quicker than letting the pattern search
    while found >= 0:
        if match := _ITALICS.match(text, found):
            pieces += text[done:found], match[1]
            done = match.end()
        found = text.find("_", max(found + 1, done))
    return "".join([*pieces, text[done:]]) if pieces else text


def _usual_width(lines: Sequence[str], quantile: float = 0.9) -> int:
    lengths = sorted(len(line) for line in lines if len(line) >= WIDTHS.start // 2)
    return lengths[int(len(lengths) * quantile)] if lengths else 0


def _is_full(line: str, following: str, width: float) -> bool:
    return len(line) + 1 + len(following.split(None, 1)[0]) > width


def _paragraphs(
    lines: Sequence[str], width: int, full: float, is_print: bool = False
) -> list[list[str]]:
    """The lines of each paragraph. A blank line is a paragraph of its own."""
    paragraphs = [list(lines[:1])]
    for line, following in pairwise(lines):
        if not (line and following) or _LIST_ITEM.match(following):
            goes_on = False
        elif _SENTENCE_END.search(line):  # it may end a paragraph that no blank line follows
            is_indented = following[0].isspace() and not line[0].isspace()
            goes_on = _is_full(line, following, width * (1 + full) / 2) and not is_indented
        elif following.lstrip()[0].islower():
            goes_on = is_print or len(line) >= width / 2
        else:
            goes_on = _is_full(line, following, width * full)
        if goes_on and (is_print or len(line) <= 1.5 * width):
            paragraphs[-1].append(following)
        else:
            paragraphs.append([following])
    return paragraphs


def _joined(paragraphs: list[list[str]]) -> str:
    text = "\n".join("".join(map(_with_joint, lines)).rstrip() for lines in paragraphs)
    if _HYPHEN_MARK not in text:
        return text
    words = set(_LETTERS.findall(_BROKEN_WORD.sub(" ", text).lower()))
    return _BROKEN_WORD.sub(lambda m: _rejoined(m[1], m[2], words), text).replace(_HYPHEN_MARK, "-")


def _with_joint(line: str) -> str:
    line = line.strip()
    if line.endswith(("-", "\u00ad", "\u2010")) and line[-2:-1].isalpha():
        return line[:-1] + _HYPHEN_MARK
    return line + " "


def _rejoined(start: str, end: str, words: set[str]) -> str:
    """A word that was broken at a hyphen: "expen-sive" loses it, and "well-known" keeps it."""

    def is_known(word: str) -> bool:
        return word.lower() in words or word.lower() in _english_words()

    whole, compound = start + end, f"{start}-{end}"
    if compound.lower() in words or (end[0].isupper() and not start.isupper()):
        return compound
    return compound if not is_known(whole) and is_known(start) and is_known(end) else whole


@cache
def _english_words() -> frozenset[str]:
    common, rare = language_for("en").dictionary()
    return frozenset(common + rare)
