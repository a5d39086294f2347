"""Opening and reopening files, with the questions and messages that go with it."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QInputDialog

from foretype.base.errors import ForetypeError
from foretype.text.decoding import is_guess
from foretype_desktop.documents.document import OpenDocument
from foretype_desktop.documents.file_dialog import ask_for_files
from foretype_desktop.documents.limits import check_text
from foretype_desktop.documents.line_ends import Lines, split
from foretype_desktop.documents.previews import previews
from foretype_desktop.documents.recovery import Origin
from foretype_desktop.documents.text_file import (
    ENCODINGS,
    TextFormat,
    UnknownEncodingError,
    decode,
    digest,
    read_bytes,
)
from foretype_desktop.memory import check_room, explain
from foretype_desktop.page.keys import key_label
from foretype_desktop.widgets.messages import ask, show_error
from foretype_desktop.workspace import Workspace

IMPORTED = (".docx", ".odt", ".epub", ".pdf")  # their text goes into an untitled document
_FILTERS = "Documents (*.txt *.md *.docx *.odt *.epub *.pdf);;All files (*)"
_LIST_SIZE = QSize(640, 420)
_UNCONFIRMED = "?"  # follows a codec in the history, where it was only guessed


def choose_and_open(window: Workspace, name_encoding: bool = False) -> None:
    """Ask which files to open and, if wished, in which encoding."""
    paths = ask_for_files(window, _FILTERS)
    encoding = _ask_encoding(window, "Encoding:") if paths and name_encoding else None
    if encoding or not name_encoding:
        for path in paths:
            open_file(window, path, encoding)


def open_file(
    window: Workspace,
    path: Path,
    encoding: str | None = None,
    may_be_new: bool = False,
    quietly: bool = False,
) -> None:
    """Show a file, or say why it cannot be shown.

    With ``may_be_new``, a missing file becomes an empty document. With ``quietly``, a failure is
    told in a notice instead of a dialog, and the file is not added to the recent ones.
    """
    path = path.absolute()
    if document := window.tabs.showing(path):
        window.tabs.setCurrentWidget(document.page)
        if encoding:
            reopen(window, document, encoding)
        return
    try:
        if path.suffix.lower() in IMPORTED:
            _import(window, path)
        elif may_be_new and path.parent.is_dir() and not path.exists():
            window.blank_document().load(Origin(path), Lines())
            window.say(f"“{path.name}” is a new file.")
            return
        else:
            _read(window, path, encoding)
    except (OSError, ForetypeError, MemoryError) as error:
        if quietly:
            window.notify(f"“{path.name}” could not be opened again. {explain(error)}")
        elif not isinstance(error, UnknownEncodingError):
            show_error(window, f"“{path.name}” could not be opened.\n\n{explain(error)}")
        elif encoding := _ask_encoding(window, "The encoding could not be told. Open it as:"):
            open_file(window, path, encoding)
    else:
        if not quietly:
            window.engine.user.history.add_file(path)


def reopen(window: Workspace, document: OpenDocument, encoding: str | None = None) -> None:
    """Read a document's file again, in the given encoding or the one that it turns out to have."""
    path = document.origin.path
    if path is None or document not in window.tabs.documents:
        return
    question = f"Reopen “{path.name}” without your unsaved changes?"
    undo = f"{key_label('Ctrl+Z')} brings the earlier text back."
    if document.unsaved and not ask(window, question, ["Reopen"], undo, destructive=True):
        return
    cursor = document.page.editor.textCursor().position()
    try:
        try:
            _read(window, path, encoding, document)
        except UnknownEncodingError:
            _read(window, path, document.origin.format.encoding, document)
    except (OSError, ForetypeError, MemoryError) as error:
        show_error(window, f"“{path.name}” could not be reopened.\n\n{explain(error)}")
    else:
        line = document.text.findBlock(min(cursor, document.text.characterCount() - 1)).position()
        document.page.editor.select(line, line)
        window.say(f"Reopened “{path.name}”. {undo}")


def choose_encoding(window: Workspace, document: OpenDocument) -> None:
    """Show how each encoding would read a line of the document's file, and use the chosen one."""
    path, present = document.origin.path, document.origin.format.encoding
    if path is None or document.origin.digest is None:
        window.say("This document has no file to reopen.")
        return
    try:
        lines = previews(read_bytes(path), present)
    except (OSError, ForetypeError, MemoryError) as error:
        show_error(window, f"“{path.name}” could not be read.\n\n{explain(error)}")
        return
    labels = {
        f"{line or '(the same text)'}   —   {TextFormat(codec).encoding_name}": codec
        for codec, line in lines.items()
    }
    chosen = _choose(window, "Choose the line that looks right:", labels)
    if chosen == present:
        confirm_encoding(window, document)
    elif chosen:
        reopen(window, document, chosen)


def confirm_encoding(window: Workspace, document: OpenDocument) -> None:
    """The user has said that the text looks right, so this file is not asked about again."""
    document.confirm_encoding()
    remember_encoding(window, document)


def remember_encoding(window: Workspace, document: OpenDocument) -> None:
    """See to it that the document's file, as it now is, opens in the same encoding next time."""
    codec = document.origin.format.encoding
    if document.guessed_line is not None:
        codec += _UNCONFIRMED
    if document.origin.digest:
        window.engine.user.history.add_encoding(document.origin.digest, codec)


def _read(
    window: Workspace, path: Path, encoding: str | None, into: OpenDocument | None = None
) -> None:
    data = read_bytes(path)
    with window.status.busy(f"Opening “{path.name}”…", len(data)) as report:
        fingerprint = digest(data)
        known = encoding or window.engine.user.history.encoding_of(fingerprint) or ""
        lines, format_ = decode(data, known.removesuffix(_UNCONFIRMED))
        was_guessed = known.endswith(_UNCONFIRMED) if known else is_guess(data)
        check_room(lines.text)
        report(0.3)
        document = into or window.blank_document()
        show = document.reload if into else document.load
        show(Origin(path, format_, fingerprint), lines, was_guessed)
    if encoding:
        remember_encoding(window, document)
    if format_.stray_bytes and not was_guessed:  # a guess has a notice that says the same
        window.say("Some bytes are not UTF-8. Each shows as a box, and is saved as it was.")


def _import(window: Workspace, path: Path) -> None:
    with window.status.busy(f"Opening “{path.name}”…") as report:
        from foretype_builder.corpus.formats import extract_text  # it loads PDFium and lxml

        text = extract_text(read_bytes(path), path.suffix.lower())
        check_text(text)
        check_room(text)
        report(0.8)
        document = window.blank_document()
        document.untitled_name = f"{path.stem} (text)"
        document.copied_from = path.resolve()
        document.load(Origin(), split(text, "\n")[0])
    window.say(f"This is the text of “{path.name}”. The original is never changed.")


def _ask_encoding(window: Workspace, prompt: str) -> str | None:
    return _choose(window, prompt, {name: codec for codec, name in ENCODINGS.items()})


def _choose(window: Workspace, prompt: str, codecs: dict[str, str]) -> str | None:
    """Show a list of labels, and return the codec of the chosen one."""
    dialog = QInputDialog(window)
    dialog.setWindowTitle("Encoding")
    dialog.setLabelText(prompt)
    dialog.setOption(QInputDialog.InputDialogOption.UseListViewForComboBoxItems)
    dialog.setComboBoxItems(list(codecs))
    dialog.resize(_LIST_SIZE)
    chosen = codecs[dialog.textValue()] if dialog.exec() else None
    dialog.deleteLater()
    return chosen
