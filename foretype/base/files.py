"""Writing a file so that a crash or a full disk leaves the old one whole."""

import errno
import glob
import os
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from filelock import BaseFileLock

if sys.platform != "win32":
    import fcntl

OWNER_ONLY = 0o600
_RETRIES = (0.05, 0.1, 0.2, 0.4, 0.8) if sys.platform == "win32" else ()  # seconds


@contextmanager
def replacing(path: Path, private: bool = False, keep_links: bool = False) -> Iterator[Path]:
    """Yield an empty file to fill. When the block ends well, it becomes ``path`` in one step.

    A symlink is followed, and an existing file's permissions and attributes are kept, unless
    ``private`` asks for one that only its owner can read. Close the file before the block ends.
    Failures are ``OSError``; a read-only ``path`` is one, although its folder would allow the swap.

    With ``keep_links``, a file that has several names (hard links) is written over instead, so that
    they all show the new contents. A crash during that leaves the filled file beside it.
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
        if keep_links and exists and target.stat().st_nlink > 1:
            _write_over(target, temporary.read_bytes())
        else:
            if exists and not private:
                _copy_access(target, temporary)
            _swap(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)
    with suppress(OSError):  # Windows and some network file systems cannot sync a folder
        _sync(target.parent, os.O_RDONLY)


def file_lock(path: Path, **options: Any) -> "BaseFileLock":
    """A ``filelock.FileLock`` with these options. It raises ``TimeoutError`` if it stays taken."""
    from filelock import FileLock  # so that the window need not wait for it

    return FileLock(path, **options)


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
        if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _write_over(target: Path, data: bytes) -> None:
    """Change a file's contents in place. If that fails, put the old ones back."""
    old = target.read_bytes()
    try:
        _write_in_place(target, data)
    except OSError:
        _write_in_place(target, old)
        raise


def _write_in_place(target: Path, data: bytes) -> None:
    with target.open("r+b") as file:  # not emptied first, so that it keeps its room on the disk
        file.write(data)
        file.truncate()
    _sync(target, os.O_RDWR)


def _swap(temporary: Path, target: Path) -> None:
    """Rename the file. Windows refuses while a virus scanner reads the target, so try again."""
    for pause in _RETRIES:
        with suppress(PermissionError):
            temporary.replace(target)
            return
        time.sleep(pause)
    temporary.replace(target)


def _copy_access(source: Path, destination: Path) -> None:
    """Carry over the group, the owner, the attributes and the mode, as far as this user may.

    No one gains access: the group's bits are dropped where they would now mean someone else.
    """
    status = source.stat()
    mode = stat.S_IMODE(status.st_mode)
    if os.name == "posix":
        with suppress(OSError):
            shutil.chown(destination, group=status.st_gid)
            shutil.chown(destination, user=status.st_uid)
        if not _copy_attributes(source, destination) or destination.stat().st_gid != status.st_gid:
            mode &= ~stat.S_IRWXG
    with suppress(PermissionError):  # FAT and some network file systems have no modes
        destination.chmod(mode)


def _copy_attributes(source: Path, destination: Path) -> bool:
    """Copy the extended attributes, which hold the ACL on Linux. False if the ACL was lost."""
    if sys.platform != "linux":
        return True
    acl = "system.posix_acl_access"
    names: list[str] = []
    with suppress(OSError):
        names = os.listxattr(source)
        os.removexattr(destination, acl)  # inherited from the folder
    lost = set(names)
    for name in names:
        with suppress(OSError):
            os.setxattr(destination, name, os.getxattr(source, name))
            lost.remove(name)
    return acl not in lost
