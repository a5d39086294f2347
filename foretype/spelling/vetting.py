"""Decides which of a writer's words are likely misspellings, and so must not be learned."""

from collections.abc import Iterable

from foretype.spelling.lexicon import Lexicon, Verdict
from foretype.spelling.shapes import Case, case_of, undrawn
from foretype.text.tokens import is_word, key_of

OFTEN = 0.02  # a writer who misspells this share of their words needs more caution
PRIOR_WORDS = 60  # right words that every writer is credited with, so that one typo decides nothing
# Such a writer's unknown word is learned only if the log-odds that it is misspelt are so low,
BEYOND_SUSPICION = -7.0
CONCEIVABLE_SLIP = 1e-13  # or if it is less probable than this as a slip of any word

Form = tuple[str, bool]  # a word as it is spelt, and whether it opens a sentence


class Vetting:
    """Judges the words of one writer's text.

    A rare word from a careful writer is most likely meant. From a weak speller, it is more likely
    a misspelling that happens to be in some list.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._is_misspelt: dict[Form, bool] = {}
        self._words = self._misspellings = 0

    @property
    def misspells_often(self) -> bool:
        """Whether the text that was observed has many plain misspellings."""
        return self._misspellings >= OFTEN * (self._words + PRIOR_WORDS)

    def observe(self, forms: Iterable[Form]) -> None:
        """Count the misspellings in more of the text. One that is repeated counts once."""
        for form in forms:
            word, opens_sentence = form
            self._words += is_word(word)
            if is_word(word) and form not in self._is_misspelt:
                verdict = self._lexicon.general_verdict(word, opens_sentence=opens_sentence)
                self._is_misspelt[form] = verdict is Verdict.MISSPELT
                self._misspellings += verdict is Verdict.MISSPELT

    def is_likely_misspelt(self, word: str, *, opens_sentence: bool = False) -> bool:
        """Whether ``word`` is a likely misspelling, coming from this writer."""
        lexicon = self._lexicon
        if lexicon.is_likely_misspelt(word, opens_sentence=opens_sentence):
            return True
        if not (self.misspells_often and lexicon.has_dictionary):
            return False
        key = key_of(word)
        if case_of(word) is not Case.LOWER or lexicon.is_headword(key) or lexicon.is_in_topic(key):
            return False
        if any(map(lexicon.is_headword, undrawn(key))):
            return True
        has_fix = lexicon.evidence.as_slip(key) > CONCEIVABLE_SLIP
        return has_fix and lexicon.log_odds(word) > BEYOND_SUSPICION
