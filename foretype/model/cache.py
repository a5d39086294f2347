"""Files in the cache folder that are made again when they are missing or damaged.

Reading a whole model would slow every start. Instead, a *stamp* beside the file records its size
and times as it was made, and anything that writes to the file changes those.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from foretype.base.files import file_lock, remove_leftovers, replacing


def ensure(path: Path, fill: Callable[[Path], object]) -> None:
    """Unless ``path`` is intact, have ``fill`` write it anew, readable by its owner alone."""
    if is_intact(path):
        return
    with locked(path.parent):
        if is_intact(path):  # another process made it meanwhile
            return
        remove(path)
        with replacing(path, private=True) as temporary:
            fill(temporary)
        _stamp_path(path).write_text(stamp_of(path), "ascii")


def is_intact(path: Path) -> bool:
    """Whether ``path`` is as ``ensure`` left it."""
    try:
        return _stamp_path(path).read_bytes() == stamp_of(path).encode()
    except OSError:
        return False


def mark_damaged(path: Path) -> None:
    """Have the next ``ensure`` make ``path`` again."""
    _stamp_path(path).unlink(missing_ok=True)


def remove(path: Path) -> None:
    """Delete ``path`` and its stamp, and what a process that was killed had written of it."""
    mark_damaged(path)
    remove_leftovers(path)
    path.unlink(missing_ok=True)


def stamp_of(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def locked(folder: Path) -> AbstractContextManager[object]:
    """Keeps other processes and threads from making or removing cached files in ``folder``."""
    return file_lock(folder / "models.lock")


def _stamp_path(path: Path) -> Path:
    return path.with_suffix(".stamp")
