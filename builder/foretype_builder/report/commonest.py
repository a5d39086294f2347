"""A model's commonest n-grams, by their raw counts."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from foretype.model import Model, schema
from foretype.text.tokens import is_word

Ranking = list[tuple[str, int]]  # n-grams and their counts, commonest first


class Commonest:
    """Ranks the n-grams that are made of words alone: no tags, punctuation or blocked words."""

    def __init__(self, model: Model) -> None:
        self._model = model
        rows: Sequence[Sequence[Any]] = model.file.all_contexts()
        self._prefixes: list[str] = [prefix for prefix, _ in rows]
        blobs: list[bytes] = [followers for _, followers in rows]
        try:
            records = np.frombuffer(b"".join(blobs), schema.FOLLOWER)
        except (TypeError, ValueError):
            raise model.file.damaged() from None
        sizes = np.fromiter(map(len, blobs), np.intp) // schema.FOLLOWER.itemsize
        orders = np.fromiter((p.count(" ") + 2 if p else 1 for p in self._prefixes), np.int8)
        # These four have an item for each n-gram.
        self._rows = np.repeat(np.arange(len(rows)), sizes)
        self._orders = orders[self._rows]
        self._last_words = schema.unpack(records)[0]
        self._counts = records["count"].astype(np.int64)
        if self._last_words.max() >= len(model.vocabulary.keys):
            raise model.file.damaged()

    def rankings(self, limit: int, stop_words: bool) -> dict[int, Ranking]:
        """For each order that has any, its ``limit`` commonest, with or without stop words."""
        language, keys = self._model.language, self._model.vocabulary.keys
        left_out = frozenset() if stop_words else language.stop_words
        shown = {k for k in keys if is_word(k) and k not in left_out and not language.is_blocked(k)}
        ends_well = np.fromiter(map(shown.__contains__, keys), bool)[self._last_words]
        eligible = ends_well & (self._counts > 0)
        rankings = {}
        for order in range(1, schema.MAX_ORDER + 1):
            candidates = np.flatnonzero(eligible & (self._orders == order))
            if ranking := list(islice(self._ranked(candidates, shown.issuperset), limit)):
                rankings[order] = ranking
        return rankings

    def _ranked(
        self, candidates: np.ndarray, are_shown: Callable[[list[str]], bool]
    ) -> Iterator[tuple[str, int]]:
        """Prefixes are judged one by one, and only as far down as the caller reads."""
        for index in candidates[np.argsort(-self._counts[candidates], kind="stable")]:
            prefix = self._prefixes[self._rows[index]].split()
            if are_shown(prefix):
                last_word = self._model.vocabulary.keys[self._last_words[index]]
                yield " ".join([*prefix, last_word]), int(self._counts[index])
