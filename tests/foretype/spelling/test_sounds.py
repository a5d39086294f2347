import pytest

from foretype.spelling.sounds import SoundIndex, read_out, skeleton
from foretype.text.language import language_for

INDEX = SoundIndex(language_for("en"))


@pytest.mark.parametrize(
    ("one", "other"), [("phone", "fone"), ("knife", "nife"), ("quick", "kwik"), ("sister", "sista")]
)
def test_spellings_of_one_sound_have_one_skeleton(one, other):
    assert skeleton(read_out(one)) == skeleton(read_out(other))


@pytest.mark.parametrize(
    ("typed", "word"), [("nolij", "knowledge"), ("dorter", "daughter"), ("oshun", "ocean")]
)
def test_a_whole_word(typed, word):
    assert word in INDEX.near(typed)[0]


@pytest.mark.parametrize(
    ("typed", "word"), [("sykol", "psychology"), ("numon", "pneumonia"), ("byoot", "beautiful")]
)
def test_a_beginning(typed, word):
    assert word in INDEX.near(typed)[1]


def test_a_language_without_pronunciations_finds_nothing():
    assert SoundIndex(language_for("de")).near("nolij") == ({}, {})
