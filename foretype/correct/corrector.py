"""The one judge of mistakes, which Space, the underlines, safe fixes and the word menu all ask."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from foretype.base.suggestion import Suggestion
from foretype.correct.autocorrect import Autocorrect
from foretype.correct.protections import Protections
from foretype.correct.words import NGRAMS_AFTER
from foretype.predict.context import AFTER_WINDOW, Mixer, PredictionContext
from foretype.predict.document_index import DocumentIndex
from foretype.predict.ranking import Ranking
from foretype.predict.selector import Selector
from foretype.predict.tracker import ContextTracker
from foretype.text.history import WINDOW
from foretype.text.tokens import key_of

if TYPE_CHECKING:
    from foretype.correct.proofreader import Proofreader

RANKED_PER_ALTERNATIVE = 4  # the words that follow reorder the candidates, so more are ranked

Rank = Callable[[PredictionContext, str, int], Ranking]  # a context, what was typed, and a limit


class Corrector:
    """Gives Space and the proofreader the same speller, language model and protections."""

    def __init__(
        self, mixer: Mixer, tracker: ContextTracker, selector: Selector, rank: Rank
    ) -> None:
        self._mixer, self._selector, self._rank = mixer, selector, rank
        self.protections = Protections(selector, tracker)
        self.autocorrect = Autocorrect(mixer, selector, self.protections, rank)

    @cached_property
    def proofreader(self) -> "Proofreader":
        """It is made on first use, since the first chips do not need its rules."""
        from foretype.correct.proofreader import Proofreader

        return Proofreader(self._mixer, self._selector, self.protections)

    def alternatives(
        self, before: str, word: str, after: str, limit: int, document: DocumentIndex | None
    ) -> list[Suggestion]:
        """What ``word`` may have been meant to be, judged by the words on both sides."""
        if self.protections.languages.other_language_at(before + word, after):
            return []
        selector = self._selector
        context = self._mixer.at(before[-WINDOW:], after, document)
        following = selector.model.language.tokeniser.keys(after[:AFTER_WINDOW])[:NGRAMS_AFTER]
        candidates = [
            replace(each, score=each.finished * self._fit(context, each.key, following))
            for each in self._rank(context, word, RANKED_PER_ALTERNATIVE * limit).candidates
            if each.key != key_of(word)
            and not each.reach
            and not selector.is_barred(each.key, context)
        ]
        candidates.sort(key=lambda candidate: candidate.score, reverse=True)
        total = sum(candidate.score for candidate in candidates) or 1.0
        return [selector.suggestion(each, word, context, total) for each in candidates[:limit]]

    def other_language(self, before: str, after: str) -> str:
        """The name of the language of the sentence at the cursor; "" if it is the model's own.

        Once a sentence has ended, it still counts until the next one begins.
        """
        languages = self.protections.languages
        if not after.partition("\n")[0].strip():
            before, after = before.rstrip(), ""
        code = languages.other_language_at(before, after)
        return languages.name(code) if code else ""

    def _fit(self, context: PredictionContext, key: str, following: list[str]) -> float:
        """The probability of the ``following`` keys, if ``key`` is put in the context."""
        words = (*context.history.words, *key.split())
        return math.exp(self._mixer.score(words, [""], following)[0])
