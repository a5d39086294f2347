"""The profile's file: sharing it, damaging it, and deleting from it."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from foretype import Predictor
from foretype.base.errors import ForetypeError
from foretype.profile import Entry, Status, transaction
from foretype.profile import database as store

RULE = Entry(Status.RULE, "addr", 0, "3 Quillon Lane\nTolby")


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_everything_outlives_a_restart(profile, open_profile):
    profile.learn("We met Zorblax. We like Zorblax.")
    profile.put([RULE, Entry(Status.ADDED, "Tolby"), Entry(Status.FORGOTTEN, "addr")])
    profile.close()
    assert set(open_profile().entries()) == set(profile.entries())
    assert len(profile.entries()) == 7


@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_format_opens_whole_and_can_be_added_to(path, open_profile, version):
    path.parent.mkdir()
    shutil.copyfile(Path(__file__).parents[2] / "formats" / f"profile-{version}.sqlite", path)
    stored = [run_sql(path, f"SELECT * FROM {table}") for table in ("ngrams", "entries")]
    profile = open_profile()
    assert [run_sql(path, f"SELECT * FROM {table}") for table in ("ngrams", "entries")] == stored
    assert profile.spelling("zorblax") == "Zorblax"
    assert profile.shortcuts.rule_at_end("addr").text == RULE.replacement
    assert profile.is_added("tolby")
    assert profile.is_forgotten("moist")
    batch = profile.batch()
    batch.read("A heron flew.", "/letters/heron.txt")
    assert profile.learn_once(batch) == 3
    profile.flush()
    assert profile.take_notices() == []


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_only_the_owner_can_read_it(profile, open_profile, path):
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)
    open_profile()
    assert path.stat().st_mode & 0o777 == 0o600


def test_languages_are_kept_apart(profile, path, build_model):
    profile.learn("We met the otter.")
    profile.flush()
    with Predictor(model=build_model("Der Hund schläft.", language="de"), profile=path) as german:
        assert german.profile.entries() == []


def test_two_copies_add_up(open_profile, uses):
    first, second = open_profile(), open_profile()
    for _ in range(10):
        first.learn("The otter swam.")
        second.learn("The otter slept.")
    first.flush()
    second.flush()
    assert first.refresh()
    assert not first.refresh()
    assert uses(first) == {"the": 20, "otter": 20, "swam": 10, "slept": 10}


@pytest.fixture
def lock(path, monkeypatch):
    """Another program's hold on the file, which the profile soon gives up waiting for."""
    monkeypatch.setattr(store, "_LOCK_WAIT_MS", 10)

    def lock():
        connection = sqlite3.connect(path, isolation_level=None)
        connection.execute("BEGIN EXCLUSIVE")
        return closing(connection)

    return lock


def test_changes_wait_out_a_lock(profile, open_profile, lock, uses):
    with lock():
        profile.learn("The otter swam.")
        with pytest.raises(ForetypeError, match="locked"):
            profile.flush()
        assert len(profile.take_notices()) == 1
    profile.close()
    assert uses(open_profile())["otter"] == 1


def test_an_erase_drops_the_queued_writes_of_another_copy(open_profile, lock, uses, on_disk):
    first, second = open_profile(), open_profile()
    with lock(), pytest.raises(ForetypeError):
        second.learn("The otter swam.")
        second.flush()
    first.erase()
    first.flush()
    second.learn("A heron flew.")
    second.flush()
    assert b"otter" not in on_disk()
    assert second.refresh()
    assert set(uses(second)) == {"a", "heron", "flew"}


@pytest.mark.parametrize("recent_rows", [5, 20_000])
def test_a_deleted_word_leaves_no_bytes(profile, on_disk, uses, monkeypatch, recent_rows):
    monkeypatch.setattr(transaction, "_RECENT_ROWS", recent_rows)
    filler = [
        Entry(Status.ADDED, f"{a}{b}{c}x")
        for a in "abcdefgh"
        for b in "ijklmnop"
        for c in "qrstuvw"
    ]
    profile.put([RULE, Entry(Status.ADDED, "Kelpwick")])
    for start in range(4):
        profile.learn("We met Zorblax at Kelpwick by the old mill.")
        profile.put(filler[start::4])
        profile.flush()
    secrets = [b"zorblax", b"kelpwick", b"quillon"]
    assert all(secret in on_disk() for secret in secrets)
    profile.delete([RULE, Entry(Status.LEARNED, "Zorblax"), Entry(Status.ADDED, "Kelpwick")])
    profile.flush()
    assert not any(secret in on_disk() for secret in secrets)
    assert uses(profile)["mill"] == 4


def test_an_edited_rule_leaves_no_bytes(profile, on_disk):
    profile.put([RULE])
    profile.flush()
    profile.put([RULE._replace(replacement="elsewhere")])
    profile.flush()
    assert b"quillon" not in on_disk()


def test_an_erase_leaves_no_bytes_and_no_damaged_copies(path, open_profile, on_disk):
    path.parent.mkdir()
    path.write_text("Zorblax was here, in what is no database. " * 50)
    profile = open_profile()
    profile.learn("We met Zorblax.")
    profile.put([RULE])
    profile.erase()
    profile.learn("A heron flew.")
    profile.flush()
    assert [word in on_disk() for word in (b"zorblax", b"quillon", b"heron")] == [
        False,
        False,
        True,
    ]
    assert {file.suffix for file in path.parent.iterdir()} == {".sqlite", ".spare"}


@pytest.mark.parametrize(
    ("change", "told"),
    [("PRAGMA user_version = 4", "newer"), ("PRAGMA application_id = 0", "not a Foretype profile")],
)
def test_a_newer_or_foreign_file_is_left_untouched(profile, open_profile, path, uses, change, told):
    profile.close()
    run_sql(path, change)
    before = path.read_bytes()
    profile = open_profile()
    profile.erase()
    profile.learn("The otter swam.")
    profile.close()
    assert uses(profile)["otter"] == 1
    assert path.read_bytes() == before
    [notice] = profile.take_notices()
    assert told in notice


WRITER = """
import sys
from foretype import Predictor
predictor = Predictor(model=sys.argv[1], profile=sys.argv[2])
while True:
    predictor.learn("the end")
    predictor.profile.flush()
    print(flush=True)
"""


def test_a_killed_writer_loses_no_stored_change_and_halves_none(
    path, tiny_model, open_profile, uses
):
    command = [sys.executable, "-c", WRITER, tiny_model, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
        stored = sum(bool(writer.stdout.readline()) for _ in range(10))
        writer.kill()
    profile = open_profile()
    assert profile.take_notices() == []
    assert uses(profile)["the"] == uses(profile)["end"] >= stored == 10
    assert run_sql(path, "PRAGMA integrity_check") == [("ok",)]
