"""The model file as people read it: with the real ``sqlite3``, by the documented queries."""

import csv
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from foretype.model import Model
from foretype_builder.build import build
from foretype_builder.recipe import Recipe

PAGE = (Path(__file__).parents[3] / "docs" / "model-file.md").read_text("utf-8")
TEXT = (
    "Thanks for the ride, Ann! See you in London. See you at 10:30, e.g. on the 3rd.\n"
    "Thanks for the help; I don't know why she was zorbling — or paying $5.\n"
    '"She was singing," he said. Thanks for the ride (again)... It was raining on us.\n'
)

pytestmark = pytest.mark.skipif(not shutil.which("sqlite3"), reason="needs the sqlite3 program")


def sqlite(*arguments):
    line = ["sqlite3", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", check=True).stdout


def table(model, query):
    return list(csv.reader(sqlite("-csv", model, query).splitlines()))


@pytest.fixture(scope="module")
def model(build_model):
    return build_model(TEXT, language="en")


@pytest.mark.parametrize("query", re.findall(r"```sql\n(.*?)```", PAGE, re.S))
def test_a_documented_query_has_an_answer(model, query):
    assert table(model, query)


def test_rows_have_their_order(model):
    query = "SELECT prefix, count, n FROM followers WHERE next_word = 'ride' ORDER BY n, prefix"
    found = table(model, query)
    assert [row for row in found if "<pattern>" not in row[0]] == [
        ["", "2", "1"],
        ["the", "2", "2"],
        ["for the", "2", "3"],
        ["thanks for the", "2", "4"],
        ["<s> thanks for the", "2", "5"],
    ]
    assert ["<pattern> for the", "2", "3"] in found


def test_the_schema_explains_every_column(model):
    schema = sqlite(model, ".schema")
    columns = re.findall(r"^\t\S+ (?:TEXT|INTEGER|BLOB).*", schema, re.M)
    assert len(columns) == 18
    assert all("/*" in column for column in columns)
    assert sqlite(model, "PRAGMA integrity_check") == "ok\n"


@pytest.mark.parametrize(
    "condition",
    [
        "b.prefix = '' AND b.next_word = a.next_word WHERE a.n = 2",
        "b.n = 1 AND b.next_word = a.next_word WHERE a.n = 2",
        "b.n = 2 AND b.next_word = a.next_word WHERE a.prefix = 'the'",
        "b.prefix = a.prefix || ' ' || a.next_word WHERE a.n = 2",
    ],
)
def test_no_join_scans_a_table_more_than_once(model, condition):
    query = f"EXPLAIN QUERY PLAN SELECT * FROM ngrams AS a JOIN ngrams AS b ON {condition}"
    assert not any("SCAN" in step for step in sqlite(model, query).splitlines()[2:])


@pytest.mark.parametrize("columns", ["prefix, next_word, count", "*"])
def test_an_export_builds_the_same_counts_again(model, tmp_path, columns):
    exported = sqlite("-header", "-csv", model, f"SELECT {columns} FROM ngrams")
    (tmp_path / "counts.csv").write_text(exported, "utf-8")
    build(Recipe([tmp_path / "counts.csv"]), tmp_path / "again.sqlite")
    query = "SELECT * FROM ngrams ORDER BY prefix, next_word"
    assert table(tmp_path / "again.sqlite", query) == table(model, query)


def test_counts_past_32_bits_are_exact(tmp_path):
    rows = {("", "the"): 13616383631, ("", "of"): 7326553569, ("of", "the"): 2**32 + 1}
    lines = [f"{prefix},{word},{count}\n" for (prefix, word), count in rows.items()]
    (tmp_path / "big.csv").write_text("".join(["prefix,next_word,count\n", *lines]))
    build(Recipe([tmp_path / "big.csv"], language="en"), tmp_path / "big.sqlite")
    found = table(tmp_path / "big.sqlite", "SELECT prefix, next_word, count FROM ngrams")
    assert {(prefix, word): int(count) for prefix, word, count in found} == rows
    with closing(Model(tmp_path / "big.sqlite")) as big:
        the = big.vocabulary.id("the")
        assert big.next_word(["of"]).evidence(the) == (2, 2**32 + 1, False)
        assert big.next_word([]).evidence(the) == (1, 13616383631, False)
        assert next(big.file.commonest(1)) == ("", "the", 13616383631)


def test_the_editor_reads_the_rows(model, tmp_path):
    path = shutil.copy(model, tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "UPDATE ngram_counts SET cost = 255, count = 7"
            " WHERE word_id = (SELECT id FROM words WHERE key = 'ride')"
        )
    with closing(Model(path)) as edited:
        after = edited.next_word(["thanks", "for", "the"])
        assert after.propose("", 1) == ["help"]
        assert after.evidence(edited.vocabulary.id("ride"))[1] == 7
