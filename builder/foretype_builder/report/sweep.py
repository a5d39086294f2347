"""The sweep: a model for each share of the training text and each order, scored on one text."""

import random
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from foretype import Predictor
from foretype.base.errors import ForetypeError
from foretype.base.signals import Progress
from foretype.base.suggestion import CHIPS
from foretype_builder.build import build, held_out_paths
from foretype_builder.corpus.errors import RefusedError
from foretype_builder.corpus.reading import Options, Reader
from foretype_builder.corpus.sources import files_of
from foretype_builder.evaluate import WORD, Prediction, measure_prediction
from foretype_builder.recipe import Recipe
from foretype_builder.report.tables import Table

TEST_SHARE = 0.05  # held out where neither test text nor a recipe's share is given
TEST_WORDS = 5000  # at most, drawn from the held-out lines: about ten seconds for each model


@dataclass(frozen=True)
class Point:
    """One model of the sweep. Accuracy is in percent."""

    share: float
    order: int
    ngrams: int
    bytes: int
    test_words: int
    top1: float
    top3: float
    savings: float
    median_ms: float
    p99_ms: float


def sweep(
    recipe: Recipe,
    lines: Sequence[str],
    shares: Sequence[float],
    orders: Sequence[int],
    progress: Progress,
    meaningful: bool = False,
    chips: int = CHIPS,
) -> list[Point]:
    """Build and score the models, on ``lines`` or, with none, on lines held out of the corpus."""
    if not all(path.is_file() or path.is_dir() for path in recipe.sources):
        raise ForetypeError(
            "A sweep reads its corpus many times: name files or folders that exist."
        )
    if not lines:
        recipe = replace(recipe, test=recipe.test or TEST_SHARE)
    grid = list(product(sorted(set(shares)), sorted(set(orders))))
    # Made first, so that a bad share or order is refused before any build.
    recipes = [replace(recipe, sample=share, order=order) for share, order in grid]
    if lines:
        _refuse_training_text(recipe, lines)
    points: list[Point] = []
    with tempfile.TemporaryDirectory(prefix="foretype-sweep-") as folder:
        model = Path(folder, "model.sqlite")
        for each in recipes:
            progress(f"Order {each.order} on {percent(each.sample)}", len(points) / len(grid))
            info = build(each, model)
            lines = lines or _draw(held_out_paths(each, model)["test"], each.seed)
            with Predictor(model, meaningful=meaningful) as predictor:
                result = measure_prediction(predictor, lines, chips)
            points.append(_point(model, each, sum(n["kept"] for n in info["ngrams"]), result))
    return points


def sweep_table(points: Sequence[Point]) -> Table:
    """A row for each model."""
    headers = ["Share", "Order", "N-grams", "MB", "Top-1", "Top-3", "Savings", "p50 ms", "p99 ms"]
    rows: list[list[str | int]] = [
        [
            *(percent(point.share), point.order, point.ngrams, f"{point.bytes / 1e6:.1f}"),
            *(f"{figure:.1f}" for figure in (point.top1, point.top3, point.savings)),
            *(f"{figure:.2f}" for figure in (point.median_ms, point.p99_ms)),
        ]
        for point in points
    ]
    return Table(headers, rows, text=range(0))


def percent(share: float) -> str:
    """A share of the training text, as it is shown."""
    return f"{100 * share:g}%"


def _point(model: Path, recipe: Recipe, ngrams: int, result: Prediction) -> Point:
    if not result.words:
        raise ForetypeError("The test text holds no words.")
    return Point(
        *(recipe.sample, recipe.order, ngrams, model.stat().st_size, result.words),
        *(result.top1, result.top3, result.savings, result.latency(50), result.latency(99)),
    )


def _draw(held_out: Path, seed: int) -> list[str]:
    lines = held_out.read_text("utf-8").split("\n")
    random.Random(seed).shuffle(lines)
    drawn, words = [], 0
    for line in lines:
        if words < TEST_WORDS:
            drawn.append(line)
            words += len(WORD.findall(line))
    if not words:
        raise ForetypeError(
            "The corpus has too few lines to hold some out. Give a FILE to test on."
        )
    return drawn


def _refuse_training_text(recipe: Recipe, lines: Sequence[str]) -> None:
    """Lines that an earlier build held out are still in the corpus, and would score too well."""
    unseen = {line.strip() for line in lines} - {""}
    allowed = len(unseen) / 2  # short lines, such as "Thanks.", recur by chance
    for file in (file for path in recipe.sources for file in files_of(path, recipe.members)):
        try:
            for block in Reader(file, Options.of(recipe)).blocks():
                unseen.difference_update(map(str.strip, block.split("\n")))
        except RefusedError:
            continue  # the build says whether that matters
    if len(unseen) < allowed:
        raise ForetypeError(
            "Most lines of the test text are in the corpus, so the scores would be too good. "
            "Give no FILE, and the sweep holds out lines of its own."
        )
