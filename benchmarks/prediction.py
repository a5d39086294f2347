"""Next words and completions: Foretype beside Presage."""

from itertools import islice
from statistics import mean

import numpy as np

from benchmarks.peers.presage import Presage, text2ngram
from benchmarks.process import FORETYPE_MODEL, seconds
from benchmarks.run import GENRES, Run
from benchmarks.tables import table
from foretype import Predictor
from foretype_builder.evaluate import Suggester, measure_prediction

TEST_EVERY = 10  # Presage would need half an hour for every line
TRAIN_EVERY = 100  # and text2ngram as long for the whole corpus


def measure(run: Run) -> str:
    """Each on its own stock model, and both on models of the same sample of the English corpus."""
    sample, theirs, ours = (run.scratch / name for name in ("sample.txt", "lm.db", "lm.sqlite"))
    text = "".join(islice(run.corpus_lines("english"), 0, None, TRAIN_EVERY))
    sample.write_text(text, "utf-8")
    their_build = sum(map(seconds, text2ngram(sample, theirs)))
    our_build = seconds([FORETYPE_MODEL, "build", sample, "--output", ours])

    with Predictor() as shipped, Predictor(ours) as sampled:
        systems: dict[str, Suggester] = {
            "Presage, stock model": Presage(),
            "**Foretype, shipped model**": shipped,
            "Presage, model of the sample": Presage(theirs),
            "Foretype, model of the sample": sampled,
        }
        figures = {name: _figures(system, run) for name, system in systems.items()}
    stock, shipped_figures, *_ = figures.values()
    median, p99 = stock[-2:] / shipped_figures[-2:]
    rows = [
        [name, *(f"{x:.1f}" for x in row[:3]), *(f"{x:.2f} ms" for x in row[3:])]
        for name, row in figures.items()
    ]
    words = len(text.split())
    return (
        table(["System", "Top-1", "Top-3", "Savings", "Median", "99th percentile"], rows)
        + f"\n\nStock against shipped, Foretype is {median:.1f} times as fast at the median and"
        f" {p99:.1f} times at the 99th percentile.\nThe sample has {words:,} words. `text2ngram`"
        f" built three orders of it in {their_build:.1f} s ({words / their_build:,.0f} words/s),"
        f"\nand `foretype-model build` five in {our_build:.1f} s."
    )


def _figures(system: Suggester, run: Run) -> np.ndarray:
    """Top-1, top-3 and savings, as means over the genres; then the two latencies over all calls."""
    results = [measure_prediction(system, run.test_lines(f"{g}.txt")[::TEST_EVERY]) for g in GENRES]
    accuracy = [mean(getattr(r, name) for r in results) for name in ("top1", "top3", "savings")]
    latencies = np.concatenate([result.latencies for result in results]) * 1000
    return np.array([*accuracy, *np.percentile(latencies, (50, 99))])
