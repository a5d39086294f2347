"""A model's commonest n-grams, by their raw counts."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import tee

from foretype.model import Model
from foretype.text.tokens import is_word

Ranking = list[tuple[str, int]]  # n-grams and their counts, commonest first


class Commonest:
    """Ranks the n-grams that are made of words alone: no tags, punctuation or blocked words."""

    def __init__(self, model: Model) -> None:
        self._model, language = model, model.language
        self._words = {
            k for k in model.vocabulary.keys if is_word(k) and not language.is_blocked(k)
        }
        self._content_words = self._words - language.stop_words

    def rankings(self, order: int, limit: int) -> tuple[Ranking, Ranking]:
        """An order's ``limit`` commonest; and the same without stop words."""
        repeats = self._model.info.get("repetitive", {})
        first, second = tee(self._model.file.commonest(order))  # one query serves both
        return (
            _top(_made_of(first, self._words), limit, repeats),
            _top(_made_of(second, self._content_words), limit, repeats),
        )


def _made_of(rows: Iterable[tuple[str, str, int]], words: set[str]) -> Iterator[tuple[str, int]]:
    for prefix, word, count in rows:
        if word in words and words.issuperset(prefix.split()):
            yield f"{prefix} {word}".lstrip(), count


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
