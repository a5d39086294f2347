import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from foretype import ModelError, Predictor
from foretype.model import Model, is_shipped, is_unpacked, shipped_model
from foretype.model.shipped import PACKED

FORMAT_1 = Path(__file__).parents[2] / "formats" / "model-1.sqlite"


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def overwrite_middle(path):
    data = path.read_bytes()
    path.write_bytes(data[:100] + b"\xa5" * (len(data) - 100))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (Path.unlink, "is missing"),
        (lambda path: path.write_text("a letter"), "not a Foretype model"),
        (lambda path: path.write_bytes(b""), "not a Foretype model"),
        (lambda path: execute(path, "PRAGMA application_id = 7"), "not a Foretype model"),
        (lambda path: execute(path, "PRAGMA user_version = 3"), "newer Foretype"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "is damaged"),
        (overwrite_middle, "is damaged"),
        (lambda path: execute(path, "DELETE FROM arrays WHERE name = 'keys'"), "is damaged"),
        (lambda path: execute(path, "DELETE FROM info"), "is damaged"),
    ],
)
def test_a_bad_model_gets_a_message_that_says_which(tiny_model, tmp_path, spoil, message):
    path = Path(shutil.copy(tiny_model, tmp_path))
    spoil(path)
    with pytest.raises(ModelError, match=message):
        Predictor(path)


def test_a_model_opens_from_any_path_and_is_not_written(tiny_model, tmp_path):
    path = Path(shutil.copy(tiny_model, tmp_path / "é #1 100% & more.sqlite"))
    with Predictor(str(path)) as predictor:
        predictor.learn("Thanks for the ride.")
        assert predictor.suggest("Thank you very ")[0].text == "much"
    assert path.read_bytes() == tiny_model.read_bytes()
    assert list(tmp_path.iterdir()) == [path]


def test_one_probability_is_that_of_the_whole_distribution(tiny_model):
    with closing(Model(tiny_model)) as model:
        distribution = model.next_word(["thanks", "for", "the"])
        for key in ("help", "cat", "zebra"):
            word = model.vocabulary.id(key)
            assert distribution.probability(word) == pytest.approx(distribution.dense[word])


def test_the_shipped_model_is_unpacked_once_and_replaces_an_older_one(home):
    older = home / "english-0123456789ab.sqlite"
    older.touch()
    assert not is_unpacked()
    path = shipped_model()
    assert is_unpacked()
    assert is_shipped(path)
    assert not older.exists()
    assert path.stat().st_size <= 155e6
    assert PACKED.stat().st_size <= 40e6


def test_format_1_opens():
    with Predictor(FORMAT_1) as predictor:
        assert predictor.suggest("Thank you very ")[0].text == "much"
        assert predictor.suggest("She lives in lon")[0].text == "London"
        assert predictor.suggest("Put it on the calnedar")[0].text == "calendar"
