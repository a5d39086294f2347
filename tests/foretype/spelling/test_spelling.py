import pytest

from foretype.spelling.alphabet import Alphabet
from foretype.spelling.edits import (
    DELETION,
    INSERTION,
    NEIGHBOUR_KEY,
    SUBSTITUTION,
    TRANSPOSITION,
    UNDOUBLING,
    EditCosts,
)
from foretype.text.language import language_for

ALPHABET = Alphabet.of(["abcdefghijklmnopqrstuvwxyz'"])


@pytest.mark.parametrize(
    ("typed", "cost"),
    [
        ("kirje", 0),
        ("krije", TRANSPOSITION),
        ("kitje", NEIGHBOUR_KEY),
        ("kimje", SUBSTITUTION),
        ("kije", DELETION),
        ("kirjez", INSERTION),
        ("ikrj", TRANSPOSITION + DELETION),
    ],
)
def test_a_slip_costs_the_sum_of_its_edits(typed, cost):
    whole, _ = EditCosts(ALPHABET, language_for("fi")).costs(typed, ["kirje", "muu"])
    assert whole[0] == cost


def test_a_beginning_is_not_charged_for_what_follows():
    whole, partial = EditCosts(ALPHABET, language_for("fi")).costs("kaupa", ["kauppaan"])
    assert partial[0] == UNDOUBLING < whole[0]


def test_fitted_edits_span_several_letters():
    whole, _ = EditCosts(ALPHABET, language_for("en")).costs("fone", ["phone", "stone"])
    assert whole[0] < 3 < 6 < whole[1]
