"""Neither a flipped bit nor a wrong clock costs more than a small part of a large profile."""

import random
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from foretype.profile import Entry, Status, counts, transaction

WORDS = ["otter", "heron", "river", "mill", "stone", "bridge", "meadow", "willow"]
SAVES, WORDS_IN_A_SAVE = 12, 100


@pytest.fixture
def large(profile, path, monkeypatch):
    """The path of a profile in which most of the counts have settled."""
    monkeypatch.setattr(transaction, "_RECENT_ROWS", 60)
    chance = random.Random(0)
    for _ in range(SAVES):
        words = chance.choices(WORDS, k=WORDS_IN_A_SAVE)
        profile.learn(" ".join(f"the {word}" for word in words))
        profile.flush()
    profile.close()
    return path


@pytest.fixture
def share_kept(open_profile, uses):
    def share_kept():
        learned = uses(open_profile())
        return sum(learned.get(word, 0) for word in WORDS) / (SAVES * WORDS_IN_A_SAVE)

    return share_kept


@pytest.fixture
def set_clock(monkeypatch):
    def set_clock(days_ahead):
        day = date.today() + timedelta(days_ahead)
        monkeypatch.setattr(counts, "date", SimpleNamespace(today=lambda: day))

    return set_clock


def flip(path, at, bit):
    data = bytearray(path.read_bytes())
    data[at] ^= 1 << bit
    path.write_bytes(data)


def test_any_flipped_bit_costs_little(large, share_kept):
    files = {path: path.read_bytes() for path in large.parent.iterdir()}
    chance = random.Random(0)
    used = [at for at, byte in enumerate(files[large]) if byte]
    in_header = [(0, 0), (16, 0), (18, 1), (47, 3), (63, 0), (63, 2), (68, 1)]
    for at, bit in [*in_header, *((at, at % 8) for at in chance.sample(used, 20))]:
        for path, data in files.items():
            path.write_bytes(data)
        flip(large, at, bit)
        assert 0.9 < share_kept() < 1.1, (at, bit)


def test_a_flipped_bit_in_the_spare_costs_nothing(large, open_profile, share_kept):
    flip(large.with_suffix(".sqlite.spare"), 0, 0)
    profile = open_profile()
    profile.learn("A crow sat.")
    profile.flush()
    flip(large, 0, 0)
    assert share_kept() == pytest.approx(1)


def test_a_repair_brings_back_no_deleted_word(large, open_profile, uses, on_disk):
    flip(large, 0, 0)  # so that a damaged copy is set aside too
    profile = open_profile()
    profile.delete([Entry(Status.LEARNED, "otter")])
    profile.flush()
    assert b"otter" not in on_disk()
    flip(large, 0, 0)
    assert set(uses(open_profile())) == {"the", *WORDS} - {"otter"}


def test_deleting_the_file_by_hand_deletes_its_spare(large, open_profile, on_disk):
    large.unlink()
    assert open_profile().entries() == []
    assert b"otter" not in on_disk()


@pytest.mark.parametrize("days_ahead", [-20_000, -900, 900, 40_000])
def test_a_save_under_a_wrong_clock_costs_little(
    large, open_profile, share_kept, set_clock, days_ahead
):
    running = open_profile()
    for days in (days_ahead, 0):
        set_clock(days)
        running.learn("A crow sat.")
        running.flush()
        assert sum(entry.uses for entry in running.entries()) > 0.9 * 2 * SAVES * WORDS_IN_A_SAVE
    assert 0.9 < share_kept() <= 1


def test_a_year_of_use_halves_the_settled_counts(large, open_profile, share_kept, set_clock):
    profile = open_profile()
    for days in range(20, 361, 20):
        set_clock(days)
        profile.learn("A crow sat.")
        profile.flush()
    assert share_kept() == pytest.approx(0.5, abs=0.02)
