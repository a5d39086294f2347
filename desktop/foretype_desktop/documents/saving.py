"""Saving and closing documents, with the questions and messages that go with it.

Each function returns whether it went through; if not, the text is still in the editor.
"""

from dataclasses import replace
from pathlib import Path

import regex
from PySide6.QtWidgets import QFileDialog

from foretype.base.errors import ForetypeError, reason
from foretype_desktop.documents.document import OpenDocument
from foretype_desktop.documents.opening import starting_folder
from foretype_desktop.documents.text_file import TextFormat, digest, encoding_of
from foretype_desktop.widgets.messages import ask, show_error
from foretype_desktop.workspace import Workspace

_NAMED = 12  # documents that a question lists
# Other programs would take plain text under one of these names for a damaged file.
_NOT_PLAIN = (
    *(".doc", ".docx", ".dot", ".dotx", ".epub", ".odp", ".ods", ".odt", ".pages", ".pdf"),
    *(".ppt", ".pptx", ".rtf", ".wpd", ".wps", ".xls", ".xlsx", ".xps"),
)


def save(window: Workspace, document: OpenDocument) -> bool:
    """Write a document to its file, but not unasked over what another program put there."""
    path = document.origin.path
    if path is None:
        return save_as(window, document)
    if document.changed_on_disk():
        choice = ask(
            window,
            f"“{path.name}” has been changed by another program.",
            ["Save As…", "Overwrite"],
            "Overwriting it loses those changes.",
        )
        if choice != "Overwrite":
            return choice is not None and save_as(window, document)
    return _write(window, document, path, document.origin.format)


def save_as(window: Workspace, document: OpenDocument) -> bool:
    """Ask where to write a document."""
    proposal = document.origin.path or starting_folder(window) / f"{_stem(document)}.txt"
    path = choose_destination(window, "Save As", proposal, "Text (*.txt *.md);;All files (*)")
    if path is None:
        return False
    if window.tabs.showing(path) not in (None, document):
        show_error(window, f"“{path.name}” is open in another tab. Close that one first.")
        return False
    return _write(window, document, path, document.origin.format)


def _stem(document: OpenDocument) -> str:
    """A name that needs no typing, and that every file system takes."""
    return " ".join(regex.findall(r"\w[\w'’-]*", document.label)) or document.name


def choose_destination(window: Workspace, title: str, proposal: Path, filters: str) -> Path | None:
    """Ask for a file to write. A name without an ending gets the proposal's."""
    dialog = QFileDialog(window, title, str(proposal.parent), filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(proposal.suffix)
    dialog.selectFile(proposal.name)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def close_document(window: Workspace, document: OpenDocument) -> None:
    """Close a document, once its text is saved or given up."""
    if may_close(window, [document]):
        window.remove_document(document)


def may_close(window: Workspace, documents: list[OpenDocument]) -> bool:
    """Have unsaved text saved, or knowingly given up. One question covers all the documents."""
    for document in documents:
        document.notice_deletion()
    unsaved = [document for document in documents if document.unsaved]
    if not unsaved:
        return True
    window.tabs.setCurrentWidget(unsaved[0].page)
    if len(unsaved) == 1:
        choice = ask(window, f"Save “{unsaved[0].label}” before closing it?", ["Save", "Discard"])
    else:
        names = "\n".join(f"•  {document.label}" for document in unsaved[:_NAMED])
        question = f"Save {len(unsaved)} documents before closing them?"
        more = "\n…" * (len(unsaved) > _NAMED)
        choice = ask(window, question, ["Save All", "Discard All"], names + more)
    if choice not in ("Save", "Save All"):
        return choice is not None
    for document in unsaved:
        window.tabs.setCurrentWidget(document.page)
        if not save(window, document):
            return False
    return True


def _write(window: Workspace, document: OpenDocument, path: Path, format_: TextFormat) -> bool:
    suffix = path.suffix.lower()
    was_read_as_text = path == document.origin.path and document.origin.digest
    if suffix in _NOT_PLAIN and not was_read_as_text:
        other = " File > Export as PDF writes a PDF." if suffix == ".pdf" else ""
        advice = f"Name it “{path.stem}.txt”.{other}"
        show_error(window, f"Foretype writes plain text, not {suffix}. {advice}")
        return False
    try:
        with window.status.busy(f"Saving “{path.name}”…", document.text.characterCount()):
            data = document.save(path, format_)
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        question = f"{format_.encoding_name} has no “{character}”. Save “{path.name}” as UTF-8?"
        return bool(ask(window, question, ["Save as UTF-8"])) and _write(
            window, document, path, replace(format_, encoding="utf_8")
        )
    except OSError as error:
        cause = reason(error) if path.parent.exists() else "Its folder is no longer there."
        text = f"“{path.name}” could not be saved. {cause}"
        detail = "Your text is still here, and nothing on disk has changed."
        return bool(ask(window, text, ["Save As…"], detail)) and save_as(window, document)
    except ForetypeError as error:
        advice = "Your text is still here. Break it up or shorten it, and then save."
        text = f"“{path.name}” was not saved, as it could not be opened again. {error}"
        show_error(window, f"{text}\n\n{advice}")
        return False
    if encoding_of(data) != format_.encoding:  # it would not open as it was written
        window.engine.user.history.add_encoding(digest(data), format_.encoding)
    window.engine.user.history.add_file(path)
    window.say(f"Saved “{path.name}”.")
    window.text_kept.emit(document.page)
    return True
