"""Proposes the edits that rules find: the language's patterns, and mistakes of letter case."""

from collections.abc import Iterator

from foretype.base.suggestion import FindingKind
from foretype.correct.edits import CandidateEdit
from foretype.correct.rulebook import Rulebook, with_capitals
from foretype.correct.words import Word, Words
from foretype.predict.selector import Selector
from foretype.spelling.lexicon import Verdict
from foretype.text.language import match_case
from foretype.text.tokens import START

WELL_KNOWN = 1e-6  # the least frequency of a name that is underlined for its missing capital
# A word often opens a sentence if it is so many times likelier there: "the" is, but "and" is not.
OPENER_LIFT = 1.4
# Margins in nats for a stray apostrophe, by the n-grams and by the boost.
# They part real possessives from plurals that were given an apostrophe, in the tuning text.
APOSTROPHE_MARGIN, BOOST_MARGIN = 5.5, 4.0
UNSEEN_POSSESSIVE = 5.5  # the n-grams give one that they lack the probability of all such together


class Rules:
    """Applies a language's rules, and those that hold for every language with capitals."""

    def __init__(self, selector: Selector, rulebook: Rulebook) -> None:
        self._selector, self._lexicon, self._rulebook = selector, selector.lexicon, rulebook

    def propose(self, words: Words) -> Iterator[Iterator[CandidateEdit]]:
        """The edits of one rule at a time. Of two that are equally likely, the earlier counts."""
        yield self._shift_slips(words)
        for rule in self._rulebook.rules:
            yield rule.propose(words.passage.text)
        yield self._missing_capitals(words)
        yield self._missing_spaces(words)
        yield self._stray_apostrophes(words)

    def is_shift_slip(self, word: Word) -> bool:
        """Whether the word's only fault is a shift key that was held too long: "THe"."""
        return word.is_misspelt and self._lexicon.sure_fix(word.text) == word.key

    def _shift_slips(self, words: Words) -> Iterator[CandidateEdit]:
        for word in filter(self.is_shift_slip, words.row):
            text = word.text.capitalize()
            yield CandidateEdit(word.start, word.end, text, FindingKind.SPELLING, may_be_safe=True)

    def _missing_spaces(self, words: Words) -> Iterator[CandidateEdit]:
        for at in words.unspaced:
            yield CandidateEdit(at, at + 1, f"{words.passage.text[at]} ", FindingKind.SPACING)

    def _stray_apostrophes(self, words: Words) -> Iterator[CandidateEdit]:
        """A possessive that may be a plural or a verb: "two photo's", "he want's"."""
        for index, word in enumerate(words.row):
            is_name = not (word.text.islower() or words.opens_sentence(index))
            if word.verdict is not Verdict.RIGHT or is_name or words.is_in_compound(word):
                continue
            if form := self._lexicon.forms.without_apostrophe(word.key):
                text = match_case(word.text, form)
                margin = APOSTROPHE_MARGIN
                if not self._lexicon.is_in_model(word.key):
                    margin -= UNSEEN_POSSESSIVE
                yield CandidateEdit(
                    word.start, word.end, text, FindingKind.WRONG_WORD, margin, BOOST_MARGIN
                )

    def _missing_capitals(self, words: Words) -> Iterator[CandidateEdit]:
        first = next((i for i, word in enumerate(words.row) if word.text not in "¿¡"), 0)
        for index, word in enumerate(words.row):
            if word.verdict is None or not word.text.islower():
                continue
            if index == first and words.passage.needs_capital:
                text, kind = with_capitals(word.text), FindingKind.SENTENCE_CAPITAL
                is_safe = self._is_common(word)  # "grep" and "de Gaulle" may stay as they are
                is_safe &= not self._may_follow_abbreviation(word, words.passage.after_stop)
                yield CandidateEdit(word.start, word.end, text, kind, may_be_safe=is_safe)
            elif name := self._name(word):
                yield CandidateEdit(word.start, word.end, name, FindingKind.CAPITAL)

    def _is_common(self, word: Word) -> bool:
        """Whether it is a word of the dictionary, and not one that the user added as it is."""
        is_added = self._selector.profile.is_added(word.key)
        return self._lexicon.is_plainly_right(word.text) and not is_added

    def _may_follow_abbreviation(self, word: Word, last: str) -> bool:
        """Whether the full stop between ``last`` and the word may end no sentence.

        No list has every field's abbreviations, and many are words too: "two caps. at night". So a
        stop is trusted only between a right word and one that often opens a sentence.
        """
        if not last.isalpha():
            return False
        model = self._selector.model
        number = model.vocabulary.id(word.key)
        if number is None or len(last) == 1 or not self._lexicon.is_plainly_right(last):
            return True
        as_opener = model.next_word([START]).probability(number)
        return as_opener < OPENER_LIFT * model.vocabulary.unigram.item(number)

    def _name(self, word: Word) -> str:
        """The word with its capital, if it is well known and the dictionary has it only so."""
        vocabulary = self._selector.model.vocabulary
        number = vocabulary.id(word.key)
        if number is None or not self._lexicon.lacks_capital(word.key):
            return ""
        if vocabulary.unigram[number] < WELL_KNOWN:
            return ""
        if word.key in self._lexicon.language.informal or self._selector.profile.is_added(word.key):
            return ""
        name = self._selector.cased(word.key, word.text)
        return name if name.istitle() and not vocabulary.has_variant(number) else ""
