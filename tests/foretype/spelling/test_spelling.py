import random
from functools import cache

import pytest

from foretype.spelling.alphabet import Alphabet, marked
from foretype.spelling.edits import (
    COSTS_PER_NAT,
    DELETION,
    INSERTION,
    NEIGHBOUR_KEY,
    SUBSTITUTION,
    TRANSPOSITION,
    UNDOUBLING,
    EditCosts,
    _plain_edits,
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


def listed_edits(language):
    """The cheapest cost of each (meant, typed), rounded down as the table stores it."""
    letters = [chr(point) for point in ALPHABET.code_points.tolist()]
    edits = [*_plain_edits(letters, language), *language.fitted_edits()]
    edits += [(a, b, SUBSTITUTION) for a in letters for b in letters]
    edits += [(a, a, 0) for a in [*letters, "^", "$"]]
    edits += [(a, "", DELETION) for a in letters] + [("", a, INSERTION) for a in letters]
    costs = {}
    for meant, typed, nats in edits:
        cost = int(nats * COSTS_PER_NAT) / COSTS_PER_NAT
        costs[meant, typed] = min(cost, costs.get((meant, typed), cost))
    return costs


def brute_force(costs, meant, typed):
    """Try every way of cutting the two strings into the same number of pieces."""

    @cache
    def cheapest(meant, typed):
        if not meant and not typed:
            return 0.0
        totals = [
            costs[meant[:m], typed[:t]] + cheapest(meant[m:], typed[t:])
            for m in range(len(meant) + 1)
            for t in range(len(typed) + 1)
            if (meant[:m], typed[:t]) in costs
        ]
        return min(totals, default=float("inf"))

    return cheapest(meant, typed)


@pytest.mark.parametrize("code", ["en", "fi"])
def test_the_edit_distance_agrees_with_brute_force(code):
    language, dice = language_for(code), random.Random(1)
    costs, table = listed_edits(language), EditCosts(ALPHABET, language)
    pieces = ["ph", "f", "e", "ie", "ei", "l", "ll", "ly", "t", "ck", "k", "s", "c", "'", "ou", "r"]
    for _ in range(40):
        typed, *words = ("".join(dice.choices(pieces, k=dice.randint(1, 4))) for _ in range(5))
        words.append(typed[1:] + dice.choice(pieces))
        whole, begun = table.costs(typed, words)
        for word, found, found_begun in zip(words, whole, begun, strict=True):
            meant = marked(word)
            assert found == brute_force(costs, meant, marked(typed))
            starts = [meant[:length] for length in range(1, len(meant) + 1)]
            assert found_begun == min(brute_force(costs, start, f"^{typed}") for start in starts)
