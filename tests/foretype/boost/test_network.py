"""The prepared graph against an independent forward pass."""

from pathlib import Path

import numpy as np
import onnxruntime
import pytest

from foretype.boost.network import KVCache, Network
from foretype.boost.setup.graph import quantise, turned
from foretype.boost.setup.install import prepared
from foretype.boost.setup.store import CAPACITY
from tests.tiny_llama import forward

TOKENS = [0, *np.random.default_rng(1).integers(0, 256, 39).tolist()]  # 0 is the start token
ROUNDING = 0.06  # the probability that 8-bit arithmetic may misplace


@pytest.fixture(params=["new", "boost-1", "boost-2"])
def network(llama, request):
    """The tiny model as it is prepared now, and as each format stored it."""
    if request.param == "boost-2" and onnxruntime.__version__.startswith("1.23."):
        pytest.skip("it was prepared with operator set 23, which this runtime cannot run")
    stored = Path(__file__).parents[2] / "formats" / request.param
    return Network(prepared(llama) if request.param == "new" else stored)


def misplaced(ours, theirs):
    return np.abs(ours - theirs).sum() / 2


def test_without_a_cache(llama, network):
    expected = forward(llama, TOKENS)
    for length in 2, 3, 17, 40:
        assert misplaced(KVCache(network).read(TOKENS[:length]), expected[length - 1]) < ROUNDING


def test_the_comparison_would_notice_a_wrong_context(llama):
    swapped = [0, *reversed(TOKENS[1:8]), TOKENS[8]]
    assert misplaced(forward(llama, swapped)[-1], forward(llama, TOKENS[:9])[-1]) > 3 * ROUNDING


def test_with_a_cache_across_words_and_edits(llama, network):
    cache, tokens, random = KVCache(network), TOKENS[:5], np.random.default_rng(2)
    for _ in range(40):
        kept = len(tokens) - random.choice([0, 0, 0, 1, 3])
        tokens = tokens[: max(kept, 2)] + random.integers(0, 256, random.integers(4)).tolist()
        (following,) = cache.read(tokens)
        assert misplaced(following, forward(llama, tokens)[-1]) < ROUNDING
        assert following == pytest.approx(KVCache(network).read(tokens)[0], abs=1e-3)


def test_a_full_cache(llama, network):
    tokens = (TOKENS * 20)[:CAPACITY]
    assert misplaced(KVCache(network).read(tokens), forward(llama, tokens)[-1]) < ROUNDING
    with pytest.raises(ValueError, match="do not fit"):
        KVCache(network).read([*tokens, 1])


def test_branches_see_neither_each_other_nor_later_text(llama, network):
    cache = KVCache(network)
    cache.read(TOKENS[:4])
    branches = [(7,), (9,), (7, 30), (9, 30), (7, 30, 2), (7, 31)]
    for branch, following in zip(branches, cache.explore(branches), strict=True):
        assert misplaced(following, forward(llama, [*TOKENS[:4], *branch])[-1]) < ROUNDING
    assert misplaced(cache.read(TOKENS[:9]), forward(llama, TOKENS[:9])[-1]) < ROUNDING


@pytest.mark.parametrize("cached", [[0, 1], TOKENS[:3]])
def test_text_and_branches_can_share_a_pass(network, cached):
    together, apart, branches = KVCache(network), KVCache(network), [(7,), (9,), (7, 30)]
    together.read(cached)
    expected = np.vstack([apart.read(TOKENS[:9]), apart.explore(branches)])
    assert together.read(TOKENS[:9], branches) == pytest.approx(expected, abs=1e-3)
    assert together.tokens == [*TOKENS[:9], 7]


def test_the_first_path_through_the_branches_serves_as_text(network):
    cache, text = KVCache(network), [*TOKENS[:9], 7, 30, 2, 5, 11]
    cache.read(TOKENS[:9], [(7,), (7, 30), (7, 30, 2), (9,), (9, 30), (7, 30, 2, 5)])
    assert cache.tokens == text[:-2]
    assert cache.read(text) == pytest.approx(KVCache(network).read(text), abs=1e-3)


def test_quantising_is_within_half_a_step_and_survives_zeros():
    matrix = np.random.default_rng(3).normal(size=(5000, 128)).astype(np.float32)
    matrix[7] = 0
    codes, scales = quantise(matrix)
    assert (np.abs(codes * scales - turned(matrix).T) <= scales * 0.501).all()
    assert np.allclose(turned(turned(matrix)), matrix, atol=1e-5)


def test_no_two_neighbouring_products_overflow_16_bits():
    codes, _ = quantise(np.random.default_rng(4).normal(size=(5000, 128)))
    pairs = codes.astype(int).reshape(-1, 2, 5000)
    assert 255 * np.abs(pairs.sum(axis=1)).max() < 2**15
