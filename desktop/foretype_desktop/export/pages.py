"""Sets a text in pages for a printer or a PDF: black on white, with page numbers."""

import re

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import (
    QFont,
    QPagedPaintDevice,
    QPdfWriter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextOption,
)
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QWidget

from foretype_desktop.export.markup import Paragraph, Run, paragraphs
from foretype_desktop.export.style import HEADING_SIZES, LIST_INDENT, Report, Style
from foretype_desktop.widgets.messages import ask, show_error

_CHARACTERS_A_PAGE = 2500  # roughly, for the progress bar
_LONG_BLANK = re.compile(r"\s{1000}")  # Qt never finishes a line with 99,000 spaces in a row


def pdf_file(text: str, title: str, style: Style, report: Report) -> bytes:
    """The bytes of a PDF. Qt would not report a failed write to a file."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Foretype")
    writer.setPageSize(style.paper)
    writer.setPageMargins(QMarginsF())  # QTextDocument adds 2 cm of its own
    paint(text, style, writer, report)
    return bytes(buffer.data().data())


def choose_printer(parent: QWidget, title: str, use_default: bool) -> QPrinter | None:
    """Ask for a printer, or only whether to use the default one. None if the user cancels."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    if use_default and not printer.printerName():
        show_error(parent, "No printer is set up. File > Export as PDF makes a file to print.")
        return None
    if use_default:
        return printer if ask(parent, f"Print on {printer.printerName()}?", ["Print"]) else None
    dialog = QPrintDialog(printer, parent)
    is_chosen = dialog.exec()
    dialog.deleteLater()
    return printer if is_chosen else None


def paint(text: str, style: Style, device: QPagedPaintDevice, report: Report) -> None:
    """Put all the pages on a device."""
    sheets = _typeset(text, style, device.logicalDpiX())
    pages = 0

    def new_page() -> bool:
        nonlocal pages
        pages += 1
        report(min(1, pages * _CHARACTERS_A_PAGE / sheets.characterCount()))
        return type(device).newPage(device)

    device.newPage = new_page  # type: ignore[method-assign]  # Qt reports no other progress
    sheets.print_(device)
    del device.newPage


def _typeset(text: str, style: Style, resolution: int) -> QTextDocument:
    font = QFont(style.font) if style.font else QApplication.font()
    font.setPointSize(style.size)
    sheets = QTextDocument()
    sheets.setUndoRedoEnabled(False)
    sheets.setDefaultFont(font)
    cursor = QTextCursor(sheets)
    for number, paragraph in enumerate(paragraphs(text)):
        if number:
            cursor.insertBlock(_shape(paragraph, style, resolution), QTextCharFormat())
        else:
            cursor.setBlockFormat(_shape(paragraph, style, resolution))
        # The marker is set as text, since Qt's own lists would count for themselves.
        marker = [Run(f"{paragraph.marker}\t")] if paragraph.item else []
        for run in (*marker, *paragraph.runs):
            letters = _letters(run, paragraph.heading, style)
            lines = _LONG_BLANK.sub("\\g<0>\n", run.text)
            cursor.insertText(lines.replace("\n", "\N{LINE SEPARATOR}"), letters)
    return sheets


def _shape(paragraph: Paragraph, style: Style, resolution: int) -> QTextBlockFormat:
    shape = QTextBlockFormat()
    proportional = QTextBlockFormat.LineHeightTypes.ProportionalHeight
    shape.setLineHeight(style.line_spacing, proportional.value)
    if paragraph.item:
        # Qt takes margins in the device's dots, and tab stops in the screen's.
        step = LIST_INDENT * style.size / 72  # inches
        shape.setLeftMargin((paragraph.depth + 1) * step * resolution)
        shape.setTextIndent(-step * resolution)
        stop = step * QApplication.primaryScreen().logicalDotsPerInch()
        shape.setTabPositions([QTextOption.Tab(stop, QTextOption.TabType.LeftTab)])
    return shape


def _letters(run: Run, heading: int, style: Style) -> QTextCharFormat:
    letters = QTextCharFormat()
    letters.setFontItalic(run.italic)
    if run.bold or heading:
        letters.setFontWeight(QFont.Weight.Bold)
    if heading:
        letters.setFontPointSize(round(HEADING_SIZES[heading - 1] * style.size))
    return letters
