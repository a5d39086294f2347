"""What stands beside the programs, and the archive of it all."""

import platform
import shutil
import sys
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

import foretype_resources
from foretype import __version__

HERE = Path(__file__).parent
ICON = foretype_resources.FOLDER / "icon.svg"
ICON_FORMATS = {"win32": ("ico", 256), "darwin": ("icns", 1024)}
COMMANDS = "foretype-browser", "foretype-model"
MAX_MEGABYTES = 560


def furnish(folder: Path, icon: str | None) -> None:
    """Add the note, the icon, the desktop entry, the input method and some licences."""
    shutil.copy(HERE / "START-HERE.txt", folder)
    shutil.copy(ICON, folder / "foretype.svg")
    if sys.platform == "linux":
        shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
        for name in (*COMMANDS, "foretype-ibus"):
            (folder / name).symlink_to("foretype")  # a program would take 17 MB
    elif sys.platform == "win32" and icon:
        shutil.copy(icon, folder)
    shutil.copytree(HERE / "licences", folder / "licences")
    shutil.copy(HERE.parent / "LICENSE", folder / "licences" / "Foretype.txt")
    shutil.copy(
        foretype_resources.FOLDER / "NOTICE.md", folder / "licences" / "Model-and-word-lists.md"
    )


def draw_icon(work: Path) -> str | None:
    """The path of the icon in the format that this system's programs carry, if they carry one."""
    if sys.platform not in ICON_FORMATS:
        return None
    suffix, pixels = ICON_FORMATS[sys.platform]
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(pixels, pixels))
    path = str(work / f"foretype.{suffix}")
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
    """Pack the folder as a tar file, which keeps links and permissions. Returns its path."""
    system = "macos" if sys.platform == "darwin" else platform.system().lower()
    name = f"{folder.name}-{__version__}-{system}-{platform.machine().lower()}"
    return shutil.make_archive(str(folder.with_name(name)), "gztar", folder.parent, folder.name)
