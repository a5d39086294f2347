"""Chooses each paragraph's language among those that are ticked, and says what Space may change.

The choice depends on the text alone, so the chips, the underlines, the voice and the learning all
agree. A paragraph starts in the language of the one before. Each finished word then adds to the
score of every language (naive Bayes), and the choice changes only when another is well ahead.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import regex

from foretype.base.suggestion import Finding, Suggestion
from foretype.session.provenance import Excerpt
from foretype.spelling.listings import listing
from foretype.text.tokens import key_of

if TYPE_CHECKING:
    from foretype.predictor import Predictor

# A lead is log10 of the odds for one language over another. A word gives at most 2.5.
FIRST_CHANGE = 1.8  # one telling word, such as "Hola", leaves the language of the paragraph before
CLEAR = 4.0  # with this lead over every other, Space corrects as usual; a second change takes it
LATER_CHANGE = 7.0  # once a paragraph has been clear, so that a quotation does not change it
TYPO_ODDS = 1000.0  # until it is clear, for a typo in this language over one in any other

LOOK_BACK = 1500  # characters before a paragraph, which tell the language that it starts in
SPARES = 6  # more suggestions to ask for when some are in another language
BOOSTED = "en"  # the only language that the boost knows

_NOT_LETTERS = regex.compile(r"\P{L}+")
_SENTENCE_END = regex.compile(r"[.!?]\s|\n")


class Choice(NamedTuple):
    """A paragraph's language."""

    code: str
    is_clear: bool


class DocumentLanguage(NamedTuple):
    """What is known of a document's language apart from its text."""

    code: str = ""  # the first paragraph starts in it; "" is the first of the ticked languages
    is_set: bool = False  # by the user, so that it holds for every paragraph


class Languages:
    """The predictors of the ticked languages. With only one, no text is ever looked at.

    While some ``is_missing``, because its model is still loading, no language is clear.
    """

    def __init__(self, predictors: Sequence[Predictor] = (), is_missing: bool = False) -> None:
        self.predictors = {predictor.language.code: predictor for predictor in predictors}
        self.is_missing = is_missing
        self.first = next(iter(self.predictors), "")
        self.boosted = self.predictors.get(BOOSTED) or self.predictors.get(self.first)
        self._after = lru_cache(maxsize=256)(self._follow)

    def without_text(self, document: DocumentLanguage) -> Choice | None:
        """The language of all paragraphs, if there is no need to read any."""
        if document.is_set and document.code in self.predictors:
            return Choice(document.code, is_clear=True)
        if len(self.predictors) < 2:
            return Choice(self.first, is_clear=not self.is_missing)
        return None

    def of_paragraph(self, earlier: str, paragraph: str, document: DocumentLanguage) -> Choice:
        """The language of a paragraph. ``earlier`` is the text before it."""
        if choice := self.without_text(document):
            return choice
        code = document.code if document.code in self.predictors else self.first
        lines = []
        for line in reversed(earlier[-LOOK_BACK:].split("\n")):
            lines.append(line)
            if self._after(code, line).is_clear:  # so what came before it does not matter
                break
        for line in reversed(lines):
            code = self._after(code, line).code
        return self._after(code, paragraph)

    def split(self, excerpt: Excerpt, document: DocumentLanguage) -> dict[str, Excerpt]:
        """For each language, the excerpt with only what was typed in that language's paragraphs."""
        if choice := self.without_text(document):
            return {choice.code: excerpt}
        text, parts = excerpt.text, dict[str, Excerpt]()
        for start, end in excerpt.typed:
            while start < end:
                first, following = text.rfind("\n", 0, start) + 1, text.find("\n", start) + 1
                following = following or len(text)
                earlier = text[max(0, first - LOOK_BACK) : first]
                code = self.of_paragraph(earlier, text[first:following], document).code
                typed = parts.setdefault(code, Excerpt(text, [])).typed
                if typed and typed[-1][1] == start:
                    start = typed.pop()[0]
                typed.append((start, min(end, following)))
                start = following
        return parts

    def is_right_elsewhere(self, word: str, code: str) -> bool:
        """Whether a word is right in a ticked language other than this one.

        Their lists of rare words hold some of this one's known typos, which do not count.
        """
        others = [each for other, each in self.predictors.items() if other != code]
        if any(
            p.lexicon.is_plainly_right(word) or p.profile.is_added(key_of(word)) for p in others
        ):
            return True
        own = self.predictors[code].lexicon
        if own.sure_fix(word, opens_sentence=True) or listing(own.language, key_of(word)).fix:
            return False
        return any(each.lexicon.verdict(word.lower()).is_real for each in others)

    def may_correct(self, choice: Choice, before: str, word: str, fix: str) -> bool:
        """Whether Space may put ``fix`` in place of a ``word`` that follows ``before``.

        A word that is right in another language may only gain an accent, an apostrophe or a
        capital, and only where both its paragraph and its sentence are plainly in this language.
        Any other word could be a typo in any of the languages. So until the paragraph's is clear,
        it gets only those same marks, a rule's text, or a fix that no other language can rival.
        """
        if self.is_missing:
            return False
        predictor = self.predictors[choice.code]
        is_rule = predictor.profile.shortcuts.rule_at_end(word) is not None
        is_respelt = _letters(word) == _letters(fix)
        if self.is_right_elsewhere(word, choice.code):
            if not choice.is_clear or not is_respelt:
                return choice.is_clear and is_rule
            return self._lead(choice.code, _SENTENCE_END.split(before)[-1]) >= FIRST_CHANGE
        return choice.is_clear or is_rule or is_respelt or self._is_typo_only_in(choice.code, word)

    def _is_typo_only_in(self, code: str, word: str) -> bool:
        """Whether a word is far likelier to be a typo in this language than in any other."""
        if self.predictors[code].lexicon.sure_fix(word, opens_sentence=True):
            return True
        key = key_of(word)
        chances = {c: each.lexicon.evidence.as_slip(key) for c, each in self.predictors.items()}
        return chances.pop(code) >= TYPO_ODDS * max(chances.values())

    def in_language(
        self, choice: Choice, suggest: Callable[[int], list[Suggestion]], limit: int
    ) -> list[Suggestion]:
        """The best suggestions, less the words of the document's paragraphs in other languages."""
        found = suggest(limit)
        if len(self.predictors) < 2 or not choice.is_clear:
            return found

        def is_foreign(suggestion: Suggestion) -> bool:
            if suggestion.origin != "document":
                return False
            word, own = suggestion.text, self.predictors[choice.code].lexicon
            lexicons = (predictor.lexicon for predictor in self.predictors.values())
            is_common_word = any(each.is_plainly_right(word.lower()) for each in lexicons)
            return is_common_word and not own.is_plainly_right(word)

        if any(map(is_foreign, found)):
            found = [each for each in suggest(limit + SPARES) if not is_foreign(each)][:limit]
        return found

    def allowed_findings(self, choice: Choice, text: str, findings: list[Finding]) -> list[Finding]:
        """The findings of a passage, as far as the other languages allow them.

        Until its language is clear, a word that is right in any is not underlined. No fix counts
        as safe that Space would not be allowed to make.
        """
        if len(self.predictors) < 2:
            return findings
        allowed = []
        for finding in findings:
            # Nothing comes before a sentence's first word, so the rest has to tell the language.
            before, word = text[: finding.start] or text, text[finding.start : finding.end]
            if not choice.is_clear and self.is_right_elsewhere(word, choice.code):
                continue
            is_sure = finding.sure and (
                not any(map(str.isalpha, word))
                or self.may_correct(choice, before, word, finding.suggestions[0])
            )
            allowed.append(replace(finding, sure=is_sure))
        return allowed

    def _follow(self, code: str, paragraph: str) -> Choice:
        """The choice after a paragraph that starts in the language ``code``."""
        scores, needed = dict.fromkeys(self.predictors, 0.0), FIRST_CHANGE
        for evidence in self._evidence(paragraph):
            for each, odds in zip(scores, evidence, strict=True):
                scores[each] += odds
            best = max(scores, key=scores.__getitem__)
            # "Un café" is no English, but it cannot yet choose between French and Spanish.
            if scores[best] - scores[code] >= needed and _lead(scores, best) >= FIRST_CHANGE:
                code, needed = best, max(needed, CLEAR)
            if _lead(scores, code) >= CLEAR:
                needed = LATER_CHANGE
        return Choice(code, _lead(scores, code) >= CLEAR and not self.is_missing)

    def _lead(self, code: str, text: str) -> float:
        totals = [sum(odds) for odds in zip(*self._evidence(text), strict=True)]
        return _lead(dict(zip(self.predictors, totals, strict=True)), code) if totals else 0.0

    def _evidence(self, text: str) -> list[list[float]]:
        """For each word, what it says for each of the languages."""
        first, *others = (each.corrector.protections.languages for each in self.predictors.values())
        return first.evidence_among(others, text)


def _lead(scores: dict[str, float], code: str) -> float:
    return scores[code] - max(score for other, score in scores.items() if other != code)


def _letters(word: str) -> str:
    """A word's letters, without case or accents."""
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFD", key_of(word)))
