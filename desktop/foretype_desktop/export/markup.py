"""Finds Markdown's headings, lists, bold and italics in a text. All else stays as it was typed.

Most writers do not know that they are writing Markdown, so this is stricter than CommonMark: each
line is a paragraph of its own, and ``*`` and ``_`` mark only whole words.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from foretype.text.list_items import ListItem, list_item

DEEPEST = 8  # Word has nine levels of lists
_TAB = 4  # spaces
_LONGEST_TITLE = 80  # characters; a longer line above a row of dashes is no heading

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(\S.*)")
_CLOSING_HASHES = re.compile(r"(?<=\S)[ \t]+#+[ \t]*$")
_UNDERLINE = re.compile(r"(={3,}|-{3,})[ \t]*")
_WORD = re.compile(r"[^\W\d_]{2}")
_FENCE = re.compile(r"[ \t]*(```|~~~)[^`~]*")
_LINE_BREAK = re.compile("[\v\f\x85\u2028]")
# No document can hold these: control characters, and the stand-ins for a file's stray bytes.
_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_MARKS = re.compile(r"\*+|_+")
_CODE = re.compile(r"`[^`]+`")
# What may stand before marks that open and behind marks that close, apart from more marks.
_BEFORE_WORD = re.compile(r"""(?:^|[\s—–]|\w-|[^\W\d_][*_]+[/-])[*_("'“‘«\[¿¡]*$""")
_AFTER_WORD = re.compile(r"""[*_)"'”’»\].,;:!?…]*(?:$|[\s—–]|-\w|[/-][*_]+[^\W\d_])|['’]s\b""")
_LOOK_BEHIND = 12  # characters


class Run(NamedTuple):
    """Text in one style. A ``\\n`` in it breaks the line without ending the paragraph."""

    text: str
    bold: bool = False
    italic: bool = False


@dataclass(frozen=True, slots=True)
class Paragraph:
    """One line of the text."""

    runs: list[Run]
    heading: int = 0  # 1 to 6 for a heading
    item: ListItem | None = None
    depth: int = 0  # how many lists are round the item's own

    @property
    def marker(self) -> str:
        """What an item shows. A "+" stays one, as it may be part of a sum."""
        marker = self.item.marker if self.item else ""
        return "•" if marker in ("-", "*") else marker


def paragraphs(text: str) -> Iterator[Paragraph]:
    """A paragraph for each line, also for an empty one. A heading's underline has none."""
    text = _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)
    lines = text.removesuffix("\n").split("\n")
    indents: list[int] = []  # of the lists that are open, from the outermost
    in_code = is_underline = False
    for number, line in enumerate(lines):
        if is_underline:
            is_underline = False
        elif (is_fence := _FENCE.fullmatch(line)) or in_code:
            in_code ^= bool(is_fence)
            yield Paragraph([_run(line)])
        elif (item := list_item(line)) and item.text and not _is_sum(item):
            indent = len(item.indent.expandtabs(_TAB))
            indents = [outer for outer in indents if outer < indent] + [indent]
            yield Paragraph(_runs(item.text), item=item, depth=min(len(indents) - 1, DEEPEST))
        elif heading := _HEADING.fullmatch(line):
            indents = []
            yield Paragraph(_runs(_CLOSING_HASHES.sub("", heading[2])), len(heading[1]))
        else:
            if line[:1].strip():
                indents = []
            level = _underlined_level(lines, number)
            is_underline = level > 0
            yield Paragraph(_runs(line), level)


def _is_sum(item: ListItem) -> bool:
    """Whether a bullet would take the place of a minus or a times sign, as in "- 5 + 3 = -2"."""
    has_number = any(map(str.isdigit, item.text))
    return item.marker in ("-", "*") and has_number and not _WORD.search(item.text)


def _underlined_level(lines: list[str], number: int) -> int:
    """1 for a title with "===" beneath it, 2 for one with "---", and 0 for any other line."""
    title = lines[number].strip()
    underline = _UNDERLINE.fullmatch(lines[number + 1]) if number + 1 < len(lines) else None
    stands_alone = number == 0 or not lines[number - 1].strip()
    if not (underline and stands_alone and any(map(str.isalpha, title))):
        return 0
    if len(title) > _LONGEST_TITLE or title[-1] in ".,:;":
        return 0
    return 1 if underline[1].startswith("=") else 2


def _runs(line: str) -> list[Run]:
    if not _MARKS.search(line):
        return [_run(line)]
    runs = []
    depths = {"strong": 0, "em": 0}
    for token in _PARSER.parseInline(line)[0].children or ():
        if token.nesting:
            depths[token.tag] += token.nesting
        elif token.content:
            runs.append(_run(token.content, depths["strong"] > 0, depths["em"] > 0))
    return runs


def _run(text: str, bold: bool = False, italic: bool = False) -> Run:
    return Run(_LINE_BREAK.sub("\n", text), bold, italic)


def _keep_as_typed(state: StateInline, silent: bool) -> bool:
    """A rule for the parser. It passes over `code`, and over marks as in 2*3*4 or f**k."""
    line, start = state.src, state.pos
    found = _CODE.match(line, start) or _MARKS.match(line, start)
    if found is None or (found.re is _MARKS and _is_at_edge_of_word(line, start, found.end())):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _is_at_edge_of_word(line: str, start: int, end: int) -> bool:
    before, after = line[max(0, start - _LOOK_BEHIND) : start], line[end : end + 1]
    if end - start > len("***") or before.endswith("\\"):
        return False
    opens = bool(_BEFORE_WORD.search(before) and after.strip())
    closes = bool(before[-1:].strip() and _AFTER_WORD.match(line, end))
    return opens != closes  # both, as in "(*)", is a symbol


_PARSER = MarkdownIt("zero").enable("emphasis")
_PARSER.inline.ruler.before("emphasis", "keep_as_typed", _keep_as_typed)
