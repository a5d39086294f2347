"""Offers the unsaved text that a crash left behind."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale

from foretype.app.files import remove_leftovers
from foretype.errors import ForetypeError
from foretype_desktop.documents.recovery import Origin, RecoveryFile, abandoned
from foretype_desktop.widgets.messages import ask, reason, show_error
from foretype_desktop.widgets.notices import Notice
from foretype_desktop.widgets.status import counted

if TYPE_CHECKING:
    from foretype_desktop.window import Window

_NAMED = 3  # documents that the offer names


def offer_recovery(window: "Window") -> Notice | None:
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


def _restore(window: "Window", files: list[RecoveryFile]) -> None:
    for file in files:
        if origin := _claim(file):
            # Where the same file is open and untouched, the recovered text takes its place.
            document = window.tabs.showing(origin.path) if origin.path else None
            if document is None or document.unsaved:
                document = window.blank_document()
            window.tabs.setCurrentWidget(document.page)
            try:
                with window.status.busy("Restoring…", file.path.stat().st_size):
                    document.restore(file, origin)
            except (OSError, ForetypeError) as error:
                file.release()
                show_error(window, f"A document could not be restored.\n\n{reason(error)}")


def _discard(window: "Window", files: list[RecoveryFile], listed: str) -> None:
    if ask(window, f"Delete the unsaved text of {listed} for good?", ["Discard"], destructive=True):
        for file in files:
            if _claim(file):
                file.remove()


def _claim(file: RecoveryFile) -> Origin | None:
    """The file's origin, unless another running copy has dealt with it since the offer."""
    origin = file.origin() if file.claim() else None
    if origin is None:
        file.release()
    elif origin.path:
        with suppress(OSError):
            remove_leftovers(origin.path)  # of a save that the crash cut short
    return origin
