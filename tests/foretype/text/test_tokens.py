import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foretype.text.language import language_for
from foretype.text.tokens import key_of, typed_part, untyped_part

TOKENISER = language_for("en").tokeniser


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Don’t, can`t, won‘t", "don't , can't , won't"),
        ("a well-known 'quote' - here", "a well-known quote — here"),
        ("Stop. Go! Why? Well... so", "stop <s> go <s> why <s> well ... so"),
        ("Mr. J. Smith, e.g. here", "mr j smith , e.g. here"),
        ('"Yes," he said. "No."', 'yes ," he said <s> no <s>'),
        ("see https://a.org/b?c=1, or www.x.com.", "see <url> , or <url> <s>"),
        ("ann.lee@example.org @ann #tag", "<email> <handle> <hashtag>"),
        ("$4.50 12€ 10:30 5pm 2026-01-31", "<price> <price> <time> <time> <date>"),
        ("1999 3rd 1,200.5 40%", "<year> <nth> <num> <num>"),
        ("mp3 notes.txt snake_case", "<code> <code> <code>"),
        ("Straße Привет हिन्दी cafe\u0301", "straße привет हिन्दी café"),
        ("one\r\ntwo\u2028three", "one <s> <s> two <s> three"),
        ("a\0b\x1ac 🎉 hy\u00adphen", "a b c hyphen"),
        ("caf\ufffd " + "x" * 49, "<unk> <code>"),
    ],
)
def test_keys(text, keys):
    assert TOKENISER.keys(text) == keys.split()


@settings(derandomize=True, max_examples=300, database=None)
@given(
    st.lists(
        st.sampled_from([*"ab I.,!?:;\"”'’-()@#/1 \n…é", "word", "ab", "Mr", "www", "http://"])
    )
)
def test_cached_runs_give_the_tokens_of_a_whole_scan(pieces):
    text = "".join(pieces)
    tokens = list(TOKENISER.scan(text))
    assert TOKENISER.keys(text) == [token.key for token in tokens]
    assert all(text[token.start : token.end] == token.text for token in tokens)


@pytest.mark.parametrize(
    ("before", "typed"),
    [
        ("", ""),
        ("so ", ""),
        ("so mu", "mu"),
        ("a follow-u", "u"),
        ("didn’", "didn’"),
        ("'hi", "hi"),
    ],
)
def test_typed_part(before, typed):
    assert typed_part(before) == typed


def test_untyped_part_leaves_a_closing_quote():
    assert untyped_part("n't' here") == "n't"


def test_a_key_is_composed_lower_case_and_straight():
    assert key_of("L’E\u0301te\u0301") == "l'été"


def test_a_huge_run_of_colons_is_read_in_one_pass():
    assert TOKENISER.keys("ab:" * 100_000) == ["ab", ":"] * 100_000
