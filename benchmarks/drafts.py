"""Proofreads test sets in the editor's two stages, so that neither is done more than once."""

import json
import shelve
from collections.abc import Mapping, MutableMapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from foretype import Finding, Predictor
from foretype.boost import Boost
from foretype.correct import Draft, Question
from foretype.correct.choices import Weights


@dataclass(frozen=True)
class Row:
    """A text as it was written, and its errors. One whose right form is "" is not scored."""

    text: str
    errors: Sequence[tuple[int, int, str]] = ()


class Read(NamedTuple):
    """One passage of a row: its start, its draft and the boost's answers."""

    start: int
    draft: Draft
    answers: list[list[float]] | None = None


Readings = list[tuple[Row, list[Read]]]


def read(predictor: Predictor, rows: Sequence[Row]) -> Readings:
    """The n-grams' drafts of each row."""
    drafts = predictor.proofreader.drafts
    return [(row, [Read(start, draft) for start, draft in drafts(row.text)]) for row in rows]


def answered(
    sets: Mapping[str, Readings], predictor: Predictor, cache: Path | None
) -> dict[str, Readings]:
    """The same with the small boost's answers. Those that ``cache`` has are not asked again."""
    boost = Boost("small", predictor.model)
    with shelve.open(cache) if cache else nullcontext(dict[str, Any]()) as scores:
        answer = partial(_answer, boost, scores)
        return {
            name: [
                (row, [r._replace(answers=list(map(answer, r.draft.questions))) for r in reads])
                for row, reads in readings
            ]
            for name, readings in sets.items()
        }


def findings(readings: Readings, weights: Mapping[str, Weights]) -> list[list[Finding]]:
    """Each row's findings, by these weights."""
    return [
        [
            finding.shifted(start)
            for start, draft, answers in reads
            for finding in replace(draft, weights=weights).findings(answers)
        ]
        for _, reads in readings
    ]


def _answer(boost: Boost, scores: MutableMapping[str, float], question: Question) -> list[float]:
    context, alternatives, following = question
    keys = {each: json.dumps([context, each, following]) for each in alternatives}
    if new := [each for each in alternatives if keys[each] not in scores]:
        found = boost.score(context, new, following)
        scores.update({keys[each]: score for each, score in zip(new, found, strict=True)})
    return [scores[keys[each]] for each in alternatives]
