"""Proofreading of learners' essays, each of which has four corrections, beside Harper.

``python -m benchmarks.essays DATA --no-peers --cache FILE`` is the quick way to try a change.
"""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import regex
import typer
from rapidfuzz.distance import Levenshtein

from benchmarks import proofreading
from benchmarks.drafts import Row
from benchmarks.peers.checkers import harper
from benchmarks.proofreading import CLEAN, REPORT
from benchmarks.run import Run
from benchmarks.tables import table
from foretype import Finding, FindingKind

ESSAYS = "essays.jsonl"

_TOKEN = regex.compile(r"\w+(?:['’]\w+)*|[^\w\s]")


class Score(NamedTuple):
    """How a proofreader does on the essays."""

    precision: float  # the percentage of its findings that are right
    right: float  # findings, for each 100 words


def essay_rows(run: Run, half: slice) -> list[Row]:
    """Half of the essays' sentences."""
    return [Row(**json.loads(line)) for line in run.test_lines(ESSAYS)[half]]


def improves(row: Row, start: int, end: int, fix: str) -> bool:
    """Whether a fix lowers the edit distance, in words and marks, to any of the corrections."""
    before = _TOKEN.findall(row.text)
    after = _TOKEN.findall(row.text[:start] + fix + row.text[end:])
    return any(
        Levenshtein.distance(after, right) < Levenshtein.distance(before, right)
        for right in map(_TOKEN.findall, row.corrections)
    )


def score(rows: Sequence[Row], findings: Iterable[list[Finding]]) -> Score:
    """A finding is right if its first suggestion improves the text."""
    are_right = [
        any(improves(row, each.start, each.end, fix) for fix in each.suggestions[:1])
        for row, found in zip(rows, findings, strict=True)
        for each in found
    ]
    words = sum(len(row.text.split()) for row in rows)
    return Score(100 * sum(are_right) / max(1, len(are_right)), 100 * sum(are_right) / words)


def accuracy(run: Run, peers: bool = True, cache: Path | None = None) -> str:
    """Precision, right findings and false alarms, on the halves that nothing was fitted to."""
    sets = {ESSAYS: essay_rows(run, REPORT), CLEAN: proofreading.rows_of(run, CLEAN, REPORT)}
    found = {}
    if peers:
        found["Harper 2.10"] = {name: harper([row.text for row in sets[name]]) for name in sets}
    found |= proofreading.own_findings(run, sets, cache)
    lines = []
    for system, of in found.items():
        precision, right = score(sets[ESSAYS], of[ESSAYS])
        alarms = [
            proofreading.false_alarms(sets[CLEAN], findings)
            for findings in (proofreading.without(of[CLEAN], FindingKind.PUNCTUATION), of[CLEAN])
        ]
        lines.append([system, f"{precision:.1f}", *(f"{each:.2f}" for each in (right, *alarms))])
    header = ["Precision, %", "Right findings", "False alarms", "With punctuation"]
    return table(["Essays", *header], lines)


def main(
    data: Annotated[Path, typer.Argument(help="The folder that holds eval.")],
    peers: Annotated[bool, typer.Option(help="Measure Harper too.")] = True,
    cache: proofreading.CacheOption = None,
) -> None:
    """Print how many of proofreading's findings in the essays are right, and its false alarms."""
    print(accuracy(proofreading.run_of(data), peers, cache))


if __name__ == "__main__":
    typer.run(main)
