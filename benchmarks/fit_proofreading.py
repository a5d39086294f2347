"""Fits the proofreader's weights on the even lines of its test sets, and writes weights.json.

    python -m benchmarks.fit_proofreading DATA [--cache FILE]

The weights maximise the likelihood of the right choice, with a Gaussian prior centred on the plain
noisy channel. Each threshold is then the lowest that keeps the false alarms within ``ALARMS``.
The rivals are shortlisted with the weights as they were, so after a large change, run it twice.
The boosted weights are fitted with the small boost, and serve the larger ones too.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from benchmarks import drafts, proofreading
from benchmarks.drafts import Readings, Row
from benchmarks.proofreading import CLEAN, ERROR_SETS, FIT, SETS, rows_of
from benchmarks.run import Run
from foretype import Finding, Predictor
from foretype.correct.choices import WEIGHTS_FILE, Choice, Features, Task, Weights
from foretype.correct.grammar import GrammarDraft

ALARMS = 0.44  # for each 100 words; the limit is 0.5, and other text differs by about 0.06
STRICTEST = 0.6  # a word that is likelier wrong than this is underlined, whatever the alarms
PRIOR = {"ngrams": 1.0, "channel": 1.0, "known_slip": 4.0}  # the others are centred on 0
PRIOR_PRECISION = 0.3
NEWTON_STEPS = 15


def fit(run: Run, cache: Path | None) -> None:
    """Fit and write the weights. With no boost installed, the boost's are kept as they are."""
    with Predictor() as predictor:
        weights = dict(predictor.proofreader.weights)
        sets = {name: drafts.read(predictor, rows_of(run, name, FIT)) for name in SETS}
        sets = {
            name: drafts.with_grammar(each, lambda _: GrammarDraft()) for name, each in sets.items()
        }
        weights["ngrams"] = _fitted("ngrams", sets, weights)
        if run.boost:
            weights["boosted"] = _fitted(
                "boosted", drafts.answered(sets, predictor, cache), weights
            )
    fitted = {name: asdict(each) for name, each in weights.items()}
    WEIGHTS_FILE.write_text(json.dumps(fitted, indent=2) + "\n", "utf-8")


def _fitted(name: str, sets: dict[str, Readings], others: dict[str, Weights]) -> Weights:
    examples = [each for rows in sets.values() for each in _examples(rows)]
    real_word, non_word = (_regression([e for e in examples if e[0].task is task]) for task in Task)

    def findings(file: str, threshold: float) -> list[list[Finding]]:
        return drafts.findings(
            sets[file], {**others, name: Weights(real_word, non_word, threshold)}
        )

    low, high, clean = 0.0, STRICTEST, [row for row, _ in sets[CLEAN]]
    while high - low > 0.005:
        middle = (low + high) / 2
        is_within = proofreading.false_alarms(clean, findings(CLEAN, middle)) <= ALARMS
        low, high = (low, middle) if is_within else (middle, high)
    for file, writers in ERROR_SETS.items():
        rows = [row for row, _ in sets[file]]
        marked, mended = proofreading.marked_and_mended(rows, findings(file, high))
        print(
            f"{name}, {writers.lower()}, the fitted half: {marked:.1f} / {mended:.1f}", flush=True
        )
    return Weights(real_word, non_word, round(high, 3))


def _examples(rows: Readings) -> Iterable[tuple[Choice, int]]:
    """Each choice that the weights decide, and what is right: 0, or a rival counted from 1."""
    for row, reads in rows:
        for start, draft, answers in reads:
            choices = draft.choices
            if answers is not None:
                pairs = zip(draft.asked.values(), answers, strict=True)
                choices = [asked.answered(scores) for asked, scores in pairs]
            for choice in choices:
                if choice.rivals and (right := _right(choice, start, row)) is not None:
                    yield choice, right


def _right(choice: Choice, offset: int, row: Row) -> int | None:
    """None where the text is wrong in a way that says nothing about these rivals."""
    start, end = offset + choice.start, offset + choice.end
    for error in row.errors:
        if error[0] < end and start < error[1]:
            for number, rival in enumerate(choice.rivals, 1):
                if proofreading.mends(row.text, start, end, rival.text, error):
                    return number
                # The sets give no right form for an error of spacing, but its letters tell.
                is_respaced = rival.key.replace(" ", "") == choice.typed.replace(" ", "").lower()
                if is_respaced and not error[2] and (start, end) == tuple(error[:2]):
                    return number
            return 0 if choice.task is Task.NON_WORD and error[2] else None
    is_overlooked = any("known_slip" in rival.features for rival in choice.rivals)
    return None if is_overlooked else 0


def _regression(examples: Sequence[tuple[Choice, int]]) -> Features:
    """Conditional logistic regression, by Newton's method with a backtracking line search."""
    names = sorted({name for choice, _ in examples for r in choice.rivals for name in r.features})
    rows = [f for choice, _ in examples for f in ({}, *(r.features for r in choice.rivals))]
    features = np.array([[row.get(name, 0.0) for name in names] for row in rows])
    sizes = np.array([len(choice.rivals) + 1 for choice, _ in examples])
    starts = sizes.cumsum() - sizes
    right = starts + [number for _, number in examples]
    prior = np.array([PRIOR.get(name, 0.0) for name in names])

    def log_probabilities(weights: np.ndarray) -> np.ndarray:
        scores = features @ weights
        return np.asarray(scores - np.logaddexp.reduceat(scores, starts).repeat(sizes))

    def loss(weights: np.ndarray) -> float:
        penalty = PRIOR_PRECISION / 2 * np.square(weights - prior).sum()
        return float(penalty - log_probabilities(weights)[right].sum())

    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        weighted = features * np.exp(log_probabilities(weights))[:, None]
        means = np.add.reduceat(weighted, starts)
        gradient = means.sum(0) - features[right].sum(0) + PRIOR_PRECISION * (weights - prior)
        hessian = weighted.T @ features - means.T @ means + PRIOR_PRECISION * np.eye(len(names))
        step = np.linalg.solve(hessian, gradient)
        while loss(weights - step) > loss(weights):
            step /= 2
        weights -= step
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def main(
    data: Annotated[Path, typer.Argument(help="The folder that holds eval.")],
    cache: proofreading.CacheOption = None,
) -> None:
    """Fit the proofreader's weights. ``benchmarks.proofreading`` reports on the other half."""
    fit(proofreading.run_of(data), cache)


if __name__ == "__main__":
    typer.run(main)
