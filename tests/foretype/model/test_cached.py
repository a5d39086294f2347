"""The files that are made in the cache: the unpacked shipped model, and converted older ones."""

import lzma
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from foretype import ModelError, Predictor
from foretype.model import (
    Model,
    cache,
    convert,
    erase_copies,
    is_shipped,
    is_unpacked,
    needs_conversion,
    remove_stale_copies,
    shipped,
    shipped_model,
)

FORMATS = Path(__file__).parents[2] / "formats"


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.execute(query))


def overwrite(path, start, end, byte):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(byte * (end - start))


@pytest.fixture(scope="module")
def small_model(build_model):
    return build_model("Thank you very much.\nThank you very much for the tea.\n", language="und")


@pytest.fixture
def packed(small_model, tmp_path, monkeypatch):
    """A small model in the shipped one's place."""
    (tmp_path / "packed.xz").write_bytes(lzma.compress(small_model.read_bytes(), preset=0))
    monkeypatch.setattr(shipped, "packed_model", lambda _code: tmp_path / "packed.xz")


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FORMATS / "model-1.sqlite", tmp_path / "old.sqlite"))


def copies(home):
    return sorted(path.suffix for path in home.glob("converted/*") if path.suffix != ".lock")


def test_the_shipped_model_is_unpacked_once_and_replaces_an_older_one(packed, home):
    older = home / "english-0123456789ab.sqlite"
    older.touch()
    assert not is_unpacked()
    path = shipped_model()
    assert is_unpacked()
    assert is_shipped(path)
    assert not older.exists()
    stamp = cache.stamp_of(path)
    assert cache.stamp_of(shipped_model()) == stamp


DAMAGE = {
    "truncated": lambda path: os.truncate(path, 20_000),
    "emptied": lambda path: path.write_bytes(b""),
    "zeroed": lambda path: overwrite(path, 0, path.stat().st_size, b"\0"),
    "garbage in the middle": lambda path: overwrite(path, 9000, path.stat().st_size - 99, b"\xa5"),
    "not ours": lambda path: path.write_text("a letter"),
}


@pytest.mark.parametrize("is_seen", [True, False], ids=["written to", "decayed"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_shipped_model_is_unpacked_again(packed, small_model, damage, is_seen):
    path = shipped_model()
    DAMAGE[damage](path)
    if not is_seen:  # as a failing disk would do it, leaving the file's times alone
        path.with_suffix(".stamp").write_text(cache.stamp_of(path))
    assert is_unpacked() != is_seen
    with Predictor() as predictor:
        assert predictor.suggest("Thank you very ")[0].text == "much"
    assert path.read_bytes() == small_model.read_bytes()


def test_damage_to_the_open_shipped_model_is_mended(packed):
    with closing(Model(shipped_model())) as model:
        overwrite(model.path, 24, model.path.stat().st_size, b"\xa5")
        assert model.next_word(["you", "very"]).propose("", 1) == ["much"]


def test_format_1_is_converted_once_with_the_same_counts(old, home):
    assert needs_conversion(old)
    shares = []
    copy = convert(old, shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert not needs_conversion(old)
    query = "SELECT prefix, next_word, count, cost FROM followers WHERE prefix > ''"
    assert rows(copy, query) == rows(old, query)
    query = "SELECT next_word, count FROM ngrams WHERE prefix = ''"
    assert rows(copy, query) == rows(old, query)
    assert rows(copy, "SELECT DISTINCT n FROM ngrams WHERE prefix = 'thank you'") == [(3,)]

    with Predictor(old) as predictor:
        assert predictor.suggest("Thank you very ")[0].text == "much"
        assert predictor.suggest("She lives in lon")[0].text == "London"
        assert predictor.suggest("Put it on the calnedar")[0].text == "calendar"
    assert convert(Path(shutil.copy(old, old.with_name("twin.sqlite"))), pytest.fail) == copy
    assert old.read_bytes() == (FORMATS / "model-1.sqlite").read_bytes()
    if os.name == "posix":
        assert {path.stat().st_mode & 0o777 for path in (copy, copy.parent)} == {0o600, 0o700}

    old.unlink()
    remove_stale_copies()
    assert copies(home) == [".json", ".sqlite", ".stamp"]  # the twin's
    old.with_name("twin.sqlite").unlink()
    Model(FORMATS / "model-2.sqlite").close()
    assert not copies(home)


def test_format_1_serves_as_a_topic_and_its_copy_is_mended_and_erased(old, small_model, home):
    DAMAGE["zeroed"](convert(old))
    with Predictor(small_model, topics=[old]) as predictor:
        assert predictor.suggest("She lives in lon")[0].text == "London"
    erase_copies()
    assert not (home / "converted").exists()


def test_a_cancelled_conversion_leaves_no_copy(old, home):
    def cancel(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        convert(old, cancel)
    assert needs_conversion(old)
    assert copies(home) == [".json"]


def test_a_damaged_model_of_format_1_is_named(old):
    overwrite(old, 9000, old.stat().st_size, b"\xa5")
    with pytest.raises(ModelError, match=r"old\.sqlite is damaged"):
        Model(old)


def test_format_2_opens_as_it_is(home):
    assert not needs_conversion(FORMATS / "model-2.sqlite")
    with Predictor(FORMATS / "model-2.sqlite") as predictor:
        assert predictor.suggest("Thank you very ")[0].text == "much"
    assert not copies(home)


@pytest.mark.parametrize("is_seen", [True, False], ids=["written to", "decayed"])
def test_damage_to_the_cached_unigrams_changes_no_count(packed, small_model, home, is_seen):
    Model(shipped_model()).close()
    (path,) = home.glob("*-unigrams.bin")
    overwrite(path, 20, 30, b"\xa5")
    if not is_seen:
        path.with_suffix(".stamp").write_text(cache.stamp_of(path))
    with closing(Model(shipped_model())) as cached, closing(Model(small_model)) as original:
        assert cached.vocabulary.counts.tolist() == original.vocabulary.counts.tolist()
