"""Qt counts UTF-16 units and Python counts code points. They are converted here only."""

from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument


def units(text: str) -> int:
    """How many of Qt's positions a text takes."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def read(document: QTextDocument, start: int, end: int) -> str:
    """The text in a range, with "\\n" between lines. Half a character at either end is dropped."""
    start, end = max(start, 0), min(end, document.characterCount() - 1)
    if start >= end:
        return ""
    return select(QTextCursor(document), start, end).selectedText().replace("\u2029", "\n")


def write(cursor: QTextCursor, text: str) -> None:
    """Put text in place of a cursor's selection, without the format of the line end before it."""
    cursor.insertText(text, QTextCharFormat())


def select(cursor: QTextCursor, start: int, end: int) -> QTextCursor:
    """Make a cursor select a range, and return it."""
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    return cursor
