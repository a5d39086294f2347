"""What stands beside the programs, and the archive of it all."""

import platform
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

import foretype_resources

HERE = Path(__file__).parent
ICON = foretype_resources.FOLDER / "icon.svg"
MAX_MEGABYTES = 550


def furnish(folder: Path) -> None:
    """Add the note, the icon, the desktop entry, the input method and some licences."""
    shutil.copy(HERE / "START-HERE.txt", folder)
    shutil.copy(ICON, folder / "foretype.svg")
    if sys.platform == "linux":
        shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
        (folder / "foretype-ibus").symlink_to("foretype-model")  # a program would take 17 MB
    shutil.copytree(HERE / "licences", folder / "licences")
    shutil.copy(HERE.parent / "LICENSE", folder / "licences" / "Foretype.txt")
    shutil.copy(
        foretype_resources.FOLDER / "NOTICE.md", folder / "licences" / "Model-and-word-lists.md"
    )


def windows_icon(work: Path) -> str:
    """The path of the icon in Windows' format, which this draws."""
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(256, 256))
    path = str(work / "foretype.ico")
    if not reader.read().save(path):
        raise SystemExit(f"Error: cannot draw {ICON}: {reader.errorString()}")
    return path


def check_size(folder: Path, english: bool) -> None:
    """Print the folder's size. With the shipped model, fail the build if it is over the limit."""
    megabytes = sum(path.lstat().st_size for path in folder.rglob("*")) / 1e6
    print(f"Built {folder}: {megabytes:.0f} MB")
    if english and megabytes > MAX_MEGABYTES:
        raise SystemExit(f"Error: the folder must stay within {MAX_MEGABYTES} MB.")


def archive(folder: Path) -> str:
    """Pack the folder, as a tar file where links and permissions matter. Returns its path."""
    system = "macos" if sys.platform == "darwin" else platform.system().lower()
    name = f"{folder.name}-{version('foretype')}-{system}-{platform.machine().lower()}"
    kind = "zip" if sys.platform == "win32" else "gztar"
    return shutil.make_archive(str(folder.with_name(name)), kind, folder.parent, folder.name)
