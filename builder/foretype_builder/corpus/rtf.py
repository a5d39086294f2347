"""The prose of Rich Text Format, by way of striprtf."""

import re
from typing import Any

from foretype_builder.corpus.errors import MAX_MARKUP_BYTES, check_marks, check_size
from foretype_builder.corpus.markup import MAX_TAGS

MAX_BYTES = MAX_MARKUP_BYTES // 2  # without pictures; striprtf reads a character at a time

_PICTURE_DATA = re.compile(r"[0-9a-fA-F\r\n]{256,}")
_CONTROL_WORD = re.compile(r"\\\\|\\(fldinst|deleted|v|cell|nestcell)(?![a-zA-Z0])1?")
# "\*" makes a reader skip the rest of its group. That hides tracked deletions, hidden text, and
# the address of a link, which striprtf would add to the text. A table's cell is a paragraph.
_REPLACEMENTS = {"cell": r"\par", "nestcell": r"\par", None: r"\\"}


def rtf_paragraphs(source: str) -> list[str]:
    """The paragraphs of the body. Footnotes, headers and comments are left out."""
    from striprtf import striprtf

    library: Any = striprtf  # it has no annotations
    source = _PICTURE_DATA.sub("", library.remove_pict_groups(source))
    check_size(len(source), MAX_BYTES, "Its text")
    check_marks(source.count("{"), MAX_TAGS)
    source = _CONTROL_WORD.sub(lambda word: _REPLACEMENTS.get(word[1], r"\*\skipped"), source)
    text: str = library.rtf_to_text(source, errors="replace")
    # RTF writes an emoji as two UTF-16 halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return [line.strip() for line in text.splitlines() if line.strip()]
