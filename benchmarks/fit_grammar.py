"""Fits the grammar check's weights, and writes grammar-weights.json.

    python -m benchmarks.fit_grammar DATA [--cache FILE]

A logistic regression tells right candidates from wrong ones, on the even lines of the essays and of
the web text and on the project's own examples. Each threshold is then the lowest that keeps the
false alarms within ``ALARMS``, but no lower than ``LEAST``.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import numpy as np
import regex
import typer

from benchmarks import drafts, essays, proofreading
from benchmarks.drafts import Readings, Row
from benchmarks.essays import ESSAYS
from benchmarks.proofreading import CLEAN, FIT
from benchmarks.run import Run
from foretype import Finding, FindingKind, Predictor
from foretype.correct.choices import Features, fitted_weights
from foretype.correct.grammar import verdicts
from foretype.correct.grammar.verdicts import GrammarWeights

EXAMPLES = Path(__file__).with_name("fitting") / "grammar-examples.txt"

# That the grammar check may add for each 100 words of the web text.
ALARMS = {FindingKind.GRAMMAR: 0.17, FindingKind.PUNCTUATION: 0.45}
# The least probability of a finding. The n-grams see too little of a sentence to be as bold.
LEAST = {
    "ngrams": {FindingKind.GRAMMAR: 0.75, FindingKind.PUNCTUATION: 0.65},
    "boosted": {FindingKind.GRAMMAR: 0.65, FindingKind.PUNCTUATION: 0.45},
}
EXAMPLE_WEIGHT = 3  # the examples are few, but they are the most like our users' writing
PRIOR_PRECISION = 0.3
NEWTON_STEPS = 20

_MARKED = regex.compile(r"\[(.*?)>(.*?)\]")


def fit(run: Run, cache: Path | None) -> None:
    """Fit and write the weights. With no boost installed, the boost's are kept as they are."""
    rows = {
        ESSAYS: essays.essay_rows(run, FIT),
        CLEAN: proofreading.rows_of(run, CLEAN, FIT),
        EXAMPLES.name: list(_example_rows()),
    }
    weights = dict(verdicts.fitted_weights())
    with Predictor() as predictor:
        sets = {name: drafts.read(predictor, each) for name, each in rows.items()}
        weights["ngrams"] = fitted("ngrams", sets)
        if run.boost:
            weights["boosted"] = fitted("boosted", drafts.answered(sets, predictor, cache))
    values = {name: asdict(each) for name, each in weights.items()}
    verdicts.WEIGHTS_FILE.write_text(json.dumps(values, indent=2) + "\n", "utf-8")


def fitted(name: str, sets: dict[str, Readings]) -> GrammarWeights:
    """The weights and thresholds of one stage, "ngrams" or "boosted"."""
    rows = [*sets[ESSAYS], *sets[CLEAN], *sets[EXAMPLES.name] * EXAMPLE_WEIGHT]
    weights = _regression(list(_examples(rows)))
    clean = [row for row, _ in sets[CLEAN]]

    def findings(file: str, thresholds: dict[str, float]) -> list[list[Finding]]:
        return _findings(sets[file], GrammarWeights(weights, thresholds))

    def alarms(thresholds: dict[str, float]) -> float:
        return proofreading.false_alarms(clean, findings(CLEAN, thresholds))

    silent: dict[str, float] = dict.fromkeys(ALARMS, 1.0)
    others, thresholds = alarms(silent), dict(silent)
    for kind, most in ALARMS.items():
        tried = (percent / 100 for percent in range(round(100 * LEAST[name][kind]), 101))
        thresholds[kind] = next(t for t in tried if alarms(silent | {kind: t}) <= others + most)
    for file in (ESSAYS, EXAMPLES.name):
        precision, right = essays.score([row for row, _ in sets[file]], findings(file, thresholds))
        print(f"{name}, {file}, as fitted: {precision:.1f}% right, {right:.2f} in 100 words")
    print(f"{name}, false alarms, as fitted: {alarms(thresholds):.2f}; {others:.2f} are others'")
    return GrammarWeights(weights, thresholds)


def _example_rows() -> Iterator[Row]:
    """Each example with its mistake, and then without."""
    for line in EXAMPLES.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            wrong, right = _MARKED.sub(r"\1", line), _MARKED.sub(r"\2", line)
            yield from (Row(text, corrections=[right]) for text in dict.fromkeys([wrong, right]))


def _findings(readings: Readings, weights: GrammarWeights) -> list[list[Finding]]:
    stages = dict.fromkeys(LEAST, weights)
    reweighted = drafts.with_grammar(readings, lambda draft: replace(draft, weights=stages))
    return drafts.findings(reweighted, fitted_weights())


def _examples(readings: Readings) -> Iterator[tuple[Features, bool]]:
    """Each candidate's features, and whether it is right."""
    for row, reads in readings:
        for start, draft, answers in reads:
            question = draft.grammar.question
            answer = draft.by_question(answers).get(question) if question else None
            for each, features in draft.grammar.features(answer):
                yield (
                    features,
                    essays.improves(row, start + each.start, start + each.end, each.text),
                )


def _regression(examples: Sequence[tuple[Features, bool]]) -> Features:
    """Logistic regression with a Gaussian prior, by Newton's method."""
    names = sorted({name for features, _ in examples for name in features})
    rows = np.array([[features.get(name, 0.0) for name in names] for features, _ in examples])
    are_right = np.array([is_right for _, is_right in examples])
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        probabilities = 1 / (1 + np.exp(-rows @ weights))
        gradient = rows.T @ (probabilities - are_right) + PRIOR_PRECISION * weights
        hessian = (rows.T * probabilities * (1 - probabilities)) @ rows
        weights -= np.linalg.solve(hessian + PRIOR_PRECISION * np.eye(len(names)), gradient)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def main(
    data: Annotated[Path, typer.Argument(help="The folder that holds eval.")],
    cache: proofreading.CacheOption = None,
) -> None:
    """Fit the grammar check's weights. ``benchmarks.essays`` reports on the other half."""
    fit(proofreading.run_of(data), cache)


if __name__ == "__main__":
    typer.run(main)
