"""Proofreads test sets in the editor's two stages, so that neither is done more than once."""

import json
import shelve
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from foretype import Finding, Predictor
from foretype.base.questions import AnyQuestion, SentenceQuestion
from foretype.boost import Boost
from foretype.correct.choices import Weights
from foretype.correct.draft import Draft
from foretype.correct.grammar import GrammarDraft


@dataclass(frozen=True)
class Row:
    """A text as it was written, and its errors. One whose right form is "" is not scored.

    A set that does not mark its errors gives ``corrections`` of the whole text.
    """

    text: str
    errors: Sequence[tuple[int, int, str]] = ()
    corrections: Sequence[str] = ()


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


def with_grammar(readings: Readings, change: Callable[[GrammarDraft], GrammarDraft]) -> Readings:
    """The same readings, with the grammar of each draft changed."""

    def changed(read: Read) -> Read:
        return read._replace(draft=replace(read.draft, grammar=change(read.draft.grammar)))

    return [(row, list(map(changed, reads))) for row, reads in readings]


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


def _answer(boost: Boost, scores: MutableMapping[str, float], question: AnyQuestion) -> list[float]:
    """Each alternative or rewording is cached by itself, so a shorter list costs nothing."""
    if isinstance(question, SentenceQuestion):
        keys = [json.dumps([question.sentence, *each]) for each in question.rewordings]
    else:
        context, alternatives, following = question
        keys = [json.dumps([context, each, following]) for each in alternatives]
    if any(key not in scores for key in keys):
        scores.update(zip(keys, boost.score(question), strict=True))
    return [scores[key] for key in keys]
