"""The parts of the tuner, ``benchmarks.tune``, and what they share."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from foretype.base import fitted

RIDGE = 2.0  # the penalty on each squared weight of a regression, where a row weighs about 1
T = TypeVar("T")


def fitting_half(items: Sequence[T]) -> Sequence[T]:
    """The lines or rows that constants may be fitted on."""
    return items[0::2]


def reporting_half(items: Sequence[T]) -> Sequence[T]:
    """The others, which every published figure is from."""
    return items[1::2]


def store(values: Mapping[str, float | dict[str, float]]) -> None:
    """Use these constants from now on, and write them into ``foretype/base/fitted.py``."""
    path = Path(fitted.__file__)
    source = path.read_text("utf-8")
    for name, value in values.items():
        if isinstance(value, dict):
            rows = "".join(f'    "{key}": {_rounded(each)},\n' for key, each in value.items())
            pattern, text = rf"(?ms)^({name}\b[^=]*= )\{{.*?\}}", f"{{\n{rows}}}"
            setattr(fitted, name, {key: _rounded(each) for key, each in value.items()})
        else:
            pattern, text = rf"(?m)^({name} = )\S+", str(_rounded(value))
            setattr(fitted, name, _rounded(value))
        source, found = re.subn(pattern, rf"\g<1>{text}", source)
        if found != 1:
            raise LookupError(f"{path} has no constant {name}.")
    path.write_text(source, "utf-8")


def coordinate_search(
    names: Sequence[str],
    objective: Callable[[], float],
    steps: Callable[[str, float, int], Sequence[float]],
    rounds: int,
    least_gain: float = 0.0,
) -> dict[str, float]:
    """Raise ``objective`` by changing one constant at a time, and return the best values.

    ``steps`` gives the values to try, from a constant's name, its value and the round.
    """
    best = objective()
    for number in range(rounds):
        for name in names:
            kept = getattr(fitted, name)
            for value in steps(name, kept, number):
                setattr(fitted, name, value)
                if (score := objective()) > best + least_gain:
                    best, kept = score, value
                    break
            setattr(fitted, name, kept)
    return {name: getattr(fitted, name) for name in names}


def logistic_regression(
    rows: Sequence[Mapping[str, float]], labels: Sequence[bool], weights: Sequence[float]
) -> dict[str, float]:
    """The coefficient of each feature, by Newton's method. One that a row lacks is 0 there."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    table = np.array([[row.get(name, 0.0) for name in names] for row in rows], float)
    found, weight = np.zeros(len(names)), np.array(weights)
    for _ in range(20):
        predicted = (1 + np.tanh(table @ found / 2)) / 2
        gradient = table.T @ (weight * (predicted - np.array(labels))) + RIDGE * found
        curvature = table.T * (weight * predicted * (1 - predicted)) @ table
        found -= np.linalg.solve(curvature + RIDGE * np.eye(len(names)), gradient)
    return dict(zip(names, found.tolist(), strict=True))


def _rounded(value: float) -> float:
    return float(f"{value:.3g}")
