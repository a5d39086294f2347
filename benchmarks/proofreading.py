"""Proofreading beside Aspell and Harper, and its speed.

It is measured on the odd lines of each test set; ``benchmarks.fit_proofreading`` fits on the even
ones. ``python -m benchmarks.proofreading DATA --no-peers --cache FILE`` is the quick way to try a
change.
"""

import json
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from benchmarks import drafts
from benchmarks.drafts import Row
from benchmarks.run import Run
from benchmarks.tables import table
from foretype import Finding, FindingKind, Predictor
from foretype.boost.setup import store
from foretype.text.tokens import key_of

ERROR_SETS = {"proofreading_adults.jsonl": "Adults", "proofreading_weak.jsonl": "Weak spellers"}
CLEAN = "clean.txt"
SETS = (*ERROR_SETS, CLEAN)
FIT, REPORT = slice(0, None, 2), slice(1, None, 2)
TIMED_WORDS = (500, 2000)

CacheOption = Annotated[Path | None, typer.Option(help="Keeps the boost's scores between runs.")]


def rows_of(run: Run, name: str, half: slice) -> list[Row]:
    """Half of a test set."""
    lines = run.test_lines(name)[half]
    return [Row(line) if name == CLEAN else Row(**json.loads(line)) for line in lines]


def mends(text: str, start: int, end: int, fix: str, error: tuple[int, int, str]) -> bool:
    """Whether ``fix`` for ``[start:end]`` mends the error, in any letter case."""
    first, last, right = error
    return key_of(text[:start] + fix + text[end:]) == key_of(text[:first] + right + text[last:])


def marked_and_mended(rows: Iterable[Row], findings: Iterable[list[Finding]]) -> list[float]:
    """Both as percentages of the errors. A finding that asks only for a capital marks none."""
    marked, mended = [], []
    for row, found in zip(rows, findings, strict=True):
        for error in (error for error in row.errors if error[2]):
            over = [f for f in found if f.start < error[1] and error[0] < f.end]
            fixed = any(
                mends(row.text, f.start, f.end, fix, error)
                for f in over
                for fix in f.suggestions[:1]
            )
            mended.append(fixed)
            marked.append(fixed or not all(_only_case(row.text, f) for f in over))
    return [100 * mean(marked), 100 * mean(mended)]


def false_alarms(rows: Sequence[Row], findings: Iterable[list[Finding]]) -> float:
    """Findings for each 100 words of clean text, but for those that ask only for another case."""
    pairs = zip(rows, findings, strict=True)
    alarms = sum(not _only_case(row.text, finding) for row, found in pairs for finding in found)
    return 100 * alarms / sum(len(row.text.split()) for row in rows)


def without(findings: Iterable[list[Finding]], *kinds: FindingKind) -> list[list[Finding]]:
    """Each text's findings, but for those of some kinds."""
    return [[each for each in found if each.kind not in kinds] for found in findings]


def sure_fixes(rows: Iterable[Row], findings: Iterable[list[Finding]]) -> list[bool]:
    """For each sure fix of a marked error, whether it mends it."""
    return [
        mends(row.text, each.start, each.end, each.suggestions[0], error)
        for row, found in zip(rows, findings, strict=True)
        for each in found
        for error in row.errors
        if each.sure and error[2] and (each.start, each.end) == tuple(error[:2])
        if not _only_case(row.text, each)
    ]


def own_findings(
    run: Run, sets: dict[str, list[Row]], cache: Path | None
) -> dict[str, dict[str, list[list[Finding]]]]:
    """Foretype's findings in each row of each set, without the boost and with it."""
    with Predictor() as predictor:
        weights = predictor.proofreader.weights
        plain = {name: drafts.read(predictor, rows) for name, rows in sets.items()}
        stages = {"**Foretype**": plain}
        if run.boost:
            stages["**Foretype, small boost**"] = drafts.answered(plain, predictor, cache)
    return {
        system: {name: drafts.findings(read[name], weights) for name in sets}
        for system, read in stages.items()
    }


def accuracy(run: Run, peers: bool = True, cache: Path | None = None) -> str:
    """Marked and mended errors, and false alarms, on the half that nothing was fitted to."""
    sets = {name: rows_of(run, name, REPORT) for name in SETS}
    found: dict[str, dict[str, list[list[Finding]]]] = {}
    if peers:
        from benchmarks.peers.checkers import aspell, harper

        for system, check in {"Aspell": aspell, "Harper 2.10": harper}.items():
            found[system] = {name: check([row.text for row in sets[name]]) for name in SETS}
    found |= own_findings(run, sets, cache)
    lines = []
    for system, everything in found.items():
        # These sets mark no punctuation. The essays measure that.
        of = {name: without(everything[name], FindingKind.PUNCTUATION) for name in SETS}
        figures = (marked_and_mended(sets[name], of[name]) for name in ERROR_SETS)
        cells = [f"{marked:.1f} / {mended:.1f}" for marked, mended in figures]
        sure = [hit for name in ERROR_SETS for hit in sure_fixes(sets[name], of[name])]
        right = f"{sum(sure)} of {len(sure)}" if sure else ""
        lines.append([system, *cells, f"{false_alarms(sets[CLEAN], of[CLEAN]):.2f}", right])
    header = ["Marked / mended, %", *ERROR_SETS.values(), "False alarms", "Sure fixes right"]
    return table(header, lines)


def measure(run: Run) -> str:
    """The time to the first finding and to the last, for the texts of each set run together."""
    lines = []
    for name, boost in {"No boost": None, "Small boost": "small"}.items():
        for file, writers in ERROR_SETS.items() if run.boost or not boost else ():
            words = " ".join(row.text for row in rows_of(run, file, REPORT)).split()
            times = [_times(" ".join(words[:count]), boost) for count in TIMED_WORDS]
            cells = [f"{seconds:.2f} s" for seconds in (times[0][0], *(last for _, last in times))]
            lines.append([f"{name}, {writers.lower()}", *cells])
    return table(["Proofreading", "First finding", *(f"{n:,} words" for n in TIMED_WORDS)], lines)


def _times(text: str, boost: str | None) -> tuple[float, float]:
    """Each text gets a new predictor, so that nothing is cached."""
    with Predictor(boost=boost) as predictor:
        started = time.perf_counter()
        times = [time.perf_counter() - started for _ in predictor.findings(text)]
        return times[0], time.perf_counter() - started


def _only_case(text: str, finding: Finding) -> bool:
    written = text[finding.start : finding.end].lower()
    return any(fix.lower() == written for fix in finding.suggestions[:1])


def run_of(data: Path) -> Run:
    """A run with the small boost, if it is installed. Nothing here needs a scratch folder."""
    return Run(data, Path(), store.place_of("small") if store.is_installed("small") else None)


def main(
    data: Annotated[Path, typer.Argument(help="The folder that holds eval.")],
    peers: Annotated[bool, typer.Option(help="Measure Aspell and Harper too.")] = True,
    cache: CacheOption = None,
) -> None:
    """Print how many errors proofreading marks and mends, and its false alarms."""
    print(accuracy(run_of(data), peers, cache))


if __name__ == "__main__":
    typer.run(main)
