"""What the n-grams make of a passage, and the findings that follow with or without the boost."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from foretype.base.suggestion import Finding, FindingKind
from foretype.correct.choices import Choice, Task, Weights

SUGGESTIONS = 5
WORTH_SHOWING = {Task.DETECT: 0.05, Task.MEND: 0.005}  # of the best rival's probability
# A fix may be applied unseen if it is so probable, and has so much of all the rivals' probability.
SURE, SURE_SHARE = 0.7, 0.95
# Of the threshold. A weak speller cannot see these mistakes, and the examples settle a false alarm.
SOUND_ALIKE_THRESHOLD = 0.6
BEYOND_DOUBT = 0.9  # the probability that a real word is wrong
DOUBTS_CORRECTION = 0.6  # the probability of another fix than the one that Space made


class Question(NamedTuple):
    """The arguments of the boost's ``score``. A real word is the first of its alternatives."""

    context: str
    alternatives: tuple[str, ...]
    following: str


class Asked(NamedTuple):
    """A choice that is cut down to its shortlist, and the question that would settle it."""

    choice: Choice
    question: Question

    def answered(self, scores: Sequence[float]) -> Choice:
        """The choice, with the boost's log odds of each rival: against a real word, or the best."""
        base, *others = scores if self.choice.task is Task.DETECT else [max(scores), *scores]
        pairs = zip(self.choice.rivals, others, strict=True)
        return replace(
            self.choice, rivals=[r.adding({"boost": score - base}) for r, score in pairs]
        )


@dataclass(frozen=True, slots=True)
class Draft:
    """``asked`` holds the choices that the n-grams leave open, by their index in ``choices``."""

    ruled: Sequence[Finding]
    choices: Sequence[Choice]
    asked: Mapping[int, Asked]
    weights: Mapping[str, Weights]
    is_protected: bool = False  # as the passage is

    @property
    def questions(self) -> list[Question]:
        """What to ask the boost, in the text's order, so that each context extends the last."""
        return [asked.question for asked in self.asked.values()]

    def findings(self, answers: Sequence[Sequence[float]] | None = None) -> list[Finding]:
        """The findings in the text's order, given the boost's answer to each question, or none."""
        weighed = [(choice, self.weights["ngrams"]) for choice in self.choices]
        if answers is not None:
            for (index, asked), scores in zip(self.asked.items(), answers, strict=True):
                weighed[index] = asked.answered(scores), self.weights["boosted"]
        return self._merged(weighed)

    def certain(self) -> list[Finding]:
        """The findings whose underlines no answer can take away. Their fixes may yet change."""
        return self._merged(
            (choice, self.weights["ngrams"])
            for choice in self.choices
            if choice.task is Task.MEND and not choice.corrected_to
        )

    def _merged(self, weighed: Iterable[tuple[Choice, Weights]]) -> list[Finding]:
        """One finding at most for each stretch of text.

        A wrong word makes its neighbours fit badly too, so of two real words side by side only the
        likelier mistake is marked, unless the other is beyond doubt too.
        """
        judged = [(choice, *found) for choice, by in weighed if (found := _judged(choice, by))]
        judged.sort(key=lambda each: (" " in each[0].typed, each[2]), reverse=True)
        kept: list[Finding] = []
        real: list[Finding] = []
        ungrammatical = [each for each in self.ruled if each.kind is FindingKind.GRAMMAR]
        for choice, finding, wrong in judged:
            is_real = choice.task is Task.DETECT
            is_explained = (
                is_real and wrong < BEYOND_DOUBT and _near(finding, real + ungrammatical, 2)
            )
            if not (is_explained or _near(finding, kept, 0)):
                kept.append(finding)
                real += [finding] * is_real
        for finding in self.ruled:
            others = _near(finding, kept, 0)
            if all(
                other not in self.ruled and _overrules(finding, other, real) for other in others
            ):
                kept = [*(other for other in kept if other not in others), finding]
        if self.is_protected:
            kept = [replace(finding, sure=False) for finding in kept]
        return sorted(kept, key=lambda finding: finding.start)


def _overrules(ruled: Finding, weighed: Finding, real: list[Finding]) -> bool:
    """A sure rule beats a doubt about a real word. Spelling goes before a sentence's capital."""
    if not ruled.sure or ruled.kind is FindingKind.SENTENCE_CAPITAL:
        return False
    return weighed in real or ruled.kind is FindingKind.CAPITAL


def _near(finding: Finding, others: list[Finding], gap: int) -> list[Finding]:
    """Those that are less than ``gap`` characters away from it; with 0, those that overlap it."""
    return [o for o in others if o.start < finding.end + gap and finding.start < o.end + gap]


def _judged(choice: Choice, weights: Weights) -> tuple[Finding, float] | None:
    """The choice's finding, if it has one, and the probability that the text is wrong there."""
    probabilities = weights.probabilities(choice)
    best, wrong = float(probabilities.max(initial=0.0)), float(probabilities.sum())
    order = np.argsort(-probabilities, kind="stable")[:SUGGESTIONS].tolist()
    least = best * WORTH_SHOWING[choice.task]
    rivals = [choice.rivals[index] for index in order if probabilities[index] >= least]
    texts = tuple(rival.text for rival in rivals)
    if choice.corrected_to:
        if best < DOUBTS_CORRECTION or rivals[0].key == choice.corrected_to:
            return None
        texts = (
            *(rival.text for rival in rivals if rival.key != choice.corrected_to),
            choice.typed,
        )
        return Finding(choice.start, choice.end, FindingKind.CORRECTION, texts), best
    kind = rivals[0].kind if rivals else FindingKind.SPELLING
    leniency = SOUND_ALIKE_THRESHOLD if kind is FindingKind.SOUND_ALIKE else 1.0
    if choice.task is Task.DETECT and wrong < leniency * weights.threshold:
        return None
    if kind is FindingKind.SOUND_ALIKE:
        texts = tuple(dict.fromkeys([*texts, *choice.sound_alikes]))
    is_known = bool(rivals) and "known_slip" in rivals[0].features
    is_sure = choice.may_be_sure and (is_known or best >= max(SURE, SURE_SHARE * wrong))
    finding = Finding(choice.start, choice.end, kind, texts, is_sure)
    return finding, 1.0 if choice.task is Task.MEND else wrong
