"""The shipped model, and the script that cleans its texts."""

import sqlite3
from contextlib import closing

import pytest

from foretype.model import schema
from foretype.model.connection import format_of
from foretype.model.shipped import packed_model
from scripts import build_shipped_model as script


def test_it_is_of_todays_format_and_within_its_size(english_model):
    assert format_of(english_model) == schema.FORMAT_VERSION
    assert english_model.stat().st_size <= 150e6
    assert packed_model().stat().st_size <= 40e6


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dear ", "Mr"),
        ("Kind ", "regards"),
        ("Please find ", "attached"),
        ("Yours ", "sincerely"),
        ("I look forward to ", "hearing"),
    ],
)
def test_it_knows_letters(english, text, expected):
    assert english.suggest(text)[0].text == expected


def test_it_holds_no_runs_and_no_sources_pet_words(english_model):
    with closing(sqlite3.connect(english_model)) as connection:

        def count(prefix, word):
            query = "SELECT total(count) FROM ngrams WHERE prefix = ? AND next_word = ?"
            return connection.execute(query, (prefix, word)).fetchone()[0]

        assert not any(count(f"{word} {word}", word) for word in ("a", "ha", "ink", "very"))
        assert count("", "firewood") < count("", "furniture")
        assert count("", "tom") + count("", "mary") < count("", "john")


def test_only_sentences_with_a_pet_term_are_thinned():
    plain = [b"We walked to the town with John today. It was fine, said Tom."]
    plain += [b"We walked to the town with John today. It was fine."] * 999
    narrow = [b"It was fine today. We walked to the firewood.", b"We walked with Tom."] * 100
    pets = script.pet_terms({"plain": b"\n".join(plain), "narrow": b"\n".join(narrow)})["narrow"]
    left = b"\n".join(script.thinned(narrow, {w: pets[w] for w in pets if isinstance(w, bytes)}))
    assert left.count(b"It was fine today.") == 100
    assert left.count(b"firewood") < 20
    assert left.count(b"Tom") < 5
