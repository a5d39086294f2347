"""Writing a file so that a crash or a full disk leaves the old one whole."""

import errno
import glob
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

OWNER_ONLY = 0o600


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[Path]:
    """Yield an empty file to fill. When the block ends well, it becomes ``path`` in one step.

    A symlink is followed, and an existing file's permissions are kept, unless ``private`` asks
    for a file that only its owner can read. Close the yielded file before the block ends.
    Failures are ``OSError``; a read-only ``path`` is one, although its folder would allow the swap.
    """
    target = Path(os.path.realpath(path))
    exists = target.exists()
    if exists and not target.is_file():
        raise OSError(errno.EINVAL, "Not an ordinary file", str(path))
    if exists and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    temporary = target.with_name(f"{_temporary_stem(target)}.{secrets.token_hex(4)}.tmp")
    temporary.touch(OWNER_ONLY if private or exists else 0o666, exist_ok=False)
    try:
        yield temporary
        _sync(temporary, os.O_RDWR)
        if exists and not private:
            _copy_access(target, temporary)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
    with suppress(OSError):  # Windows and some network file systems cannot sync a folder
        _sync(target.parent, os.O_RDONLY)


def remove_leftovers(path: Path) -> None:
    """Delete the part-written files of processes that were killed while replacing ``path``."""
    target = Path(os.path.realpath(path))
    pattern = f"{glob.escape(_temporary_stem(target))}.{'[0-9a-f]' * 8}.tmp"
    for leftover in target.parent.glob(pattern):
        leftover.unlink(missing_ok=True)


def _temporary_stem(target: Path) -> str:
    return f".{target.name[:48]}"  # cut, to stay within the file system's limit of 255 bytes


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _copy_access(source: Path, destination: Path) -> None:
    """Carry over the group and the owner, as far as this user may, and then the mode."""
    if os.name == "posix":
        status = source.stat()
        with suppress(PermissionError):
            shutil.chown(destination, group=status.st_gid)
            shutil.chown(destination, user=status.st_uid)
    with suppress(PermissionError):  # FAT and some network file systems have no modes
        shutil.copymode(source, destination)
