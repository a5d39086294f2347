import os
import stat
import struct

import pytest

from foretype.base.files import remove_leftovers, replacing

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and links")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "folder" / "notes [1].txt"
    path.parent.mkdir()
    path.write_text("old")
    return path


def write(path, **options):
    with replacing(path, **options) as temporary:
        temporary.write_text("new")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_file_changes_only_when_the_block_ends(old):
    with replacing(old) as temporary:
        temporary.write_text("new")
        assert old.read_text() == "old"
    assert old.read_text() == "new"
    assert list(old.parent.iterdir()) == [old]


def test_an_interruption_leaves_the_old_file_and_no_litter(old):
    with pytest.raises(KeyboardInterrupt), replacing(old) as temporary:
        temporary.write_text("half")
        raise KeyboardInterrupt
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


@posix
def test_permissions_are_kept_unless_private(old):
    old.chmod(0o754)
    write(old)
    assert mode(old) == 0o754
    write(old, private=True)
    assert mode(old) == 0o600


@posix
def test_a_new_file_has_the_usual_permissions(old):
    write(old.with_name("new.txt"))
    assert mode(old.with_name("new.txt")) == mode(old)


@posix
def test_a_symlink_is_followed(old, tmp_path):
    link = tmp_path / "link.txt"
    link.symlink_to(old)
    write(link)
    assert link.is_symlink()
    assert old.read_text() == "new"


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write(old)
    assert old.read_text() == "old"


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace a file that is open")
def test_a_program_that_reads_the_file_for_a_moment_is_waited_for(old, monkeypatch):
    with old.open() as reader:
        monkeypatch.setattr("time.sleep", lambda _seconds: reader.close())
        write(old)
        assert (reader.closed, old.read_text()) == (True, "new")


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace a file that is open")
def test_a_file_that_stays_open_is_left_whole(old, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _seconds: None)
    with old.open(), pytest.raises(PermissionError):
        write(old)
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


@posix
def test_on_macos_the_drive_is_told_to_empty_its_cache_before_the_swap(old, monkeypatch):
    seen = []
    with monkeypatch.context() as patch:
        patch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
        patch.setattr("fcntl.fcntl", lambda _file, call: seen.append((call, old.read_text())))
        patch.setattr("sys.platform", "darwin")
        write(old)
    assert seen == [(51, "old"), (51, "new")]  # the file, and then its folder


def test_a_folder_is_refused(old):
    with pytest.raises(OSError, match="ordinary file"):
        write(old.parent)


@posix
def test_the_longest_name_can_be_written(tmp_path):
    path = tmp_path / ("🎉" * 63)
    write(path)
    assert path.read_text() == "new"


def test_only_our_own_leftovers_are_removed(old):
    other = old.with_name(f".{old.name}.mine.tmp")
    other.touch()
    with replacing(old) as temporary:
        pass
    temporary.write_text("as a killed process leaves it")
    remove_leftovers(old)
    assert set(old.parent.iterdir()) == {old, other}


ACL = "system.posix_acl_access"
# Linux's form of: owner rw, user 4321 rw, group none, mask rw, others none.
ENTRIES = [(1, 6, -1), (2, 6, 4321), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
ONE_MORE_USER = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in ENTRIES)


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except (AttributeError, OSError):
        pytest.skip("needs a file system with extended attributes")


def test_the_acl_and_other_attributes_are_kept(old):
    set_attribute(old, ACL, ONE_MORE_USER)
    set_attribute(old, "user.xdg.tags", b"letters")
    write(old)
    assert os.getxattr(old, ACL) == ONE_MORE_USER
    assert os.getxattr(old, "user.xdg.tags") == b"letters"


def test_a_file_gains_no_acl_from_its_folder(old):
    old.chmod(0o640)
    set_attribute(old.parent, "system.posix_acl_default", ONE_MORE_USER)
    write(old)
    assert ACL not in os.listxattr(old)
    assert mode(old) == 0o640
