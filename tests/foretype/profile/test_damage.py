"""Only real damage sets a profile aside, and what is sound in it is kept."""

import io
import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from foretype.base.errors import ForetypeError
from foretype.profile import Entry, Status
from foretype.profile.counts import Counts
from foretype.profile.transaction import Transaction

RULE = Entry(Status.RULE, "addr", 0, "3 Quillon Lane")
ADDED = Entry(Status.ADDED, "Tolby")
LEARNED = {"the", "otter", "swam"}


@pytest.fixture
def stored(profile, path):
    """The path of a profile with counts, a word and a rule, which has lost its spare."""
    profile.learn("The otter swam.")
    profile.put([RULE, ADDED])
    profile.close()
    path.with_suffix(".sqlite.spare").unlink()
    return path


def run_sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def set_aside(path):
    return list(path.parent.glob("*.damaged-*"))


def archive_of(**arrays):
    np.savez(stream := io.BytesIO(), **arrays)
    return stream.getvalue()


@pytest.mark.parametrize("error", [ValueError, TypeError, KeyError, sqlite3.ProgrammingError])
def test_a_change_that_fails_harms_neither_the_file_nor_later_changes(
    stored, open_profile, uses, monkeypatch, caplog, error
):
    def fail(*_):
        raise error("Zorblax")

    monkeypatch.setattr(Transaction, "put", fail)
    profile = open_profile()
    profile.learn("A heron flew.")
    profile.put([Entry(Status.ADDED, "Zorblax")])
    profile.learn("A crow sat.")
    with pytest.raises(ForetypeError, match="could not be stored"):
        profile.flush()
    profile.flush()
    assert set_aside(stored) == []
    assert "Zorblax" not in caplog.text + "".join(profile.take_notices())
    assert set(uses(open_profile())) > {*LEARNED, "addr", "heron", "crow"}


def test_a_fault_in_reading_leaves_the_file_alone(stored, open_profile, monkeypatch):
    before = stored.read_bytes()
    monkeypatch.setattr(Counts, "faded", lambda _: int("x"))
    profile = open_profile()
    assert not profile.refresh()
    assert len(profile.take_notices()) == 1
    assert stored.read_bytes() == before
    monkeypatch.undo()
    assert profile.refresh()
    assert RULE in profile.entries()


@pytest.mark.parametrize(
    "blob",
    [
        b"",
        b"no archive",
        "text",
        archive_of(other=np.zeros(1)),
        replace(Counts.of_words({"otter": 1}), followers=np.array([9])).to_bytes(),
        Counts.of_words({"otter": 1}).to_bytes().replace(b"otter", b"ottex"),
    ],
    ids=["empty", "garbage", "text", "members", "ids", "checksum"],
)
def test_an_unreadable_blob_costs_only_itself(stored, open_profile, uses, blob):
    run_sql(stored, "INSERT INTO ngrams SELECT 'de', settled, day, counts FROM ngrams")
    run_sql(stored, "INSERT INTO ngrams VALUES ('en', 1, 1, ?)", blob)
    assert set(uses(open_profile())) == {*LEARNED, "addr", "tolby"}
    assert run_sql(stored, "SELECT count(*) FROM ngrams WHERE language = 'de'") == [(1,)]
    assert open_profile().take_notices() == []
    assert len(set_aside(stored)) == 1


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ("UPDATE entries SET status = 'rulf' WHERE is_rule", {*LEARNED, "tolby"}),
        ("DELETE FROM state", {*LEARNED, "addr", "tolby"}),
        ("DROP TABLE sources", {*LEARNED, "addr", "tolby"}),
        ("ALTER TABLE ngrams RENAME day TO dax", {"addr", "tolby"}),
    ],
)
def test_a_bad_row_or_table_costs_only_itself(stored, open_profile, uses, change, kept):
    run_sql(stored, change)
    assert set(uses(open_profile())) == kept


def test_damage_that_is_met_while_writing_loses_no_change(stored, open_profile, uses):
    profile = open_profile()
    run_sql(stored, "UPDATE ngrams SET counts = x'00'")
    profile.learn("A heron flew.")
    profile.flush()
    assert set(uses(open_profile())) == {"a", "heron", "flew", "addr", "tolby"}


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"Not a database" + data[14:],
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + bytes(len(data) - 4096),
    ],
    ids=["header", "truncated", "zeroed"],
)
def test_a_corrupt_file_is_set_aside_once(stored, open_profile, uses, damage):
    stored.write_bytes(damaged := damage(stored.read_bytes()))
    profile = open_profile()
    [notice] = profile.take_notices()
    profile.learn("A heron flew.")
    profile.close()
    assert set(uses(open_profile())) >= {"a", "heron", "flew"}
    [aside] = set_aside(stored)
    assert aside.read_bytes() == damaged
    assert aside.name in notice


def test_a_bad_page_costs_only_the_words_on_it(profile, open_profile, path):
    letters = "abcdefghijkl"
    words = [a + b + c + "x" for a in letters for b in letters for c in letters]
    profile.put(Entry(Status.ADDED, word) for word in words)
    profile.close()
    path.with_suffix(".sqlite.spare").unlink()
    data = bytearray(path.read_bytes())
    page = data.index(b"ffbx") // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    path.write_bytes(data)
    assert len(words) - 250 < len(open_profile().entries()) < len(words)


def test_learning_goes_on_after_any_bad_byte(stored, open_profile, uses):
    sound, chance = stored.read_bytes(), random.Random(0)
    used = [at for at, byte in enumerate(sound) if byte and at >= 100]  # past the header
    for at in chance.sample(used, 40):
        stored.write_bytes(sound[:at] + bytes([sound[at] ^ 1 << at % 8]) + sound[at + 1 :])
        profile = open_profile()
        profile.learn("A heron flew.")
        profile.flush()
        assert "heron" in uses(open_profile()), at
