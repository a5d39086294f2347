"""Reads a passage with the rules and the n-grams, and shortlists the boost's questions."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import tee

import numpy as np

from foretype.base.questions import AnyQuestion
from foretype.base.suggestion import Finding, FindingKind
from foretype.correct.choices import Choice, Features, Rival, Task, fitted_weights
from foretype.correct.draft import Asked, Draft
from foretype.correct.edits import CandidateEdit, ScoredEdit
from foretype.correct.grammar import GrammarChecker
from foretype.correct.passages import Passage, passages
from foretype.correct.protections import Protections
from foretype.correct.rivals import Rivals
from foretype.correct.rulebook import rulebook_of
from foretype.correct.rules import Rules
from foretype.correct.scoring import Scorer, Steps
from foretype.correct.words import WordCounts, Words
from foretype.predict.context import Mixer
from foretype.predict.selector import Selector
from foretype.spelling.lexicon import DocumentWords
from foretype.text.tokens import key_of, plain

Score = Callable[[AnyQuestion], Sequence[float]]  # the boost's ``score``
# A source of candidate edits. It gives them in batches, each of which takes a short time to find.
Proposer = Callable[[Words], Iterable[Iterable[CandidateEdit]]]

# These three trade the errors that the boost finds against its time.
WORTH_ASKING = 0.015  # a rival's least probability by the n-grams
SHORTLIST = {Task.REAL_WORD: 3, Task.NON_WORD: 5}  # rivals
SETTLED = 0.95  # the boost is not asked about a choice whose best rival is so likely

LIKELY_FIX = 0.4  # in other words' contexts, a misspelling is read as a rival that is so likely
PRIOR_WORDS = 5  # right words that every passage is credited with, when its slips are counted
MOST_RULES_BROKEN = 3  # any more say nothing new about the writer


class Proofreader:
    """Finds what to underline, and the fixes for each."""

    def __init__(self, mixer: Mixer, selector: Selector, protections: Protections) -> None:
        self.weights = fitted_weights()
        self._lexicon, self._protections = selector.lexicon, protections
        self._rulebook = rulebook_of(self._lexicon.language.code)
        self._rules = Rules(selector, self._rulebook)
        self._scorer = Scorer(mixer, selector, Rivals(selector, self._rulebook), self.weights)
        self._proposers: list[Proposer] = [self._rules.propose]
        self._grammar = GrammarChecker(mixer, self._lexicon.language.code)

    def findings(
        self, text: str, document: DocumentWords | None = None, score: Score | None = None
    ) -> Iterator[Finding]:
        """The findings of a text in its order, each passage's as soon as that is read."""
        for start, draft in self.drafts(text, document):
            answers = [score(question) for question in draft.questions] if score else None
            yield from (finding.shifted(start) for finding in draft.findings(answers))

    def drafts(
        self, text: str, document: DocumentWords | None = None
    ) -> Iterator[tuple[int, Draft]]:
        """Each passage's start and draft. Without a ``document``, the text is the whole of one."""
        document = document or WordCounts(self._lexicon.language.tokeniser.spellings(text))
        return ((start, self.draft(passage, document)) for start, passage in self.passages(text))

    def passages(self, text: str) -> Iterator[tuple[int, Passage]]:
        """Each passage of ``text``, after its start, and marked if it is in another language."""
        found, again = tee(passages(text, self._lexicon.language))
        languages = self._protections.languages.other_languages(each.text for _, each in again)
        for (start, passage), language in zip(found, languages, strict=True):
            yield start, passage._replace(other_language=language)

    def examples(self, words: Sequence[str]) -> list[str]:
        """A short use of each word that sounds like another of these; "" for the rest."""
        keys, rulebook = [key_of(word) for word in words], self._rulebook
        confusable = {other for key in keys for other in rulebook.sound_alikes.get(key, ())}
        return [rulebook.examples.get(key, "") if key in confusable else "" for key in keys]

    def draft(self, passage: Passage, document: DocumentWords) -> Draft:
        """``read``, all at once."""
        steps = self.read(passage, document)
        while True:
            try:
                next(steps)
            except StopIteration as stop:
                draft: Draft = stop.value
                return draft

    def read(
        self, passage: Passage, document: DocumentWords, unchecked: Collection[FindingKind] = ()
    ) -> Steps[Draft]:
        """Make a passage's draft, in short steps.

        Misspellings go first, so that the rest is judged in a context that is corrected.
        Grammar and punctuation are left out if they are among the ``unchecked`` kinds.
        """
        if passage.other_language:
            return Draft([], [], {}, self.weights)
        words = Words(passage)
        yield from words.read(self._lexicon, document)
        choices = yield from self._misspellings(words, document)
        edits = yield from self._edits(words, document)
        error_rate = _error_rate(len(words.row), len(choices), edits)
        for index in range(words.ready):
            yield
            choices += yield from self._scorer.real_word(words, index, error_rate)
        choices.sort(key=lambda choice: choice.start)
        asked = {i: each for i, choice in enumerate(choices) if (each := self._ask(choice, words))}
        edits = [each for each in edits if each.edit.kind not in unchecked]
        grammar = yield from self._grammar.read(words, document, unchecked)
        return Draft(edits, choices, asked, self.weights, grammar)

    def _misspellings(self, words: Words, document: DocumentWords) -> Steps[list[Choice]]:
        """The choice for each word that is no word. Each word is given its likely fix."""
        choices = []
        for index, word in enumerate(words.row):
            if word.is_misspelt and not self._rules.is_shift_slip(word):
                yield
                choice = yield from self._scorer.non_word(words, index, plain(word.text))
                word.likely_fix = self._likely_fix(choice)
                choices.append(self._with_allowed_fix(choice, word.likely_fix, words, document))
        return choices

    def _with_allowed_fix(
        self, choice: Choice, fix: Rival | None, words: Words, document: DocumentWords
    ) -> Choice:
        """The choice, which says whether the protections let its likely fix be applied unseen."""
        if fix is None or self._is_protected(words, choice.start, choice.end, document):
            return choice
        before = words.passage.text[: choice.start]
        if not words.passage.opens_sentence:
            before = f", {before}"  # so that a capital on the first word is taken for a name's
        is_allowed = self._protections.allows(before, choice.typed, fix.key, document)
        return replace(choice, allowed=(fix.key,)) if is_allowed else choice

    def _edits(self, words: Words, document: DocumentWords) -> Steps[list[ScoredEdit]]:
        """Every edit that is proposed for prose which the user has not kept, with its score."""
        scored = []
        for batch in (batch for propose in self._proposers for batch in propose(words)):
            for edit in batch:
                if not words.may_edit(edit.start, edit.end, document):
                    continue
                is_safe = edit.may_be_safe and self._allows_edit(edit, words, document)
                scored.append(self._scorer.edit(words, replace(edit, may_be_safe=is_safe)))
                yield
            yield
        return [each for each in scored if each]

    def _allows_edit(self, edit: CandidateEdit, words: Words, document: DocumentWords) -> bool:
        """Whether the protections let an edit be applied unseen."""
        text = words.passage.text
        if self._is_protected(words, edit.start, edit.end, document):
            return False
        return not self._protections.may_be_symbol(text, edit.start, edit.end)

    def _is_protected(self, words: Words, start: int, end: int, document: DocumentWords) -> bool:
        passage = words.passage
        return passage.is_protected or self._protections.covers(passage.text, start, end, document)

    def _likely_fix(self, choice: Choice) -> Rival | None:
        probabilities = self.weights["ngrams"].probabilities(choice)
        is_likely = (probabilities >= LIKELY_FIX).any()
        return choice.rivals[int(probabilities.argmax())] if is_likely else None

    def _ask(self, choice: Choice, words: Words) -> Asked | None:
        """The question about a choice that the n-grams leave open."""
        probabilities = self.weights["ngrams"].probabilities(choice)
        likeliest = np.argsort(-probabilities, kind="stable")[: SHORTLIST[choice.task]].tolist()
        rivals = [choice.rivals[i] for i in likeliest if probabilities[i] > WORTH_ASKING]
        as_typed = [choice.typed] if choice.task is Task.REAL_WORD else []
        alternatives = (*as_typed, *(rival.text for rival in rivals))
        if len(alternatives) < 2 or probabilities.max() > SETTLED:
            return None
        question = words.question(choice.start, choice.end, alternatives)
        return Asked(replace(choice, rivals=rivals), question)


def _error_rate(tokens: int, misspellings: int, edits: Sequence[ScoredEdit]) -> Features:
    """How many other mistakes a passage has. A writer who makes many picks more wrong words too."""
    rules_broken = sum(edit.edit.margin < 0 and edit.judged() is not None for edit in edits)
    return {
        "slips_near": 10 * misspellings / (tokens + PRIOR_WORDS),
        "any_slip": float(misspellings > 0),
        "rules_broken": min(rules_broken, MOST_RULES_BROKEN),
    }
