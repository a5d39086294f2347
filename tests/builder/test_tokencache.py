"""The builder's shortcuts give the tokens that the tokeniser gives."""

import random
from itertools import groupby

import pytest

from foretype.text.language import language_for
from foretype.text.tokens import START
from foretype_builder.build import build
from foretype_builder.corpus import sources
from foretype_builder.recipe import Recipe
from foretype_builder.stages import read, tokencache
from foretype_builder.stages.tokencache import TokenCache

WORDS = "cat London zq ZQ I a U Mr mr etc e.g www http am PM st th s é über мир interstellar"
NUMBERS = "1 5 15 19 20 007 1999 2024 1499 12345 ٣"
MARKS = """' ’ ` - ‐ -- — . . . , , ; : :// / \\ @ # $ € % _ * & ( ) [ ] " “ ” ! ? … +"""
ODDITIES = "\u00ad\u0301\u00a0\ufffd\x85\u2028\u2029\t\r\v\f\n    "
PIECES = [*f"{WORDS} {NUMBERS} {MARKS}".split(), *ODDITIES, "x" * 23]


def random_text(seed, runs):
    chooser = random.Random(seed)
    chosen = (chooser.choices(PIECES, k=chooser.randint(1, 7)) for _ in range(runs))
    return " ".join(map("".join, chosen)) + "\n"


def expected(language, text):
    forms = [START, *language.tokeniser.spellings(text)]
    return [form for key, same in groupby(forms) for form in ([key] if key == START else same)]


@pytest.mark.parametrize("code", ["en", "de", "und"])
@pytest.mark.parametrize("slot_bits", [4, 16])
def test_cached_tokens_are_the_tokenisers(monkeypatch, code, slot_bits):
    monkeypatch.setattr(tokencache, "SLOT_BITS", slot_bits)
    monkeypatch.setattr(tokencache, "BYTES_PER_PIECE", 3000)
    language = language_for(code)
    cache = TokenCache(language)
    for text in (random_text(1, 3000), "", "\n", "“”\n", random_text(2, 1000), random_text(1, 500)):
        found = [cache.forms[token] for token in cache.tokens(text)]
        assert found == expected(language, text)


def test_a_cache_that_keeps_filling_up_builds_the_same_model(monkeypatch, tmp_path):
    monkeypatch.setattr(sources, "BLOCK_CHARACTERS", 2000)
    monkeypatch.setattr(read, "BLOCK_CHARACTERS", 2000)
    monkeypatch.setattr(tokencache, "SLOT_BITS", 10)
    (tmp_path / "a.txt").write_text(random_text(3, 2000), "utf-8")
    recipe = Recipe([tmp_path / "a.txt"], language="und", layout="text", encoding="utf-8")
    build(recipe, tmp_path / "roomy.sqlite")
    monkeypatch.setattr(tokencache, "MAX_FORMS", 100)
    build(recipe, tmp_path / "full.sqlite")
    assert (tmp_path / "full.sqlite").read_bytes() == (tmp_path / "roomy.sqlite").read_bytes()
