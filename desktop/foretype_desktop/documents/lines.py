"""Text whose line ends survive a stay in a ``QTextDocument``.

Qt turns every kind of line end into the same block separator. A file's usual line end is therefore
kept beside the document, and each other one as a property of its separator's character format.
Unlike a block format, that is deleted with the separator and restored by undo, whichever way the
lines were joined.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

from foretype_desktop.page.positions import read, select, write

_PROPERTY = QTextFormat.Property.UserProperty + 1
_RARE_ENDS = "\u2029\ufdd0\ufdd1"  # Qt starts a block at these too
_END = re.compile(f"\r\n?|[\n{_RARE_ENDS}]")


@dataclass(frozen=True)
class Lines:
    """Text with ``\\n`` for every line end, and the ends that differ from the usual one."""

    text: str = ""
    odd_ends: list[tuple[int, str]] = field(default_factory=list)  # line number from 0, its end

    def joined(self, newline: str) -> str:
        """The text as it stands in a file whose usual line end is ``newline``."""
        if not self.odd_ends:
            return self.text.replace("\n", newline)
        *lines, last = self.text.split("\n")
        odd = dict(self.odd_ends)
        return "".join(line + odd.get(number, newline) for number, line in enumerate(lines)) + last


def split(text: str, default: str) -> tuple[Lines, str]:
    """A file's text as lines, and its usual line end: ``default`` where it has none."""
    both = text.count("\r\n") if "\r" in text else 0
    counts = +Counter({"\r\n": both, "\n": text.count("\n") - both, "\r": text.count("\r") - both})
    newline = counts.most_common(1)[0][0] if counts else default
    if len(counts) <= 1 and not any(end in text for end in _RARE_ENDS):
        return Lines(text.replace(newline, "\n")), newline
    odd_ends = [(number, end) for number, end in enumerate(_END.findall(text)) if end != newline]
    return Lines(_END.sub("\n", text), odd_ends), newline


def take(document: QTextDocument, start: int, end: int) -> Lines:
    """What the document holds between two positions."""
    if end - start == document.characterCount() - 1:
        text = document.toRawText().replace("\u2029", "\n")  # several times as fast
    else:
        text = read(document, start, end)
    odd_ends = []
    if "\n" in text and any(format_.hasProperty(_PROPERTY) for format_ in document.allFormats()):
        block = document.findBlock(start)
        for number in range(text.count("\n")):
            block = block.next()  # a block's character format is that of the separator before it
            if line_end := block.charFormat().stringProperty(_PROPERTY):
                odd_ends.append((number, line_end))
    return Lines(text, odd_ends)


def put(document: QTextDocument, start: int, end: int, lines: Lines) -> None:
    """Replace what the document holds between two positions."""
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    first = document.findBlock(start).blockNumber()
    # PySide takes a string's leading U+FEFF or U+FFFE for a byte order mark; a space shields it.
    write(select(cursor, start, end), " " + lines.text)
    select(cursor, start, start + 1).removeSelectedText()
    for number, line_end in lines.odd_ends:
        marked = QTextCharFormat()
        marked.setProperty(_PROPERTY, line_end)
        cursor.setPosition(document.findBlockByNumber(first + number + 1).position())
        cursor.setBlockCharFormat(marked)
    cursor.endEditBlock()
