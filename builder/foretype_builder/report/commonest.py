"""A model's commonest n-grams, by their raw counts."""

from contextlib import closing
from itertools import islice

from foretype.model import Model, ModelFile, schema
from foretype.text.tokens import is_word

Ranking = list[tuple[str, int]]  # n-grams and their counts, commonest first


class Commonest:
    """Ranks the n-grams that are made of words alone: no tags, punctuation or blocked words."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def rankings(self, limit: int, stop_words: bool) -> dict[int, Ranking]:
        """For each order that has any, its ``limit`` commonest, with or without stop words."""
        language, keys = self._model.language, self._model.vocabulary.keys
        left_out = frozenset() if stop_words else language.stop_words
        shown = {k for k in keys if is_word(k) and k not in left_out and not language.is_blocked(k)}
        rankings = {}
        with closing(ModelFile(self._model.path)) as file:
            for order in range(1, schema.MAX_ORDER + 1):
                ngrams = (
                    (f"{prefix} {word}".lstrip(), count)
                    for prefix, word, count in file.commonest(order)
                    if word in shown and shown.issuperset(prefix.split())
                )
                if ranking := list(islice(ngrams, limit)):
                    rankings[order] = ranking
        return rankings
