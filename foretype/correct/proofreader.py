"""Reads a passage with the rules and the n-grams, and shortlists the boost's questions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from foretype.base.suggestion import Finding
from foretype.correct.choices import Choice, Rival, Task, fitted_weights
from foretype.correct.draft import Asked, Draft, Question
from foretype.correct.knowledge import knowledge_of
from foretype.correct.passages import Passage, passages
from foretype.correct.rivals import Rivals
from foretype.correct.rules import Rules
from foretype.correct.weigher import Steps, Weigher
from foretype.correct.words import WordCounts, Words
from foretype.predict.context import Mixer
from foretype.predict.selector import Selector
from foretype.spelling.lexicon import DocumentWords, Lexicon
from foretype.text.tokens import key_of, plain

Score = Callable[[str, Sequence[str], str], Sequence[float]]  # the boost's ``score``

# These three trade the errors that the boost finds against its time.
WORTH_ASKING = 0.015  # a rival's least probability by the n-grams
SHORTLIST = {Task.DETECT: 3, Task.MEND: 5}  # rivals
SETTLED = 0.95  # the boost is not asked about a choice whose best rival is so likely

MENDED = 0.4  # a slip is read as its best rival, in other words' contexts, if that is so likely
PRIOR_WORDS = 5  # right words that every passage is credited with, when its slips are counted


class Proofreader:
    """Finds what to underline, and the fixes for each."""

    def __init__(self, mixer: Mixer, selector: Selector, lexicon: Lexicon) -> None:
        self.weights = fitted_weights()
        self._lexicon = lexicon
        self._knowledge = knowledge = knowledge_of(lexicon.language.code)
        self._rules = Rules(selector, lexicon, knowledge)
        rivals = Rivals(selector, lexicon, knowledge)
        self._weigher = Weigher(mixer, selector, lexicon, rivals, self.weights)

    def findings(
        self, text: str, document: DocumentWords | None = None, score: Score | None = None
    ) -> Iterator[Finding]:
        """The findings of a text in its order, each passage's as soon as that is read."""
        for start, draft in self.drafts(text, document):
            answers = [score(*question) for question in draft.questions] if score else None
            yield from (finding.shifted(start) for finding in draft.findings(answers))

    def drafts(
        self, text: str, document: DocumentWords | None = None
    ) -> Iterator[tuple[int, Draft]]:
        """Each passage's start and draft. Without a ``document``, the text is the whole of one."""
        document = document or WordCounts(self._lexicon.language.tokeniser.keys(text))
        return ((start, self.draft(passage, document)) for start, passage in self.passages(text))

    def passages(self, text: str) -> Iterator[tuple[int, Passage]]:
        """Each passage of ``text``, after its start."""
        return passages(text, self._lexicon.language)

    def examples(self, words: Sequence[str]) -> list[str]:
        """A short use of each word that sounds like another of these; "" for the rest."""
        keys, alike = list(map(key_of, words)), self._knowledge.sound_alikes
        examples = self._knowledge.examples
        return [examples.get(k, "") if set(alike.get(k, ())) & set(keys) else "" for k in keys]

    def draft(self, passage: Passage, document: DocumentWords) -> Draft:
        """``read``, all at once."""
        steps = self.read(passage, document)
        while True:
            try:
                next(steps)
            except StopIteration as stop:
                draft: Draft = stop.value
                return draft

    def read(self, passage: Passage, document: DocumentWords) -> Steps[Draft]:
        """Make a passage's draft, in short steps.

        The slips go first, so that the real words are judged in a context that is mended.
        """
        words, choices = Words(passage), []
        yield from words.read(self._lexicon, document)
        ruled: list[Finding] = []
        for found in self._rules.findings(words, document):
            ruled += found
            yield
        for index, word in enumerate(words.row):
            if word.is_slip and (fix := self._rules.shift_slip(word)):
                ruled.insert(0, fix)
            elif word.is_slip:
                yield
                choices.append((yield from self._weigher.slip(words, index, plain(word.text))))
                word.mended = self._likely_fix(choices[-1])
        care = {
            "slips_near": 10 * len(choices) / (len(words.row) + PRIOR_WORDS),
            "any_slip": float(bool(choices)),
            "rules_broken": min(len(ruled), 3),
        }
        for index in range(len(words.row) - words.unripe):
            yield
            choices += yield from self._weigher.others(words, index, care)
        choices.sort(key=lambda choice: choice.start)
        asked = {i: each for i, choice in enumerate(choices) if (each := self._ask(choice, words))}
        return Draft(ruled, choices, asked, self.weights, passage.is_protected)

    def _likely_fix(self, choice: Choice) -> Rival | None:
        probabilities = self.weights["ngrams"].probabilities(choice)
        is_likely = (probabilities >= MENDED).any()
        return choice.rivals[int(probabilities.argmax())] if is_likely else None

    def _ask(self, choice: Choice, words: Words) -> Asked | None:
        """The question about a choice that the n-grams leave open."""
        probabilities = self.weights["ngrams"].probabilities(choice)
        likeliest = np.argsort(-probabilities, kind="stable")[: SHORTLIST[choice.task]].tolist()
        rivals = [choice.rivals[i] for i in likeliest if probabilities[i] > WORTH_ASKING]
        as_typed = [choice.typed] if choice.task is Task.DETECT else []
        alternatives = (*as_typed, *(rival.text for rival in rivals))
        if len(alternatives) < 2 or probabilities.max() > SETTLED:
            return None
        context, following = words.sides(choice.start, choice.end)
        return Asked(replace(choice, rivals=rivals), Question(context, alternatives, following))
