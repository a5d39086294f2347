"""Misspelt and rightly spelt words to fit on. Of a test set, only the fitting half is read."""

import csv
import lzma
import random
from collections.abc import Iterable, Iterator
from itertools import islice

from benchmarks.fitting import fitting_half
from benchmarks.run import Run
from foretype import Predictor
from foretype_builder.evaluate import WORD, Misspelling

SPELLING_SETS = ("typos", "weak_spellers", "learners")
LISTED_MISSPELLINGS = 3000
NEWS_LINES = 20_000


def spelling_rows(run: Run, name: str) -> list[Misspelling]:
    """All the rows of one of ``SPELLING_SETS``."""
    return [Misspelling(*line.split("\t")) for line in run.test_lines(f"{name}.tsv")[1:]]


def listed_misspellings(run: Run) -> list[Misspelling]:
    """A sample of Mitton's collection, which has no context."""
    with (run.data / "misspellings.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = [row for row in rows if row["wrong"].isalpha() and " " not in row["right"]]
    chosen = random.Random(0).sample(rows, LISTED_MISSPELLINGS)
    return [Misspelling("", row["wrong"].lower(), row["right"].lower()) for row in chosen]


def news(run: Run) -> list[str]:
    """Edited text from outside the test sets, whose odd words are nearly all meant."""
    with lzma.open(run.data / "capstone" / "en_US.news.txt.xz", "rt", encoding="utf-8") as file:
        return [line.strip() for line in islice(file, NEWS_LINES)]


def finger_slips(lines: list[str], keyboard: list[str], count: int) -> list[Misspelling]:
    """Words of ``lines`` with one key missed, doubled, swapped or mistaken for the next."""
    chance, rows = random.Random(0), list[Misspelling]()
    beside = {
        key: row[max(0, at - 1) : at] + row[at + 1 : at + 2]
        for row in keyboard
        for at, key in enumerate(row)
    }
    while len(rows) < count:
        line = chance.choice(lines)
        matches = [m for m in WORD.finditer(line) if len(m[0]) > 3 and set(m[0]) <= set(beside)]
        if not matches:
            continue
        match = chance.choice(matches)
        word, at = match[0], chance.randrange(1, len(match[0]))
        head, key, tail, other = (
            word[:at],
            word[at],
            word[at + 1 :],
            chance.choice(beside[word[at]]),
        )
        swapped = head[:-1] + key + head[-1] + tail
        slips = [
            head + tail,
            swapped,
            head + other + tail,
            head + key + chance.choice([key, other]) + tail,
        ]
        wrong = chance.choices(slips, [3, 3, 2, 2])[0]
        rows += [Misspelling(line[: match.start()], wrong, word)] if wrong != word else []
    return rows


def odd_words(predictor: Predictor, lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The words that the dictionary lacks, each after the text before it."""
    for line in lines:
        for match in WORD.finditer(line):
            if match[0].isalpha() and not predictor.lexicon.is_plainly_right(match[0]):
                yield line[: match.start()], match[0]


def fitting_lines(run: Run, name: str) -> list[str]:
    """The fitting half of a test file."""
    return list(fitting_half(run.test_lines(name)))


def writers(run: Run) -> list[list[str]]:
    """The posts of each writer. The last fifth is for reporting, and the rest for fitting."""
    paths = sorted(run.test_file("writers").glob("*.txt"))
    return [run.test_lines(f"writers/{path.name}") for path in paths]


def beginnings(texts: Iterable[str], words: int) -> Iterator[str]:
    """The first 400 words of each text, until there are ``words`` in all."""
    for text in texts:
        if words <= 0:
            return
        first = text.split()[:400]
        words -= len(first)
        yield " ".join(first)
