"""Printing and PDF: black on white, in the page's font, with page numbers."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPdfWriter, QTextDocument

from foretype.base.errors import reason
from foretype.base.files import replacing
from foretype_desktop.documents.file_dialog import starting_folder
from foretype_desktop.documents.saving import choose_destination
from foretype_desktop.widgets.messages import show_error
from foretype_desktop.workspace import Workspace

_CHARACTERS_A_PAGE = 2500  # roughly, for the progress bar


def print_document(window: Workspace) -> None:
    """Ask for a printer, and print the front document."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # loads the system's print service

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(window.document.name)
    dialog = QPrintDialog(printer, window)
    if dialog.exec():
        _paint(window, printer)
        if printer.printerState() == QPrinter.PrinterState.Error:
            show_error(window, "The document could not be printed.")
        else:
            window.text_kept.emit(window.page)
    dialog.deleteLater()


def export_pdf(window: Workspace) -> None:
    """Ask for a file, and write the front document to it as PDF."""
    proposal = starting_folder(window) / f"{Path(window.document.name).stem}.pdf"
    path = choose_destination(window, "Export as PDF", proposal, "PDF (*.pdf)")
    if path is None:
        return
    if window.tabs.showing(path):
        show_error(window, f"“{path.name}” is an open document. Give the PDF another name.")
        return
    # Qt does not report a failed write, so it writes to memory.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(window.document.name)
    writer.setCreator("Foretype")
    american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize.PageSizeId.Letter if american else QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF())  # QTextDocument adds 2 cm of its own
    _paint(window, writer)
    try:
        with replacing(path, keep_links=True) as temporary:
            temporary.write_bytes(buffer.data().data())
    except OSError as error:
        show_error(window, f"“{path.name}” could not be written. {reason(error)}")
    else:
        window.say(f"Exported “{path.name}”.")
        window.text_kept.emit(window.page)


def _paint(window: Workspace, device: QPagedPaintDevice) -> None:
    with window.status.busy("Printing…") as report:
        sheets = QTextDocument()
        sheets.setUndoRedoEnabled(False)
        sheets.setDefaultFont(window.page.editor.font())
        sheets.setPlainText(window.document.lines().text)
        pages = 0

        def new_page() -> bool:
            nonlocal pages
            pages += 1
            report(min(1, pages * _CHARACTERS_A_PAGE / sheets.characterCount()))
            return type(device).newPage(device)

        device.newPage = new_page  # type: ignore[method-assign]  # Qt reports no other progress
        sheets.print_(device)
        del device.newPage
