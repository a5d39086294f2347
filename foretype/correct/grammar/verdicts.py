"""Decides which candidates become findings, by a logistic model of their scores and clues."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from foretype.base.questions import SentenceQuestion
from foretype.base.suggestion import Finding, FindingKind, Mistake
from foretype.correct.choices import Features
from foretype.correct.edits import Judged
from foretype.correct.grammar.candidates import Candidate
from foretype.correct.grammar.edits import Edit
from foretype.correct.rulebook import FOLDER

WEIGHTS_FILE = FOLDER / "grammar-weights.json"  # written by ``python -m benchmarks.fit_grammar``

MOST_GAIN = 12.0  # nats; a greater gain tells no more
LEAST_COMMA_GAIN = -2.0  # both models learned from text that often leaves commas out
SUGGESTIONS = 3
WORTH_SHOWING = 0.4  # of the best suggestion's probability
LEAST_RUN_ON = 0.8  # a probability; a wrong full stop does more harm than a wrong comma


@dataclass(frozen=True, slots=True)
class GrammarWeights:
    """The fitted values for the n-grams alone, or for the n-grams and the boost."""

    weights: Features
    thresholds: Mapping[str, float]  # the least probability of a finding of each kind

    def probability(self, features: Features) -> float:
        """That an edit with these features is right."""
        log_odds = sum(self.weights.get(name, 0.0) * value for name, value in features.items())
        return 1 / (1 + math.exp(-log_odds))


@cache
def fitted_weights() -> dict[str, GrammarWeights]:
    """The weights for "ngrams" and for "boosted"."""
    fitted = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    return {name: GrammarWeights(**values) for name, values in fitted.items()}


def kind_of(mistake: Mistake) -> FindingKind:
    """The kind of finding that a mistake gets, and so the switch that turns it off."""
    is_mark = mistake in (Mistake.MISSING_COMMA, Mistake.RUN_ON)
    return FindingKind.PUNCTUATION if is_mark else FindingKind.GRAMMAR


@dataclass(frozen=True, slots=True)
class GrammarDraft:
    """A passage's candidates, the clues about each, and the question that scores them all."""

    candidates: Sequence[Candidate] = ()
    clues: Sequence[Features] = ()
    question: SentenceQuestion | None = None
    weights: Mapping[str, GrammarWeights] = field(default_factory=fitted_weights)

    def features(self, answer: Sequence[float] | None) -> Iterator[tuple[Candidate, Features]]:
        """Each candidate that gains enough to count, by the boost or else by the n-grams."""
        for index, candidate in enumerate(self.candidates):
            gain = candidate.gain if answer is None else answer[index]
            is_comma = candidate.edit.mistake is Mistake.MISSING_COMMA
            if gain <= (LEAST_COMMA_GAIN if is_comma else 0):
                continue
            gains = {f"ngrams {_shape(candidate.edit)}": candidate.gain}
            if answer is not None:
                gains[f"boost {_shape(candidate.edit)}"] = gain
                gains["both"] = min(gain, candidate.gain)
                gains["behind_rival"] = max(0.0, self._best_rival(candidate, answer) - gain)
            scores = {name: min(value, MOST_GAIN) for name, value in gains.items()}
            yield candidate, {candidate.edit.mistake: 1.0, **scores, **self.clues[index]}

    def _best_rival(self, candidate: Candidate, answer: Sequence[float]) -> float:
        """The best gain of another edit beside it, which may explain why the text reads badly."""
        rivals = (
            gain
            for other, gain in zip(self.candidates, answer, strict=True)
            if other is not candidate and abs(other.edit.first - candidate.edit.first) <= 1
        )
        return max(rivals, default=-math.inf)

    def judged(self, answer: Sequence[float] | None) -> list[Judged]:
        """The findings. Edits that touch are different fixes for one mistake, so only one wins."""
        weights = self.weights["ngrams" if answer is None else "boosted"]
        probabilities = {each: weights.probability(of) for each, of in self.features(answer)}
        ranked = sorted(probabilities, key=probabilities.__getitem__, reverse=True)
        likely = [each for each in ranked if probabilities[each] >= _threshold(each, weights)]
        # A comma between two sentences would be a mistake itself, so a likely full stop goes first.
        likely.sort(key=lambda each: each.edit.mistake is not Mistake.RUN_ON)
        judged = []
        while likely:
            best, mistake = likely[0], likely[0].edit.mistake
            least = WORTH_SHOWING * probabilities[best]
            others = [c for c in ranked if _are_alike(c, best) and probabilities[c] >= least]
            texts = tuple(dict.fromkeys(each.text for each in (best, *others)))[:SUGGESTIONS]
            finding = Finding(best.start, best.end, kind_of(mistake), texts, mistake=mistake)
            judged.append(Judged(finding, probabilities[best], is_contextual=True))
            likely = [each for each in likely if not _touch(each.edit, best.edit)]
        return judged

    def explained(self, finding: Finding) -> Finding:
        """A wrong word's finding, as one of grammar if its fix is another form of the word."""
        if finding.kind is FindingKind.WRONG_WORD:
            fix = finding.start, finding.end, finding.suggestions[0]
            for each in self.candidates:
                if (each.start, each.end, each.text) == fix:
                    return replace(finding, kind=FindingKind.GRAMMAR, mistake=each.edit.mistake)
        return finding


def _shape(edit: Edit) -> str:
    """A shorter text is likelier, whatever it says. So each shape of edit has its own weights."""
    if edit.first == edit.end:
        return "insertion"
    return "replacement" if edit.key else "deletion"


def _threshold(candidate: Candidate, weights: GrammarWeights) -> float:
    mistake = candidate.edit.mistake
    threshold = weights.thresholds[kind_of(mistake)]
    return max(threshold, LEAST_RUN_ON) if mistake is Mistake.RUN_ON else threshold


def _are_alike(one: Candidate, other: Candidate) -> bool:
    """Whether they change the same text, and one finding can offer both."""
    is_same_kind = kind_of(one.edit.mistake) is kind_of(other.edit.mistake)
    return is_same_kind and (one.start, one.end) == (other.start, other.end)


def _touch(one: Edit, other: Edit) -> bool:
    return one.first <= other.end and other.first <= one.end
