"""Asks which file to open or write. In private mode, the system keeps no note of the answer."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from foretype.app.usage import Usage
from foretype_desktop.workspace import Workspace


def starting_folder(window: Workspace) -> Path:
    """Where a file dialog begins: beside this document, or else the last one."""
    if path := window.document.origin.path:
        return path.parent
    recent = Usage.load().recent
    return Path(recent[0]).parent if recent else Path.home()


def ask_for_files(window: Workspace, filters: str) -> list[Path]:
    """The files to open. There are none if the user cancels."""
    dialog = _dialog(window, "Open", starting_folder(window), filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _run(dialog)


def ask_for_name(window: Workspace, title: str, proposal: Path, filters: str) -> Path | None:
    """The file to write, exactly as it was typed. The dialog asks before replacing one."""
    dialog = _dialog(window, title, proposal.parent, filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(proposal.name)
    paths = _run(dialog)
    return paths[0] if paths else None


def _dialog(window: Workspace, title: str, folder: Path, filters: str) -> QFileDialog:
    """A system's dialog adds the chosen file to its recent files, so private mode uses Qt's own."""
    dialog = QFileDialog(window, title)
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog, window.settings.private)
    dialog.setDirectory(str(folder))
    dialog.setNameFilter(filters)
    return dialog


def _run(dialog: QFileDialog) -> list[Path]:
    history = dialog.history()
    names = dialog.selectedFiles() if dialog.exec() else []
    # Qt stores the folders that were visited, for all programs that use it.
    if dialog.testOption(QFileDialog.Option.DontUseNativeDialog):
        dialog.setDirectory(str(Path.home()))
        dialog.setHistory(history)
    dialog.deleteLater()
    return [Path(name) for name in names]
