"""What a model was built from, and what it holds."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from foretype.model import Model
from foretype.model.schema import Trait
from foretype_builder.report.commonest import Commonest, Ranking
from foretype_builder.report.tables import Table, ngram_name

SOURCE_FIGURES = {
    "bytes": "Bytes",
    "characters": "Characters",
    "lines": "Lines",
    "words": "Words",
    "longest_line": "Longest line",
}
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
    """The builder recorded ``sources``, ``ngrams`` and ``coverage`` before it pruned."""

    model: str
    bytes: int
    language: str
    options: dict[str, Any]
    sources: list[dict[str, Any]]
    ngrams: list[dict[str, int]]  # for each order, how many were counted and how many kept
    coverage: dict[str, int]  # for a percentage of the text, how many words cover it
    commonest: dict[int, Ranking]  # by order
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
        """How many of the commonest words make up a share of the text."""
        rows = [(f"{share}%", words) for share, words in self.coverage.items()]
        return Table(["Share of the text", "Words that cover it"], rows)


def gather(path: Path, top: int) -> Statistics:
    """The statistics of the model at ``path``, with the ``top`` n-grams of each order."""
    with closing(Model(path)) as model:
        commonest = Commonest(model)
    if not model.info.keys() >= {"sources", "ngrams", "coverage"}:
        raise model.file.damaged()
    meaningful = commonest.rankings(max(top, CLOUD_WORDS), stop_words=False)
    return Statistics(
        model=str(path),
        bytes=path.stat().st_size,
        language=model.language.name,
        options=model.info["options"],
        sources=model.info["sources"],
        ngrams=model.info["ngrams"],
        coverage=model.info["coverage"],
        commonest=commonest.rankings(top, stop_words=True),
        commonest_without_stop_words={order: some[:top] for order, some in meaningful.items()},
        cloud=meaningful.get(1, [])[:CLOUD_WORDS],
        ranks=_ranks(model),
    )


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
