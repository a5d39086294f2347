"""The packed keys and the sparse ways of scoring give what the plain ways would."""

import random
from bisect import bisect_left
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foretype.model import Model
from foretype.model.followers import ID_SHIFT, Followers, shares_in
from foretype.model.keys import Keys

CORPUS = Path(__file__).parents[2].joinpath("corpus.txt").read_text("utf-8")
KEY = st.text("ab'é—я𝒳", min_size=1, max_size=4)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sets(KEY, min_size=1, max_size=200), st.lists(st.text("ab\nя\ud800", max_size=4)))
def test_packed_keys_behave_as_a_sorted_list(members, others):
    listed = sorted(members)
    keys = Keys("\n".join(listed).encode())
    assert list(keys) == [keys[i] for i in range(len(keys))] == listed
    assert keys.take(np.arange(len(listed))[::-1]) == listed[::-1]
    assert keys.take(np.arange(0)) == []
    for key in [*listed, *others, "\n".join(listed[:2])]:
        assert keys.place(key) == bisect_left(listed, key)
        assert keys.find(key) == (listed.index(key) if key in members else None)


@pytest.fixture(params=["shipped", "stupid-backoff"])
def model(request, english_model, build_model):
    is_shipped = request.param == "shipped"
    with closing(
        Model(english_model if is_shipped else build_model(CORPUS, smoothing=request.param))
    ) as model:
        yield model


def test_every_way_of_scoring_gives_the_same_numbers_and_the_same_best_words(model):
    chance, words, vocabulary = random.Random(0), CORPUS.split(), model.vocabulary
    start, end = vocabulary.span("")
    for at in chance.sample(range(len(words)), 40):
        history = words[at : at + chance.randrange(5)]
        dense = model.next_word(history).dense
        ids = np.r_[dense.argsort()[-9:], chance.sample(range(len(dense)), 9), 0, len(dense) - 1]
        assert list(map(model.next_word(history).probability, ids.tolist())) == dense[ids].tolist()
        sparse = model.next_word(history)
        assert sparse.of(ids).tolist() == dense[ids].tolist()
        best = dense[list(map(vocabulary.id, sparse.propose("", 6)))]
        assert sorted(best) == np.sort(dense[start:end])[-6:].tolist()
        for prefix in ("t", "th", "a", "zzzz"):
            span = vocabulary.span(prefix)
            assert np.array_equal(sparse.within(*span), dense[slice(*span)])


def test_a_vocabulary_too_large_for_32_bits_is_searched_alike():
    ids = np.array([3, 5_000_000])
    context = Followers(2, ids << ID_SHIFT | 12, np.array([7, 9]), words=6_000_000)
    assert context.count(context.place(5_000_000)) == 9
    shares = shares_in([context], np.array([2, 3, 4, 5_000_000, 5_000_001]))
    assert shares[0].tolist() == pytest.approx([0, 1 / np.e, 0, 1 / np.e, 0])
