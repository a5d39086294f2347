"""What the n-grams make of a passage, and the findings that follow with or without the boost."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from foretype.base.questions import AnyQuestion, Question
from foretype.base.suggestion import Finding, FindingKind
from foretype.correct.choices import Choice, Task, Weights
from foretype.correct.edits import Judged, ScoredEdit
from foretype.correct.grammar import GrammarDraft

SUGGESTIONS = 5
WORTH_SHOWING = {Task.REAL_WORD: 0.05, Task.NON_WORD: 0.005}  # of the best rival's probability
# A fix may be applied unseen if it is so probable, and has so much of all the rivals' probability.
SAFE, SAFE_SHARE = 0.7, 0.95
# Of the threshold. A weak speller cannot see these mistakes, and the examples settle a false alarm.
SOUND_ALIKE_THRESHOLD = 0.6
BEYOND_DOUBT = 0.9  # the probability that the text is wrong
DOUBTS_CORRECTION = 0.6  # the probability of another fix than the one that Space made
ADJACENT = 2  # findings that are fewer characters apart are on words side by side

_CAPITALS = (FindingKind.CAPITAL, FindingKind.SENTENCE_CAPITAL)


class Asked(NamedTuple):
    """A choice that is cut down to its shortlist, and the question that would settle it."""

    choice: Choice
    question: Question

    def answered(self, scores: Sequence[float]) -> Choice:
        """The choice, with the boost's log-odds of each rival.

        They are the odds against the word as it stands if that is real, or else against the best.
        """
        if self.choice.task is Task.REAL_WORD:
            base, *others = scores
        else:
            base, others = max(scores), list(scores)
        pairs = zip(self.choice.rivals, others, strict=True)
        rivals = [rival.adding({"boost": score - base}) for rival, score in pairs]
        return replace(self.choice, rivals=rivals)


@dataclass(frozen=True, slots=True)
class Draft:
    """``asked`` holds the choices that the n-grams leave open, by their index in ``choices``."""

    edits: Sequence[ScoredEdit]
    choices: Sequence[Choice]
    asked: Mapping[int, Asked]
    weights: Mapping[str, Weights]
    grammar: GrammarDraft = field(default_factory=GrammarDraft)

    @property
    def questions(self) -> list[AnyQuestion]:
        """What to ask the boost. The longest context goes first, and the others are its starts."""
        questions = [asked.question for asked in self.asked.values()]
        questions += [edit.question for edit in self.edits if edit.question]
        questions.sort(key=lambda question: len(question.context), reverse=True)
        return [self.grammar.question, *questions] if self.grammar.question else [*questions]

    def findings(self, answers: Sequence[Sequence[float]] | None = None) -> list[Finding]:
        """The findings in the text's order, given the boost's answer to each question, or none."""
        return [self.grammar.explained(each) for each in winners(self.judged(answers))]

    def judged(self, answers: Sequence[Sequence[float]] | None = None) -> list[Judged]:
        """Every finding that its own scores allow, before they compete."""
        scores = self.by_question(answers)
        judged = [edit.judged(edit.question and scores.get(edit.question)) for edit in self.edits]
        for index, choice in enumerate(self.choices):
            if answers is not None and (asked := self.asked.get(index)):
                answered = asked.answered(scores[asked.question])
                judged.append(_judged(answered, self.weights["boosted"]))
            else:
                judged.append(_judged(choice, self.weights["ngrams"]))
        judged += self.grammar.judged(self.grammar.question and scores.get(self.grammar.question))
        return [each for each in judged if each]

    def by_question(
        self, answers: Sequence[Sequence[float]] | None
    ) -> dict[AnyQuestion, Sequence[float]]:
        """The boost's answers, which come in the order of ``questions``."""
        return {} if answers is None else dict(zip(self.questions, answers, strict=True))

    def certain(self) -> list[Finding]:
        """The findings whose underlines no answer can take away. Their fixes may yet change."""
        return winners(each for each in self._unasked() if each and not each.is_contextual)

    def _unasked(self) -> Iterator[Judged | None]:
        yield from (edit.judged() for edit in self.edits if not edit.question)
        for choice in self.choices:
            if choice.task is Task.NON_WORD and not choice.corrected_to:
                yield _judged(choice, self.weights["ngrams"])


def winners(judged: Iterable[Judged]) -> list[Finding]:
    """At most one finding for each stretch of text, in the text's order.

    A wrong word makes its neighbours fit badly too. So of two findings side by side that only the
    context shows, the less likely one goes, unless it is beyond doubt.
    """
    kept: list[Judged] = []
    ranked = sorted(judged, key=_precedence, reverse=True)
    for each in ranked:
        if any(_gives_way(each.finding, other.finding) for other in ranked):
            continue
        if any(_are_within(0, each.finding, other.finding) for other in kept):
            continue
        causes = (other.finding for other in kept if other.is_contextual)
        is_explained = any(_are_within(ADJACENT, each.finding, cause) for cause in causes)
        if not (is_explained and each.is_contextual and each.probability < BEYOND_DOUBT):
            kept.append(each)
    return sorted((each.finding for each in kept), key=lambda found: (found.start, found.end))


def _gives_way(finding: Finding, other: Finding) -> bool:
    """Whether its fix is a contraction, and the other puts a missing word beside it.

    Both add a word, but only the second keeps what was written: "I want go" lacks "to", and "won't"
    would say the opposite.
    """
    is_contraction = finding.kind is FindingKind.WRONG_WORD and "'" in finding.suggestions[0]
    is_insertion = other.kind is FindingKind.GRAMMAR and other.start == other.end
    return is_contraction and is_insertion and _are_within(ADJACENT, finding, other)


def _precedence(judged: Judged) -> tuple[int, float]:
    """The likelier of two findings wins, but for these exceptions.

    A fix that joins two words, or gives a known name its capital, also explains why its words look
    misspelt. A missing capital is the least of a word's faults, unless it is safe to add.
    """
    finding = judged.finding
    joins = finding.kind is FindingKind.SPACING and judged.is_contextual
    if joins or (finding.kind is FindingKind.CAPITAL and finding.sure):
        return 1, judged.probability
    return -1 if finding.kind in _CAPITALS else 0, judged.probability


def _are_within(gap: int, one: Finding, other: Finding) -> bool:
    """Whether they are fewer than ``gap`` characters apart; with 0, whether they overlap."""
    is_same_place = (one.start, one.end) == (other.start, other.end)  # as two insertions can be
    return is_same_place or (other.start < one.end + gap and one.start < other.end + gap)


def _judged(choice: Choice, weights: Weights) -> Judged | None:
    """The choice's finding, if it has one."""
    probabilities = weights.probabilities(choice)
    best, wrong = float(probabilities.max(initial=0.0)), float(probabilities.sum())
    order = np.argsort(-probabilities, kind="stable")[:SUGGESTIONS].tolist()
    least = best * WORTH_SHOWING[choice.task]
    rivals = [choice.rivals[index] for index in order if probabilities[index] >= least]
    if choice.corrected_to:
        if best < DOUBTS_CORRECTION or rivals[0].key == choice.corrected_to:
            return None
        others = [rival.text for rival in rivals if rival.key != choice.corrected_to]
        doubt = Finding(choice.start, choice.end, FindingKind.CORRECTION, (*others, choice.typed))
        return Judged(doubt, best, is_contextual=False)

    texts = tuple(rival.text for rival in rivals)
    kind = rivals[0].kind if rivals else FindingKind.SPELLING
    if choice.task is Task.NON_WORD:
        is_known = bool(rivals) and "known_slip" in rivals[0].features
        is_clear = is_known or best >= max(SAFE, SAFE_SHARE * wrong)
        is_safe = is_clear and rivals[0].key in choice.allowed
        finding = Finding(choice.start, choice.end, kind, texts, is_safe)
        return Judged(finding, 1.0, is_contextual=False)

    threshold = weights.threshold
    if kind is FindingKind.SOUND_ALIKE:
        threshold *= SOUND_ALIKE_THRESHOLD
        texts = tuple(dict.fromkeys([*texts, *choice.sound_alikes]))
    if wrong < threshold:
        return None
    return Judged(Finding(choice.start, choice.end, kind, texts), wrong, is_contextual=True)
