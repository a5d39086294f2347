"""Building a model: Foretype from raw text, beside KenLM's ``lmplz`` from tokenised text."""

import shutil
from functools import cache
from pathlib import Path

from benchmarks.peers.libraries import program
from benchmarks.process import FORETYPE_MODEL, Cost, cost
from benchmarks.run import Run
from benchmarks.tables import megabytes, table
from foretype.text.language import language_for
from foretype.text.tokens import START, UNKNOWN

COSTS = ("Time", "CPU time", "Memory", "Disk")
CORPORA = {"capstone": 3, "english": 1}  # and the number of runs, of which the quickest counts


def measure(run: Run) -> str:
    """Time, memory and disk of both builders on each corpus, with default options."""
    rows = []
    for corpus, runs in CORPORA.items():
        raw, tokenised = run.scratch / "raw.txt", run.scratch / "tokenised.txt"
        words = _prepare(run, corpus, raw, tokenised)
        pairs = [(_lmplz(run, tokenised), build(run, raw)) for _ in range(runs)]
        theirs, ours = (
            min(costs, key=lambda each: each.seconds) for costs in zip(*pairs, strict=True)
        )
        name = f"{corpus}, {words / 1e6:.0f}M words"
        rows.append([f"{name}: `lmplz`", *cells(theirs), ""])
        speed = f"{theirs.seconds / ours.seconds:.2f}"
        rows.append([f"{name}: **Foretype**", *cells(ours), speed])
    return table(["Corpus and builder", *COSTS, "Speed, `lmplz` = 1"], rows)


def build(run: Run, *corpora: Path) -> Cost:
    """What ``foretype-model build`` costs. The model is left in the run's model.sqlite."""
    folder = run.folder("build")
    result = cost([FORETYPE_MODEL, "build", *corpora, "--output", folder / "model.sqlite"], folder)
    (folder / "model.sqlite").replace(run.scratch / "model.sqlite")
    shutil.rmtree(folder)
    return result


def cells(result: Cost) -> list[str]:
    """The figures under ``COSTS``."""
    times = (f"{each:.1f} s" for each in (result.seconds, result.processor_seconds))
    return [*times, megabytes(result.memory), megabytes(result.disk)]


def _lmplz(run: Run, tokenised: Path) -> Cost:
    folder = run.folder("build")
    options = ["--order", "5", "--prune", "0", "1", "--memory", "2G", "--temp_prefix", f"{folder}/"]
    result = cost([program("lmplz"), *options, "--text", tokenised, "--arpa", folder / "m"], folder)
    shutil.rmtree(folder)
    return result


def _prepare(run: Run, corpus: str, raw: Path, tokenised: Path) -> int:
    """Write the corpus as plain text, and as Foretype's tokens with a sentence a line."""
    tokeniser = language_for("en").tokeniser
    reserved = {START: "\n", UNKNOWN: "<unknown>"}  # lmplz refuses both in its input

    @cache
    def tokens(text: str) -> str:
        return " ".join(reserved.get(key, key) for key in tokeniser.keys(text))

    words = 0
    with raw.open("w", encoding="utf-8") as plain, tokenised.open("w", encoding="utf-8") as split:
        for line in run.corpus_lines(corpus):
            plain.write(line)
            parts = line.split()
            words += len(parts)
            split.write(" ".join(map(tokens, parts)).rstrip() + "\n")
    return words
