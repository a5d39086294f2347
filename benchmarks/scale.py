"""Building from ten times the English corpus, varied so that it grows as real text does."""

import string
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.building import COSTS, build, cells
from benchmarks.run import Run
from benchmarks.tables import table
from foretype.model import Model
from foretype_builder.stages.arrays import Numbering

COPIES = 10
LINES_PER_BATCH = 50_000
# By Heaps' law, ten times the words bring about three times the vocabulary; and most of their
# n-grams are new. These two shares aim at that, and the table shows what they give.
SWAPPED = 0.25  # of the words of each further copy give way to another word, drawn by frequency
RESPELT = 0.002  # become a new word


def measure(run: Run) -> str:
    """Time, memory and disk for one copy and for all, with the n-grams that each held."""
    copies = _write_copies(run)
    rows = []
    for count in (1, COPIES):
        result = build(run, *copies[:count])
        model = Model(run.scratch / "model.sqlite")
        model.close()
        words = sum(source["words"] for source in model.info["sources"])
        vocabulary, *longer = (order["counted"] for order in model.info["ngrams"])
        sizes = [f"{words / 1e6:.0f}M", f"{vocabulary:,}", f"{sum(longer) / 1e6:.0f}M"]
        rows.append([*sizes, *cells(result)])
    return table(["Words", "Distinct words", "Distinct n-grams", *COSTS], rows)


def _write_copies(run: Run) -> list[Path]:
    """The first copy is the corpus itself."""
    paths = [run.scratch / f"copy-{number}.txt" for number in range(COPIES)]
    chance = np.random.default_rng(0)
    lines = run.corpus_lines("english")
    while text := "".join(islice(lines, LINES_PER_BATCH)):
        for path, copy in zip(paths, _copies(text, chance), strict=True):
            with path.open("a", encoding="utf-8") as file:
                file.write(copy)
    return paths


def _copies(text: str, chance: np.random.Generator) -> Iterator[str]:
    yield text
    numbering = Numbering()
    numbers = numbering.numbers(text.replace("\n", " \n ").split(" "))
    forms = np.array(list(numbering), object)
    plain = np.flatnonzero(np.array([form.isalpha() for form in forms])[numbers])
    letters = np.array(list(string.ascii_lowercase), object)
    for _ in range(COPIES - 1):
        copy = forms[numbers]
        swapped = plain[chance.random(len(plain)) < SWAPPED]
        copy[swapped] = copy[chance.choice(plain, len(swapped))]
        respelt = plain[chance.random(len(plain)) < RESPELT]
        copy[respelt] += chance.choice(letters, len(respelt)) + chance.choice(letters, len(respelt))
        yield " ".join(copy.tolist())
