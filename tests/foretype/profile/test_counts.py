import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from foretype.profile import counts
from foretype.profile.counts import HALF_LIFE_DAYS, Counts
from foretype.profile.user_counts import UserCounts

WORDS = ["the", "and", "we", "go", "home", "is", "it", "good"]


def sentences(seed, count=60):
    chance = random.Random(seed)
    return [chance.choices(WORDS, k=chance.randint(1, 7)) for _ in range(count)]


@pytest.fixture
def counted(profile):
    def counted(lines):
        batch = profile.batch()
        batch.read("\n".join(map(" ".join, lines)))
        return batch.counts()

    return counted


def naive_followers(lines, context):
    found = Counter()
    for line in lines:
        keys = ["<s>", *line]
        for at in range(len(context), len(keys)):
            found[keys[at]] += keys[at - len(context) : at] == context
    return +found


@pytest.mark.parametrize("seed", range(3))
def test_every_order_matches_a_naive_count_however_the_text_was_split(counted, seed):
    lines = sentences(seed)
    settled = counted(lines[:5]).plus(counted(lines[5:20]), counted(lines[20:40]))
    memory = UserCounts(Counts.from_bytes(settled.to_bytes(), settled.day), counted(lines[40:]))
    for line in lines:
        context = ["<s>", *line[:-1]][-3:]
        for length in range(1, len(context) + 1):
            ids, numbers = memory.followers(context[-length:])
            found = {memory.keys[at]: count for at, count in zip(ids, numbers, strict=True)}
            assert found == naive_followers(lines, context[-length:])


def test_removing_a_word_keeps_the_counts_of_the_others(counted):
    lines = sentences(0)
    table = counted(lines).without({"home"})
    expected = Counter(word for line in lines for word in line if word != "home")
    assert +Counter(dict(zip(table.keys, table.uses, strict=True))) == expected
    assert b"home" not in table.to_bytes()


def test_counts_halve_in_a_year_of_use_and_never_grow(counted):
    table = counted([["go", "home"]])
    assert replace(table, day=table.day + 100).faded().counts.tolist() == [1, 1]
    for _ in range(HALF_LIFE_DAYS // 5):
        table = replace(table, day=table.day - 5).faded()
    assert table.counts.tolist() == pytest.approx([0.5, 0.5], abs=1e-4)


def test_past_the_bound_the_oldest_and_rarest_go_first(counted, monkeypatch):
    monkeypatch.setattr(counts, "MAX_ROWS", 3)
    old = counted([["we", "go"], *[["good"]] * 5])
    table = replace(old, day=old.day - 30).plus(counted([["it", "is"]]))
    assert table.keys == ["", "<s>", "good", "is", "it"]


def test_the_vocabulary_is_bounded(monkeypatch):
    monkeypatch.setattr(counts, "MAX_KEYS", 3)
    table = Counts.of_words({"rare": 1, "often": 5}).plus(Counts.of_words({"most": 9}))
    assert table.keys == ["", "most", "often"]
    assert np.array_equal(table.uses, [0, 9, 5])
