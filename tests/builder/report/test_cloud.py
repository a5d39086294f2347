import random
from itertools import combinations

import pytest

from foretype_builder.report.cloud import lay_out


def extent(word):
    return 0.6 * len(word), 1.2


@pytest.mark.parametrize("seed", range(5))
def test_words_stay_inside_and_never_overlap(seed):
    chance = random.Random(seed)
    words = [("x" * chance.randint(1, 14), 1 / rank) for rank in range(1, 41)]
    width, height = chance.randint(150, 700), chance.randint(100, 400)
    placed = lay_out(words, extent, (width, height), (10, 48))
    assert placed[0].index == 0
    for word in placed:
        assert 0 <= word.x <= width - word.width + 1e-6
        assert 0 <= word.y <= height - word.height + 1e-6
    for a, b in combinations(placed, 2):
        beside = a.x + a.width <= b.x or b.x + b.width <= a.x
        assert beside or a.y + a.height <= b.y or b.y + b.height <= a.y


def test_a_word_four_times_as_heavy_is_twice_as_tall():
    placed = lay_out([("big", 4), ("small", 1)], extent, (600, 400), (10, 60))
    assert [word.size for word in placed] == [60, 30]


def test_a_long_word_shrinks_to_fit_and_one_that_cannot_is_left_out():
    (placed,) = lay_out([("x" * 10, 1), ("x" * 100, 1)], extent, (200, 200), (10, 60))
    assert placed.index == 0
    assert 10 < placed.size < 60
