"""Opening and reopening files, with the questions and messages that go with it."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog

from foretype.app.usage import Usage
from foretype.base.errors import ForetypeError, reason
from foretype_desktop.documents.document import OpenDocument
from foretype_desktop.documents.limits import check_text
from foretype_desktop.documents.line_ends import Lines, split
from foretype_desktop.documents.recovery import Origin
from foretype_desktop.documents.text_file import (
    ENCODINGS,
    UnknownEncodingError,
    decode,
    digest,
    read_bytes,
)
from foretype_desktop.widgets.messages import ask, show_error
from foretype_desktop.workspace import Workspace

IMPORTED = (".docx", ".odt", ".epub", ".pdf")  # their text goes into an untitled document
_FILTERS = "Documents (*.txt *.md *.docx *.odt *.epub *.pdf);;All files (*)"


def starting_folder(window: Workspace) -> Path:
    """Where a file dialog begins: beside this document, or else the last one."""
    recent = Usage.load().recent
    path = window.document.origin.path or (Path(recent[0]) if recent else None)
    return path.parent if path else Path.home()


def choose_and_open(window: Workspace, name_encoding: bool = False) -> None:
    """Ask which files to open and, if wished, in which encoding."""
    names, _ = QFileDialog.getOpenFileNames(window, "Open", str(starting_folder(window)), _FILTERS)
    encoding = _ask_encoding(window, "Encoding:") if names and name_encoding else None
    if encoding or not name_encoding:
        for name in names:
            open_file(window, Path(name), encoding)


def open_file(
    window: Workspace,
    path: Path,
    encoding: str | None = None,
    may_be_new: bool = False,
    quietly: bool = False,
) -> None:
    """Show a file, or say why not: ``quietly`` in a notice. ``may_be_new`` lets it be missing."""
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
    except (OSError, ForetypeError) as error:
        if quietly:
            window.notify(f"“{path.name}” could not be opened again. {reason(error)}")
        elif not isinstance(error, UnknownEncodingError):
            show_error(window, f"“{path.name}” could not be opened.\n\n{reason(error)}")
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
    question = f"Reopen “{path.name}” and lose your unsaved changes?"
    if document.unsaved and not ask(window, question, ["Reopen"], destructive=True):
        return
    caret = document.page.editor.textCursor().position()
    try:
        try:
            _read(window, path, encoding, document)
        except UnknownEncodingError:
            _read(window, path, document.origin.format.encoding, document)
    except (OSError, ForetypeError) as error:
        show_error(window, f"“{path.name}” could not be reopened.\n\n{reason(error)}")
    else:
        line = document.text.findBlock(min(caret, document.text.characterCount() - 1)).position()
        document.page.editor.select(line, line)


def _read(
    window: Workspace, path: Path, encoding: str | None, into: OpenDocument | None = None
) -> None:
    data = read_bytes(path)
    with window.status.busy(f"Opening “{path.name}”…", len(data)) as report:
        usage, fingerprint = window.engine.user.history, digest(data)
        lines, format_ = decode(data, encoding or usage.encoding_of(fingerprint))
        report(0.3)
        (into or window.blank_document()).load(Origin(path, format_, fingerprint), lines)
    if encoding:
        usage.add_encoding(fingerprint, encoding)
    if format_.stray_bytes:
        window.say("Some bytes are not UTF-8. Each shows as a box, and is saved as it was.")


def _import(window: Workspace, path: Path) -> None:
    with window.status.busy(f"Opening “{path.name}”…") as report:
        from foretype_builder.corpus.formats import extract_text  # slow to import

        text = extract_text(read_bytes(path), path.suffix.lower())
        check_text(text)
        report(0.8)
        document = window.blank_document()
        document.untitled_name = f"{path.stem} (text)"
        document.load(Origin(), split(text, "\n")[0])
    window.say(f"This is the text of “{path.name}”. The original is never changed.")


def _ask_encoding(window: Workspace, prompt: str) -> str | None:
    codecs = {name: codec for codec, name in ENCODINGS.items()}
    name, chosen = QInputDialog.getItem(window, "Foretype", prompt, list(codecs), 0, False)
    return codecs[name] if chosen else None
