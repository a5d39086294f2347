"""Completes the last part of a joined word that the model lacks: "Winterman…"."""

from collections.abc import Iterator

import numpy as np

from foretype.model import Model, ModelDistribution
from foretype.model.ngrams import top
from foretype.model.schema import Trait
from foretype.spelling.speller import Speller

# P(a joined word that the model lacks) is about this factor times its last word's frequency, and
# for a compound times the probability of its first word here. They are rough estimates.
ELISION_FACTOR, COMPOUND_FACTOR = 0.003, 0.5


def joined_completions(
    model: Model, speller: Speller, next_word: ModelDistribution, typed: str, limit: int
) -> Iterator[tuple[str, float]]:
    """The likeliest joined words that start with ``typed``, each with its probability."""
    vocabulary = model.vocabulary
    for head, rest, first_word in speller.joins.cuts(typed):
        ids = np.arange(*vocabulary.span(rest))
        ids = ids[vocabulary.in_dictionary[ids]]
        factor = ELISION_FACTOR
        if first_word is not None:  # nearly all new compounds end in a noun
            ids = ids[vocabulary.traits[ids] & Trait.CAPITALS > 0]
            factor = COMPOUND_FACTOR * next_word.probability(first_word)
        for word in ids[top(vocabulary.unigram[ids], limit)].tolist():
            if vocabulary.id(key := head + vocabulary.keys[word]) is None:
                yield key, factor * vocabulary.unigram.item(word)
