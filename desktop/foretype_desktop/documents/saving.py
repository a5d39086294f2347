"""Saving and closing documents, with the questions and messages that go with it.

Each function returns whether it went through; if not, the text is still in the editor.
"""

import os
from dataclasses import replace
from pathlib import Path

import regex

from foretype.base.errors import ForetypeError
from foretype.text.decoding import is_guess
from foretype_desktop.documents.document import UNTITLED, OnDisk, OpenDocument
from foretype_desktop.documents.file_dialog import ask_for_name, starting_folder
from foretype_desktop.documents.opening import (
    choose_encoding,
    confirm_encoding,
    remember_encoding,
)
from foretype_desktop.documents.text_file import TextFormat, encoding_of
from foretype_desktop.export import FORMATS, export
from foretype_desktop.failure import reported
from foretype_desktop.memory import explain
from foretype_desktop.page.keys import key_label
from foretype_desktop.widgets.messages import ask, show_error
from foretype_desktop.workspace import Workspace

_NAMED = 12  # documents that a question lists
# Other programs would take plain text under one of these names for a damaged file.
_NOT_PLAIN = (
    *(".doc", ".docx", ".dot", ".dotx", ".epub", ".odp", ".ods", ".odt", ".pages", ".pdf"),
    *(".ppt", ".pptx", ".rtf", ".wpd", ".wps", ".xls", ".xlsx", ".xps"),
)
_ENDING = regex.compile(r"\.\w+$")  # "Dr. Smith" has none
_LOSSES = {
    OnDisk.CHANGED: "Another program has changed the file, so this may be the only copy.",
    OnDisk.GONE: "The file was moved or deleted, so this may be the only copy.",
    OnDisk.UNREACHABLE: "The file cannot be reached, so this may be the only copy.",
}


def save(window: Workspace, document: OpenDocument) -> bool:
    """Write a document to its file. Ask first if another program has changed that file."""
    path = document.origin.path
    if path is None:
        return save_as(window, document)
    if document.on_disk() is OnDisk.CHANGED:
        choice = ask(
            window,
            f"“{path.name}” has been changed by another program.",
            ["Save As…", "Overwrite"],
            "Overwriting it loses those changes.",
        )
        if choice is None:
            return False
        if choice == "Save As…":
            return save_as(window, document)
    return _write(window, document, path, document.origin.format)


def save_as(window: Workspace, document: OpenDocument) -> bool:
    """Ask where to write a document. A Word or PDF name exports it, which is not a save."""
    proposal = document.origin.path or starting_folder(window) / f"{_stem(document)}.txt"
    path = choose_destination(window, "Save As", proposal, "Text (*.txt *.md);;All files (*)")
    if path is None:
        return False
    if path.suffix.lower() in FORMATS and path != document.origin.path:
        export(window, document, path)
        return False
    if window.tabs.showing(path) not in (None, document):
        show_error(window, f"“{path.name}” is open in another tab. Close that one first.")
        return False
    return _write(window, document, path, document.origin.format)


def export_as(window: Workspace, ending: str) -> None:
    """Ask where to write a copy of the front document, in the format that has this ending."""
    document, kind = window.document, FORMATS[ending]
    stem = document.origin.path.stem if document.origin.path else _stem(document)
    proposal = starting_folder(window) / f"{stem}{ending}"
    path = choose_destination(window, f"Export as {kind}", proposal, f"{kind} (*{ending})")
    if path is None:
        return
    if path.suffix.lower() not in FORMATS:  # such as "Essay v1.2"; and no text file is replaced
        path = path.with_name(path.name + ending)
        if not _may_replace(window, path):
            return
    export(window, document, path)


def _stem(document: OpenDocument) -> str:
    """A name that needs no typing, and that every file system takes.

    Lists of recent files keep a name, so it is never made from text typed in private mode.
    """
    label = document.name if document.journal.has_private_text else document.label
    return " ".join(regex.findall(r"\w[\w'’-]*", label)) or UNTITLED


def choose_destination(window: Workspace, title: str, proposal: Path, filters: str) -> Path | None:
    """Ask for a file to write. A new name without an ending gets the proposal's ending.

    A system's dialog checks only the name that it returns, so a changed name is checked here.
    """
    ending = proposal.suffix
    while answer := ask_for_name(window, title, proposal, filters):
        proposal = answer if os.path.lexists(answer) else _as_meant(answer, ending)
        if proposal == answer or _may_replace(window, proposal):
            return proposal
    return None


def _as_meant(path: Path, ending: str) -> Path:
    """A new file's name, with ``ending`` if it has none, and without one that Windows added."""
    typed = path.with_suffix("")  # Windows' dialog adds ".txt" to an ending that it does not know
    if path.suffix == ".txt" and typed.suffix.lower() in FORMATS:
        return typed
    return path if _ENDING.search(path.name) else path.with_name(path.name + ending)


def _may_replace(window: Workspace, path: Path) -> bool:
    question = f"“{path.name}” already exists. Replace it?"
    return not os.path.lexists(path) or bool(ask(window, question, ["Replace"], destructive=True))


def close_document(window: Workspace, document: OpenDocument) -> None:
    """Close a document, once its text is saved or given up."""
    if may_close(window, [document]):
        window.remove_document(document)


def may_close(window: Workspace, documents: list[OpenDocument]) -> bool:
    """Ask the user to save or discard unsaved text. One question covers all the documents.

    An unexpected error is reported, and counts as a refusal.
    """
    with reported():
        return _settle_unsaved(window, documents)
    return False


def _settle_unsaved(window: Workspace, documents: list[OpenDocument]) -> bool:
    for document in documents:
        document.notice_loss()
        if document.was_emptied_by_reload and not _may_close_emptied(window, document):
            return False
    unsaved = [document for document in documents if document.unsaved]
    if not unsaved:
        return True
    window.tabs.setCurrentWidget(unsaved[0].page)
    choice = _ask_to_save(window, unsaved)
    if choice not in ("Save", "Save All"):
        return choice is not None
    for document in unsaved:
        window.tabs.setCurrentWidget(document.page)
        if not save(window, document):
            return False
    return True


def _ask_to_save(window: Workspace, unsaved: list[OpenDocument]) -> str | None:
    if len(unsaved) == 1:
        question = f"Save “{unsaved[0].label}” before closing it?"
        detail = _LOSSES.get(unsaved[0].on_disk(), "")
        return ask(window, question, ["Save", "Discard"], detail)
    names = [f"•  {document.label}" for document in unsaved[:_NAMED]]
    if len(unsaved) > _NAMED:
        names.append("…")
    question = f"Save {len(unsaved)} documents before closing them?"
    return ask(window, question, ["Save All", "Discard All"], "\n".join(names))


def _may_close_emptied(window: Workspace, document: OpenDocument) -> bool:
    window.tabs.setCurrentWidget(document.page)
    question = f"“{document.name}” was emptied by another program. Discard its earlier text?"
    detail = f"To get that text back, choose Cancel and press {key_label('Ctrl+Z')}."
    return bool(ask(window, question, ["Discard"], detail, destructive=True))


def _write(window: Workspace, document: OpenDocument, path: Path, format_: TextFormat) -> bool:
    suffix = path.suffix.lower()
    was_read_as_text = path == document.origin.path and document.origin.digest
    if suffix in _NOT_PLAIN and not was_read_as_text:
        advice = f"Name it “{path.stem}.txt”. To hand it in, choose File > Export as Word."
        show_error(window, f"Foretype saves plain text, not {suffix}. {advice}")
        return False
    try:
        with window.status.busy(f"Saving “{path.name}”…", document.text.characterCount()):
            data = document.save(path, format_)
    except UnicodeEncodeError as error:
        if not _may_use_utf_8(window, document, error.object[error.start]):
            return False
        return _write(window, document, path, replace(format_, encoding="utf_8"))
    except (OSError, MemoryError) as error:
        is_gone = isinstance(error, FileNotFoundError)
        cause = "Its folder is no longer there." if is_gone else explain(error)
        text = f"“{path.name}” could not be saved. {cause}"
        detail = "Your text is still here, and nothing on disk has changed."
        if not ask(window, text, ["Save As…"], detail):
            return False
        return save_as(window, document)
    except ForetypeError as error:
        advice = "Your text is still here. Break it up or shorten it, and then save."
        text = f"“{path.name}” was not saved, as it could not be opened again. {error}"
        show_error(window, f"{text}\n\n{advice}")
        return False
    if is_guess(data) or encoding_of(data) != format_.encoding:
        remember_encoding(window, document)
    window.engine.user.history.add_file(path)
    window.say(f"Saved “{path.name}”.")
    window.text_kept.emit(document.page)
    return True


def _may_use_utf_8(window: Workspace, document: OpenDocument, character: str) -> bool:
    """Offer UTF-8 for a character that the document's encoding lacks.

    Changing the encoding would make a wrong guess permanent, so a guess must be confirmed first.
    """
    lack = f"{document.origin.format.encoding_name} has no “{character}”."
    if document.guessed_line is not None:
        question = f"{lack} That encoding was a guess. Does this look right?"
        choices = ["It Looks Right", "Other Encodings…"]
        choice = ask(window, question, choices, document.guessed_line, destructive=True)
        if choice == "Other Encodings…":
            choose_encoding(window, document)
        elif choice:
            confirm_encoding(window, document)
        if document.guessed_line is not None or not document.unsaved:
            return False
    return bool(ask(window, f"{lack} Save “{document.name}” as UTF-8?", ["Save as UTF-8"]))
