"""Saving and closing documents, with the questions and messages that go with it.

Each function returns whether it went through; if not, the text is still in the editor.
"""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from foretype_desktop.documents.document import OpenDocument
from foretype_desktop.documents.opening import IMPORTED, starting_folder
from foretype_desktop.documents.textfile import TextFormat
from foretype_desktop.widgets.messages import ask, reason, show_error

if TYPE_CHECKING:
    from foretype_desktop.window import Window


def save(window: "Window", document: OpenDocument) -> bool:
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


def save_as(window: "Window", document: OpenDocument) -> bool:
    """Ask where to write a document."""
    proposal = document.origin.path or starting_folder(window) / f"{document.name}.txt"
    path = choose_destination(window, "Save As", proposal, "Text (*.txt *.md);;All files (*)")
    if path is None:
        return False
    if path.suffix.lower() in IMPORTED:
        show_error(window, f"Foretype writes plain text, not {path.suffix}. Name it “….txt”.")
        return False
    if window.tabs.showing(path) not in (None, document):
        show_error(window, f"“{path.name}” is open in another tab. Close that one first.")
        return False
    return _write(window, document, path, document.origin.format)


def choose_destination(window: "Window", title: str, proposal: Path, filters: str) -> Path | None:
    """Ask for a file to write. A name without an ending gets the proposal's."""
    dialog = QFileDialog(window, title, str(proposal.parent), filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(proposal.suffix)
    dialog.selectFile(proposal.name)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def may_close(window: "Window", document: OpenDocument) -> bool:
    """Have unsaved text saved, or knowingly given up."""
    document.notice_deletion()
    if not document.unsaved:
        return True
    window.tabs.setCurrentWidget(document.page)
    choice = ask(window, f"Save “{document.name}” before closing it?", ["Save", "Discard"])
    return save(window, document) if choice == "Save" else choice == "Discard"


def _write(window: "Window", document: OpenDocument, path: Path, format_: TextFormat) -> bool:
    try:
        with window.status.busy(f"Saving “{path.name}”…", document.text.characterCount()):
            document.save(path, format_)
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
    window.history.add_file(path)
    window.say(f"Saved “{path.name}”.")
    window.text_kept.emit(document.page)
    return True
