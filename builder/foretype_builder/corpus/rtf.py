"""The prose of Rich Text Format, by way of striprtf."""

import re
from collections.abc import Iterator
from typing import Any

from striprtf import striprtf

from foretype_builder.corpus.errors import MAX_MARKUP_BYTES, check_marks, check_size
from foretype_builder.corpus.markup import MAX_TAGS

MAX_BYTES = MAX_MARKUP_BYTES // 2  # without pictures; striprtf reads a character at a time

_PICTURE_DATA = re.compile(r"[0-9a-fA-F\r\n]{256,}")
_CONTROL_WORD = re.compile(r"\\\\|\\(fldinst|cell|nestcell)(?![a-zA-Z])")
# A table's cell is a paragraph. "\*" makes striprtf skip the address of a link.
_REPLACEMENTS = {"cell": r"\par", "nestcell": r"\par", "fldinst": r"\*\skipped", None: r"\\"}
# An escaped character, a brace, or a control word that can hide text or show it again.
_VISIBILITY = re.compile(r"\\[\\{}]|[{}]|\\(v|deleted|plain)(?![a-zA-Z])(\d*) ?")
_LAYOUT_WORD = re.compile(r"\\(?:par|f\d+)\b")  # these count even inside hidden text


def rtf_paragraphs(source: str) -> list[str]:
    """The paragraphs of the body. Footnotes, headers, comments and hidden text are left out."""
    library: Any = striprtf  # it has no annotations
    source = _PICTURE_DATA.sub("", library.remove_pict_groups(source))
    check_size(len(source), MAX_BYTES, "Its text")
    check_marks(source.count("{"), MAX_TAGS)
    source = _CONTROL_WORD.sub(lambda word: _REPLACEMENTS[word[1]], source)
    text: str = library.rtf_to_text("".join(_visible_pieces(source)), errors="replace")
    # RTF writes an emoji as two UTF-16 halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return [line.strip() for line in text.splitlines() if line.strip()]


def _visible_pieces(source: str) -> Iterator[str]:
    r"""The source without hidden text (``\v``) and tracked deletions (``\deleted``).

    Each lasts until it is switched off with a 0, until ``\plain``, or to the end of its group.
    """
    hiding = [frozenset[str]()]  # for each open group, the control words that hide its text
    position = 0
    for token in _VISIBILITY.finditer(source):
        text, position = source[position : token.start()], token.end()
        word, argument = token.groups()
        is_hidden = bool(hiding[-1])
        yield "".join(f"{kept} " for kept in _LAYOUT_WORD.findall(text)) if is_hidden else text
        if token[0] == "{":
            hiding.append(hiding[-1])
        elif token[0] == "}" and len(hiding) > 1:
            hiding.pop()
        elif word == "plain":
            hiding[-1] = frozenset()
        elif word:
            hiding[-1] = hiding[-1] - {word} if argument == "0" else hiding[-1] | {word}
        elif is_hidden:
            continue
        yield token[0]
    yield source[position:]
