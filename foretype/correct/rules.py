"""The findings that need no weighing: the language's patterns, and mistakes of letter case."""

from collections.abc import Iterator

from foretype.base.suggestion import Finding, FindingKind
from foretype.correct.knowledge import Knowledge, with_capitals
from foretype.correct.words import Word, Words
from foretype.model.schema import Trait
from foretype.predict.selector import Selector
from foretype.spelling.lexicon import DocumentWords, Lexicon
from foretype.text.prose import is_prose
from foretype.text.tokens import key_of

WELL_KNOWN = 1e-6  # the least frequency of a name that is underlined for its missing capital


class Rules:
    """Applies a language's rules, and those that hold for every language with capitals."""

    def __init__(self, selector: Selector, lexicon: Lexicon, knowledge: Knowledge) -> None:
        self._selector, self._lexicon, self._knowledge = selector, lexicon, knowledge

    def findings(self, words: Words, document: DocumentWords) -> Iterator[list[Finding]]:
        """Those of one rule at a time. They may overlap; the earlier one then counts."""
        text = words.passage.text
        for rule in self._knowledge.rules:
            yield [
                found
                for found in rule.findings(text)
                if key_of(text[found.start : found.end]) not in document.ignored
                and is_prose(text, found.start, found.end)
            ]
        yield list(self._missing_capitals(words))

    def _missing_capitals(self, words: Words) -> Iterator[Finding]:
        for index, word in enumerate(words.row):
            if word.verdict is None or not word.text.islower():
                continue
            if index == 0 and words.passage.needs_capital:
                fixes = (with_capitals(word.text),)
                yield Finding(word.start, word.end, FindingKind.SENTENCE_CAPITAL, fixes, sure=True)
            elif name := self._name(word):
                yield Finding(word.start, word.end, FindingKind.CAPITAL, (name,))

    def shift_slip(self, word: Word) -> Finding | None:
        """The fix for a shift key that was held too long: "THe"."""
        if self._lexicon.sure_fix(word.text) != word.key:
            return None
        fix = word.text.capitalize()
        return Finding(word.start, word.end, FindingKind.SPELLING, (fix,), sure=True)

    def _name(self, word: Word) -> str:
        """The word with its capital, if it is well known and the dictionary has it only so."""
        vocabulary = self._selector.model.vocabulary
        number = vocabulary.id(word.key)
        if number is None or vocabulary.has(number, Trait.LOWER):
            return ""
        if not vocabulary.in_dictionary[number] or vocabulary.unigram[number] < WELL_KNOWN:
            return ""
        if word.key in self._lexicon.language.informal or self._selector.profile.is_added(word.key):
            return ""
        name = self._selector.cased(word.key, word.text)
        return name if name.istitle() and not vocabulary.has_variant(number) else ""
