"""The dialog that asks for files or a folder. It leaves no note of them in Qt's own settings."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

Mode = QFileDialog.FileMode  # ``AnyFile`` asks for a file to write


def ask_for_paths(
    parent: QWidget,
    title: str,
    mode: QFileDialog.FileMode,
    filters: str = "",
    *,
    folder: Path | None = None,
    name: str = "",
    private: bool = False,
) -> list[Path]:
    """What the user chose, which is nothing if they cancel. It asks before replacing a file.

    A system's dialog adds the chosen file to its recent files, so a ``private`` one is Qt's own.
    """
    dialog = QFileDialog(parent, title, str(Path.home()))
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog, private)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly, mode is Mode.Directory)
    dialog.setFileMode(mode)
    history = dialog.history()  # read now, since it includes the folder that is shown
    if folder:
        dialog.setDirectory(str(folder))
    if filters:
        dialog.setNameFilter(filters)
    if mode is Mode.AnyFile:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(name)
    chosen = dialog.selectedFiles() if dialog.exec() else []
    # Qt would store the folders that were visited, where Erase Everything cannot reach them.
    dialog.setDirectory(str(Path.home()))
    dialog.setHistory(history)
    dialog.deleteLater()
    return [Path(each) for each in chosen]
