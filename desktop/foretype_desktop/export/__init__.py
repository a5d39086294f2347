"""Handing a document in: as a Word file, as a PDF, or on paper. None of these saves it.

The writers are imported when they are first used, since their libraries are slow to load.
"""

import sys
from pathlib import Path
from types import ModuleType

from foretype.base.errors import reason
from foretype.base.files import replacing
from foretype_desktop.documents.document import OpenDocument
from foretype_desktop.export.style import Style
from foretype_desktop.widgets.messages import show_error
from foretype_desktop.workspace import Workspace

FORMATS = {".docx": "Word", ".pdf": "PDF"}
MOST_LINES = 100_000
MOST_CHARACTERS = 5_000_000


def export(window: Workspace, document: OpenDocument, path: Path) -> None:
    """Write a copy in the format that the name ends with, in place of any file of that name."""
    if window.tabs.showing(path):
        show_error(window, f"“{path.name}” is an open document. Choose another name.")
        return
    if path.resolve() == document.copied_from:
        loss = "This is only its plain text, so its pictures and layout would be lost."
        show_error(window, f"“{path.name}” is the original. {loss} Choose another name.")
        return
    if not _may_typeset(window, document):
        return
    pages, word = _writers()
    make_file = pages.pdf_file if path.suffix.lower() == ".pdf" else word.word_file
    with window.status.busy(f"Exporting “{path.name}”…") as report:
        data = make_file(document.lines().text, path.stem, _style(window), report)
    try:
        with replacing(path, keep_links=True) as temporary:
            temporary.write_bytes(data)
    except OSError as error:
        show_error(window, f"“{path.name}” could not be written. {reason(error)}")
        return
    reminder = " Your text here is not saved yet." if document.unsaved else ""
    window.say(f"Exported “{path.name}”.{reminder}")
    window.text_kept.emit(document.page)


def print_document(window: Workspace) -> None:
    """Ask for a printer, and print the front document."""
    pages, _ = _writers()
    document = window.document
    if not _may_typeset(window, document):
        return
    # Dwell and the switch cannot reach the dialog of Windows or macOS. On Linux it is Qt's own.
    is_out_of_reach = sys.platform != "linux" and (window.settings.dwell or window.settings.switch)
    printer = pages.choose_printer(window, document.name, use_default=is_out_of_reach)
    if printer is None:
        return
    with window.status.busy("Printing…") as report:
        pages.paint(document.lines().text, _style(window), printer, report)
    if printer.printerState() == printer.PrinterState.Error:
        show_error(window, "The document could not be printed.")
    else:
        window.text_kept.emit(document.page)


def _writers() -> tuple[ModuleType, ModuleType]:
    from foretype_desktop.export import pages, word

    return pages, word


def _style(window: Workspace) -> Style:
    return Style.of(window.settings, window.page.session.language.code)


def _may_typeset(window: Workspace, document: OpenDocument) -> bool:
    text = document.text
    if text.blockCount() <= MOST_LINES and text.characterCount() - 1 <= MOST_CHARACTERS:
        return True
    limits = f"{MOST_LINES:,} lines and {MOST_CHARACTERS:,} characters"
    show_error(window, f"This text is too long to print or export. The most is {limits}.")
    return False
