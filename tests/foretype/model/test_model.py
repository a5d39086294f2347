import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from foretype import ModelError, Predictor
from foretype.model import Model, ngrams
from foretype.model.connection import read_only_uri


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


def test_a_changed_byte_in_an_index_is_noticed(tiny_model, tmp_path):
    path = tmp_path / "model.sqlite"
    path.write_bytes(tiny_model.read_bytes().replace(b"\nzebra\n", b"\nzebrb\n"))
    with pytest.raises(ModelError, match="is damaged"):
        Model(path)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\a b.sqlite"), "file:////server/share/a%20b.sqlite"),
        (PureWindowsPath(r"C:\a.sqlite"), "file:///C:/a.sqlite"),
        (PurePosixPath("/a?.sqlite"), "file:///a%3F.sqlite"),
    ],
)
def test_no_uri_has_a_host(path, uri):
    assert read_only_uri(path) == f"{uri}?mode=ro"


def test_the_cache_of_contexts_is_bounded_and_changes_no_answer(tiny_model, monkeypatch):
    words = Path(__file__).parents[2].joinpath("corpus.txt").read_text("utf-8").split()
    histories = [words[start : start + 4] for start in range(60)] + [["a", "\ud800"]]
    with closing(Model(tiny_model)) as model:
        expected = [model.next_word(history).dense.max() for history in histories]
    monkeypatch.setattr(ngrams, "MAX_FOLLOWERS", 200)
    with closing(Model(tiny_model)) as model:
        assert [model.next_word(history).dense.max() for history in histories] == expected
        assert len(model._contexts._entries) <= 200 / ngrams.ENTRY_WEIGHT
