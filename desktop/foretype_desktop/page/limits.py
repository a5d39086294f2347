"""Keeps a document within the limits under which its file can be opened again."""

from collections.abc import Sequence

from PySide6.QtGui import QTextDocument

from foretype.base.errors import ForetypeError
from foretype.session import Edit, EditRefusedError
from foretype_desktop.documents.limits import MAX_LINE, check_lines, check_size, check_text
from foretype_desktop.page.positions import read


def check_edits(document: QTextDocument, edits: Sequence[Edit]) -> None:
    """Refuse sorted edits that would take the text past a limit. It can always be shortened."""
    growth = sum(max(0, len(text) - (end - start)) for start, end, text in edits)
    if not growth:
        return
    first, last = document.findBlock(edits[0].start), document.findBlock(edits[-1].end)
    start, end = first.position(), last.position() + last.length() - 1
    try:
        check_size(document.characterCount() + sum(len(e.text) - (e.end - e.start) for e in edits))
        if breaks := sum(edit.text.count("\n") for edit in edits):
            check_lines(document.blockCount() + breaks - (last.blockNumber() - first.blockNumber()))
        if end - start + growth > MAX_LINE:
            check_text(_edited(document, start, end, edits))
    except ForetypeError as error:
        if all(edit.text == "\n" for edit in edits) and end - start > MAX_LINE:
            return  # breaking up a line that is too long already
        raise EditRefusedError(f"Not changed. {error}") from None


def _edited(document: QTextDocument, start: int, end: int, edits: Sequence[Edit]) -> str:
    """What would lie between two positions after the edits."""
    pieces: list[str] = []
    for edit in edits:
        pieces += read(document, start, edit.start), edit.text
        start = edit.end
    return "".join([*pieces, read(document, start, end)])
