"""Asks which file to open or write. In private mode, the system keeps no note of the answer."""

from pathlib import Path

from foretype.app.usage import Usage
from foretype_desktop.widgets.path_dialog import Mode, ask_for_paths
from foretype_desktop.workspace import Workspace


def starting_folder(window: Workspace) -> Path:
    """Where a file dialog begins: beside this document, or else the last one."""
    if path := window.document.origin.path:
        return path.parent
    recent = Usage.load().recent
    return Path(recent[0]).parent if recent else Path.home()


def ask_for_files(window: Workspace, filters: str) -> list[Path]:
    """The files to open. There are none if the user cancels."""
    folder, private = starting_folder(window), window.settings.private
    return ask_for_paths(
        window, "Open", Mode.ExistingFiles, filters, folder=folder, private=private
    )


def ask_for_name(window: Workspace, title: str, proposal: Path, filters: str) -> Path | None:
    """The file to write, exactly as it was typed. The dialog asks before replacing one."""
    folder, name, private = proposal.parent, proposal.name, window.settings.private
    paths = ask_for_paths(
        window, title, Mode.AnyFile, filters, folder=folder, name=name, private=private
    )
    return paths[0] if paths else None
