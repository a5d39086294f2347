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
SHORTEST_REST = 3  # letters of a compound's last word


def joined_completions(
    model: Model, speller: Speller, next_word: ModelDistribution, typed: str, limit: int
) -> Iterator[tuple[str, float]]:
    """The likeliest joined words that start with ``typed``, each with its probability."""
    vocabulary = model.vocabulary
    for head, rest, first_word in speller.joins.cuts(typed):
        if first_word is not None and not _is_plain_start(model, head, rest, first_word):
            continue
        ids = np.arange(*vocabulary.span(rest))
        ids = ids[vocabulary.in_dictionary[ids]]
        factor = ELISION_FACTOR
        if first_word is not None:  # nearly all new compounds end in a noun
            ids = ids[vocabulary.traits[ids] & Trait.CAPITALS > 0]
            factor = COMPOUND_FACTOR * next_word.probability(first_word)
        for word in ids[top(vocabulary.unigram[ids], limit)].tolist():
            last = vocabulary.keys[word]
            if vocabulary.id(head + last) is None and not model.language.is_blocked(last):
                yield head + last, factor * vocabulary.unigram.item(word)


def _is_plain_start(model: Model, head: str, rest: str, first_word: int) -> bool:
    """Whether a whole noun and some of the next word are typed. Other cuts mostly give nonsense."""
    vocabulary = model.vocabulary
    is_whole = head.startswith(vocabulary.keys[first_word])
    return is_whole and vocabulary.has(first_word, Trait.CAPITALS) and len(rest) >= SHORTEST_REST
