"""Text whose line ends survive a stay in a ``QTextDocument``.

Qt turns every kind of line end into the same block separator. A file's usual line end is therefore
kept beside the document, and each other one as a property of its separator's character format.
Unlike a block format, that is deleted with the separator and restored by undo, whichever way the
lines were joined.
"""

from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

from foretype_desktop.documents.line_ends import Lines
from foretype_desktop.page.positions import read, select, write

_PROPERTY = QTextFormat.Property.UserProperty + 1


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
