"""Finds sentences that nearly repeat an earlier one, by MinHash over their word pairs."""

import numpy as np

from foretype_builder.stages.arrays import Ints
from foretype_builder.stages.partition import word_ids
from foretype_builder.stages.workers import Scratch

SHORTEST = 8  # tokens; "Thank you very much" is said often, not copied

# Sentences that share a part J of their word pairs match with probability J ** len(_HASHES).
_HASHES = np.random.default_rng(0).integers(2**62, size=5) * 2 + 1


def fingerprints(scratch: Scratch, block: int) -> tuple[Ints, Ints]:
    """The numbers of a block's longer sentences, and a fingerprint of each."""
    words, _ = scratch.shared("plan")
    ids = word_ids(scratch, block, words)[0].astype(np.int64)
    starts = np.flatnonzero(ids == words.start)
    pairs = ((ids[:-1] << 24) + ids[1:]) * _HASHES[0]
    pairs ^= pairs >> 29
    prints = np.zeros(len(starts) - 1, np.int64)
    for multiplier in _HASHES if len(prints) else ():
        prints = prints * _HASHES[1] + np.minimum.reduceat(pairs * multiplier, starts[:-1])
    longer = np.flatnonzero(np.diff(starts) > SHORTEST).astype(np.int32)
    return longer, prints[longer]


def repeats(blocks: list[tuple[Ints, Ints]]) -> list[Ints]:
    """For each block, the sentences whose fingerprint came earlier in the corpus."""
    prints = np.concatenate([prints for _, prints in blocks])
    order = prints.argsort(kind="stable")
    prints.sort()
    is_repeat = np.zeros(len(prints), bool)
    is_repeat[order[1:][prints[1:] == prints[:-1]]] = True
    ends = np.cumsum([len(sentences) for sentences, _ in blocks])
    masks = np.split(is_repeat, ends[:-1])
    return [sentences[mask] for (sentences, _), mask in zip(blocks, masks, strict=True)]
