"""The figures that a model records of its own build, for ``stats`` and the speller."""

from typing import Any

import numpy as np

from foretype.model.schema import Trait
from foretype_builder.stages.arrays import NONE
from foretype_builder.stages.count import Totals
from foretype_builder.stages.prune import Kept
from foretype_builder.stages.read import Input
from foretype_builder.stages.vocabulary import IdMap, Words


def figures(
    inputs: list[Input], words: Words, id_map: IdMap, totals: Totals, kept: Kept
) -> dict[str, Any]:
    """``docs/model-file.md`` describes each."""
    all_words = sum(each.figures["words"] for each in inputs)
    # Good and Turing: a new word is as likely as the words that were met only once.
    is_unlisted_word = words.traits & (Trait.WORD | Trait.IN_DICTIONARY) == Trait.WORD
    new_words = int(np.sum(is_unlisted_word & (words.counts == 1)))
    new_words += int(words.counts[id_map.is_class].sum())
    lengths = (kept.history != NONE).sum(axis=1)
    orders = np.where(kept.history[:, 0] == id_map.pattern, 0, lengths + 1)[kept.context]
    before = totals.counts_of_counts[:, 1:].sum(axis=1)
    after = np.bincount(orders, minlength=len(before))
    before[1], after[1] = words.distinct, np.count_nonzero(words.counts[id_map.is_word])
    return {
        "sources": [
            each.record(all_words) | totals.survey.source_record(number, words.keys)
            for number, each in enumerate(inputs)
            if each.figures["characters"]
        ],
        "ngrams": [
            {"order": order, "counted": int(before[order]), "kept": int(after[order])}
            for order in range(1, len(before))
        ],
        "patterns": int(after[0]),
        "coverage": words.coverage,
        "novelty": new_words / max(1, all_words),
    } | totals.survey.record(words.keys, len(before) - 1)
