import os
import stat

import pytest

from foretype.app.files import remove_leftovers, replacing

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
