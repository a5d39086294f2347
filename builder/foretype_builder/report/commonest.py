"""A model's commonest n-grams, by their raw counts."""

from collections.abc import Iterable, Mapping

from foretype.model import Model, schema
from foretype.text.tokens import is_word

Ranking = list[tuple[str, int]]  # n-grams and their counts, commonest first


def rankings(model: Model, limit: int, stop_words: bool) -> dict[int, Ranking]:
    """For each order that has any, its ``limit`` commonest, with or without stop words.

    Only n-grams of words alone are ranked: no tags, punctuation or blocked words.
    """
    language, keys = model.language, model.vocabulary.keys
    left_out = frozenset() if stop_words else language.stop_words
    shown = {k for k in keys if is_word(k) and k not in left_out and not language.is_blocked(k)}
    by_order = {}
    for order in range(1, schema.MAX_ORDER + 1):
        ngrams = (
            (f"{prefix} {word}".lstrip(), count)
            for prefix, word, count in model.file.commonest(order)
            if word in shown and shown.issuperset(prefix.split())
        )
        if ranking := _top(ngrams, limit, model.info.get("repetitive", {})):
            by_order[order] = ranking
    return by_order


def _top(ngrams: Iterable[tuple[str, int]], limit: int, repeats: Mapping[str, int]) -> Ranking:
    """The first of ``ngrams``, once the ``repeats`` inside repetitive lines are taken off."""
    ranking, unchanged = [], 0
    for ngram, count in ngrams:
        if (own := count - repeats.get(ngram, 0)) > 0 and not _is_stutter(ngram.split()):
            ranking.append((ngram, own))
            if (unchanged := unchanged + (own == count)) == limit:
                break
    return sorted(ranking, key=lambda row: -row[1])[:limit]


def _is_stutter(words: list[str]) -> bool:
    """Whether an n-gram only repeats a word or a pair, as "a a a" and "so on so on" do."""
    return len(words) > 2 and 2 * len(set(words)) <= len(words)
