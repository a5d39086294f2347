"""A change that something proposes for a stretch of a passage, and how its context judges it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from foretype.base.questions import Question
from foretype.base.suggestion import Finding, FindingKind

CERTAIN = -math.inf  # the margin of an edit that no context can speak against, such as a capital
NEVER = math.inf
MOST_LOG_ODDS = 30.0


class Judged(NamedTuple):
    """A finding that has yet to compete with its neighbours."""

    finding: Finding
    probability: float  # that the text is wrong there
    is_contextual: bool  # only the words around it show that, so another mistake may be the cause


@dataclass(frozen=True, slots=True)
class CandidateEdit:
    """``text`` in place of ``[start:end]`` of a passage. With ``start == end`` it is an insertion.

    An edit's *gain* is log P(the edited text) - log P(the text as it stands), in nats. The edit
    becomes a finding if its gain is above its margin. A rule that is seldom wrong has a negative
    margin.
    """

    start: int
    end: int
    text: str
    kind: FindingKind
    margin: float = CERTAIN  # for the n-grams' gain, where the boost gives no answer
    boost_margin: float | None = None  # for the boost's gain; with None, the boost is not asked
    may_be_safe: bool = False  # it is a safe fix, unless its place is protected


@dataclass(frozen=True, slots=True)
class ScoredEdit:
    """An edit with its gain by the n-grams, and the question that the boost should answer."""

    edit: CandidateEdit
    gain: float = 0.0
    question: Question | None = None  # its alternatives are the text as it stands, and the edit

    def judged(self, scores: Sequence[float] | None = None) -> Judged | None:
        """The edit's finding, by the boost's scores or else by the n-grams; None if it loses."""
        edit = self.edit
        if scores is not None and edit.boost_margin is not None:
            as_written, edited = scores
            log_odds = edited - as_written - edit.boost_margin
        else:
            log_odds = self.gain - edit.margin
        if log_odds <= 0:
            return None
        finding = Finding(edit.start, edit.end, edit.kind, (edit.text,), edit.may_be_safe)
        probability = 1 / (1 + math.exp(-min(log_odds, MOST_LOG_ODDS)))
        return Judged(finding, probability, is_contextual=edit.margin != CERTAIN)
