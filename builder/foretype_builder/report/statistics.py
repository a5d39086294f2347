"""What a model was built from, and what it holds."""

from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate, chain, zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from foretype.model import Model
from foretype.model.schema import MAX_ORDER, Trait
from foretype_builder.corpus.language import language_name
from foretype_builder.report.commonest import Commonest, Ranking
from foretype_builder.report.tables import Table, ngram_name

SOURCE_FIGURES = {
    "bytes": "Bytes",
    "characters": "Characters",
    "lines": "Lines",
    "words": "Words",
    "longest_line": "Longest line",
}
SOURCE_RANKINGS = {"commonest": "", "commonest_without_stop_words": ", without stop words"}
CLOUD_WORDS = 120
RANK_POINTS = 60  # on the plots against a word's rank


@dataclass(frozen=True)
class Rank:
    """The count of the word at ``rank``, and the percentage of the text covered up to it."""

    rank: int
    count: int
    covered: float


@dataclass(frozen=True)
class Statistics:
    """A model's figures. The builder recorded the totals and the coverage before it pruned.

    A model from release 1.0 has no coverage or totals for n-grams, and no lists by source.
    """

    model: str
    bytes: int
    language: str
    options: dict[str, Any]
    sources: list[dict[str, Any]]
    ngrams: list[dict[str, int]]  # for each order, how many were counted and how many kept
    coverage: dict[str, int]  # for a percentage of the text, how many words cover it
    ngram_coverage: dict[int, dict[str, int]]  # the same for 2- and 3-grams
    totals: dict[int, int]  # by order, how many n-grams of words the text has
    commonest: dict[int, Ranking]  # by order
    cumulative: dict[int, list[float]]  # the percentage of the total, down to each of those
    commonest_without_stop_words: dict[int, Ranking]
    cloud: Ranking
    ranks: list[Rank]  # evenly spaced on a logarithmic scale

    def source_table(self) -> Table:
        """Each source's size, and their sum where there are several."""
        rows = [[s["name"], *(s[figure] for figure in SOURCE_FIGURES)] for s in self.sources]
        if len(rows) > 1:
            _, *summed, longest = zip(*rows, strict=True)
            rows.append(["All", *map(sum, summed), max(longest)])
        return Table(["Source", *SOURCE_FIGURES.values()], rows)

    def ngram_table(self) -> Table:
        """The distinct n-grams of each order."""
        rows = [(ngram_name(n["order"]), n["counted"], n["kept"]) for n in self.ngrams]
        return Table(["Distinct", "Before pruning", "After pruning"], rows)

    def coverage_table(self) -> Table:
        """How many of the commonest words, 2-grams and 3-grams make up a share of the text."""
        columns = {1: self.coverage, **self.ngram_coverage}
        rows: list[list[str | int]] = [
            [f"{share}%", *(c[share] for c in columns.values())] for share in self.coverage
        ]
        return Table(["To cover", *map(ngram_name, columns)], rows)

    def ranking_table(self, order: int, stop_words: bool) -> Table:
        """An order's commonest n-grams, each with its share of them all, and the running sum."""
        by_order = self.commonest if stop_words else self.commonest_without_stop_words
        name = ngram_name(order) + ("" if stop_words else " without stop words")
        ranking = by_order.get(order, [])
        if not (total := self.totals.get(order)):
            return Table([name, "Count"], ranking)
        rows = [
            (ngram, count, _percent(100 * count / total), _percent(running))
            for (ngram, count), running in zip(ranking, _cumulative(ranking, total), strict=True)
        ]
        return Table([name, "Count", "Share", "Cumulative"], rows)

    def source_rankings(self) -> list[tuple[str, Table]]:
        """For each of several sources, a title and its commonest n-grams, order beside order."""
        tables = []
        for source in self.sources:
            for key, ending in SOURCE_RANKINGS.items():
                if by_order := source.get(key):
                    headers = [x for order in by_order for x in (ngram_name(int(order)), "Count")]
                    lines = zip_longest(*by_order.values(), fillvalue=("", ""))
                    rows = [list(chain.from_iterable(line)) for line in lines]
                    tables.append((source["name"] + ending, Table(headers, rows, range(0, 9, 2))))
        return tables


def gather(path: Path, top: int) -> Statistics:
    """The statistics of the model at ``path``, with the ``top`` n-grams of each order."""
    with closing(Model(path)) as model:
        info = model.info
        if not info.keys() >= {"sources", "ngrams", "coverage"}:
            raise model.file.damaged()
        ranker = Commonest(model)
        ranked = {
            order: ranker.rankings(order, max(top, CLOUD_WORDS) if order == 1 else top)
            for order in range(1, MAX_ORDER + 1)
        }
    commonest = {order: some[:top] for order, (some, _) in ranked.items() if some}
    meaningful = {order: some for order, (_, some) in ranked.items() if some}
    totals = {1: sum(source["words"] for source in info["sources"])}
    totals |= {int(order): total for order, total in info.get("totals", {}).items() if total}
    return Statistics(
        model=str(path),
        bytes=path.stat().st_size,
        language=language_name(model.language.code),
        options=info["options"],
        sources=[_with_top(source, top) for source in info["sources"]],
        ngrams=info["ngrams"],
        coverage=info["coverage"],
        ngram_coverage={int(n): some for n, some in info.get("ngram_coverage", {}).items() if some},
        totals=totals,
        commonest=commonest,
        cumulative={n: _cumulative(commonest.get(n, []), total) for n, total in totals.items()},
        commonest_without_stop_words={order: some[:top] for order, some in meaningful.items()},
        cloud=meaningful.get(1, [])[:CLOUD_WORDS],
        ranks=_ranks(model),
    )


def _with_top(source: dict[str, Any], top: int) -> dict[str, Any]:
    """A source's record, with its lists cut to ``top`` n-grams."""
    return source | {
        key: {order: ranking[:top] for order, ranking in source[key].items() if ranking}
        for key in SOURCE_RANKINGS
        if key in source
    }


def _cumulative(ranking: Ranking, total: int) -> list[float]:
    return [100 * running / total for running in accumulate(count for _, count in ranking)]


def _percent(share: float) -> str:
    return f"{share:.2f}%" if share >= 0.1 else f"{share:.4f}%"


def _ranks(model: Model) -> list[Rank]:
    vocabulary = model.vocabulary
    is_seen_word = (vocabulary.traits & Trait.WORD > 0) & (vocabulary.counts > 0)
    counts = np.sort(vocabulary.counts[is_seen_word])[::-1]
    if not len(counts):
        return []
    ranks = np.unique(np.geomspace(1, len(counts), RANK_POINTS).round().astype(int))
    # Words too rare to keep were counted under the tags of their classes.
    classes = [vocabulary.id(tag) for tag in model.language.word_classes]
    rare = vocabulary.counts[[tag for tag in classes if tag is not None]]
    covered = 100 * np.cumsum(counts, dtype=float) / (counts.sum(dtype=float) + rare.sum())
    return [Rank(int(rank), int(counts[rank - 1]), float(covered[rank - 1])) for rank in ranks]
