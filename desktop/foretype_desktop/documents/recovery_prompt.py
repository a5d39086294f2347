"""Offers the unsaved text that a crash left behind."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QLocale

from foretype.base.errors import ForetypeError
from foretype.base.files import remove_leftovers
from foretype.base.plurals import counted
from foretype_desktop.documents.recovery import Origin, RecoveryFile, abandoned
from foretype_desktop.memory import check_room, explain
from foretype_desktop.widgets.messages import ask, show_error
from foretype_desktop.widgets.notices import Notice
from foretype_desktop.workspace import Workspace

_NAMED = 3  # documents that the offer names


def offer_recovery(window: Workspace) -> Notice | None:
    """Show a notice, if there is any such text. Dismissing it keeps the text for later."""
    found = [(file, origin) for file in abandoned() if (origin := file.origin())]
    if not found:
        return None
    listed = _list_names([origin for _, origin in found])
    return window.notify(
        f"Unsaved text was recovered from {listed}.",
        {
            "Restore": partial(_restore, window, [file for file, _ in found]),
            "Discard…": partial(_discard, window, [file for file, _ in found], listed),
        },
    )


def _list_names(origins: list[Origin]) -> str:
    names = [f"“{origin.path.name}”" for origin in origins if origin.path][:_NAMED]
    if others := len(origins) - len(names):
        names.append(counted(others, "other document" if names else "untitled document"))
    return QLocale(QLocale.Language.English).createSeparatedList(names)


def _restore(window: Workspace, files: list[RecoveryFile]) -> None:
    for file in files:
        if _claim(file):
            try:
                with window.status.busy("Restoring…", file.path.stat().st_size):
                    _restore_one(window, file)
            except (OSError, ForetypeError, MemoryError) as error:
                file.release()
                show_error(window, f"A document could not be restored.\n\n{explain(error)}")


def _restore_one(window: Workspace, file: RecoveryFile) -> None:
    recovered = file.read()
    origin, path = recovered.origin, recovered.origin.path
    if not recovered.changes:
        raise ForetypeError(f"Its recovery file is damaged, and holds no text: {file.path}")
    check_room(recovered.changes[0].lines.text)
    # Where the same file is open and untouched, the recovered text takes its place.
    document = window.tabs.showing(path) if path and not recovered.damaged else None
    if document is None or document.unsaved:
        document = window.blank_document()
    window.tabs.setCurrentWidget(document.page)
    if recovered.damaged:  # untitled, so that a save does not put it over the whole file
        origin = Origin(None, origin.format)
        document.untitled_name = f"{path.stem if path else 'Untitled'} (recovered)"
        window.notify(
            f"The recovery file of “{document.untitled_name}” was damaged. "
            "Some text may be missing or out of place."
        )
    document.restore(file, origin, recovered.changes, _is_guess(window, origin))


def _is_guess(window: Workspace, origin: Origin) -> bool:
    """True if the file's encoding was guessed, and the user has not confirmed it."""
    if origin.digest is None or origin.format.is_unicode:
        return False
    return window.engine.user.history.encoding_of(origin.digest) != origin.format.encoding


def _discard(window: Workspace, files: list[RecoveryFile], listed: str) -> None:
    if ask(window, f"Delete the unsaved text of {listed} for good?", ["Discard"], destructive=True):
        for file in files:
            if _claim(file):
                file.remove()


def _claim(file: RecoveryFile) -> Origin | None:
    """Lock the file and return its origin. None if another running copy has dealt with it."""
    origin = file.origin() if file.claim() else None
    if origin is None:
        file.release()
    elif origin.path:
        with suppress(OSError):
            remove_leftovers(origin.path)  # of a save that the crash cut short
    return origin
