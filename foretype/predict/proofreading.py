"""Judges the words of finished text, by the words on both sides."""

from collections.abc import Iterator, Sequence

from foretype.model.ngrams import top
from foretype.predict.autocorrect import is_correctable, is_prose, run_around
from foretype.predict.document_index import DocumentIndex
from foretype.predict.selector import Selector
from foretype.predict.tracker import ContextTracker
from foretype.suggestion import Finding
from foretype.text.tokens import START, Token, is_word, key_of, plain

WORDS_AFTER = 2
RIVALS = 4  # how many other words are weighed against a valid one
LEAST_LIKELIHOOD = 2e-4  # of typing the valid word for its rival
# How much a rival counts, if the language lists it as confused with the word and if not. Tuned to
# catch the most wrong words while about one right word in 700 is underlined.
LISTED, UNLISTED = 6.0, 0.07
# Most uses of "cant" in a corpus are slips themselves, so it fits better there than it should.
FAR_COMMONER, TYPOS_IN_CORPUS = 20, 4.0
REPEATS_TO_TRUST = (
    3  # an unknown word that is no slip is trusted in a document that has it so often
)


class Proofreader:
    """Finds the words to underline."""

    def __init__(self, tracker: ContextTracker, selector: Selector) -> None:
        self._tracker, self._selector = tracker, selector
        self._model, self._speller = selector.model, selector.speller

    def findings(self, text: str, document: DocumentIndex) -> Iterator[Finding | None]:
        """An item for each word of ``text``, lazily: None where the word is fine."""
        tokens = self._model.language.tokeniser.scan(text)
        words: tuple[str, ...] = (START,)
        for token, following in _with_following(tokens):
            if is_word(token.key):
                is_judged = is_prose(run_around(text, token.start, token.end))
                yield self._finding(token, words, following, document) if is_judged else None
            words = self._tracker.extend(
                words, plain(token.text) if is_word(token.key) else token.key
            )

    def fit(self, words: Sequence[str], following: Sequence[str]) -> float:
        """P(``following`` | ``words``), as far as the sentence goes."""
        vocabulary, probability = self._model.vocabulary, 1.0
        for key in following:
            word = vocabulary.id(key)
            word = vocabulary.id(self._model.language.word_class(key)) if word is None else word
            if word is not None:
                probability *= self._model.next_word(words).probability(word)
            if key == START:
                break
            words = (*words, key)
        return probability

    def _finding(
        self, token: Token, words: tuple[str, ...], following: list[str], document: DocumentIndex
    ) -> Finding | None:
        key, word = token.key, plain(token.text)
        is_name = word[0].isupper() and words[-1] != START
        if key in document.ignored or "." in key or self._selector.profile.vouches(key):
            return None
        if self._speller.is_valid(word) or self._speller.is_known(key):
            is_wrong = not is_name and self._has_rival(key, words, following)
            return Finding(token.start, token.end, valid=True) if is_wrong else None
        parts = [part for part in word.split("-") if is_correctable(part, "", self._selector)]
        if any(self._is_doubtful(part, is_name, document) for part in parts):
            return Finding(token.start, token.end, valid=False)
        return None

    def _is_doubtful(self, word: str, is_name: bool, document: DocumentIndex) -> bool:
        key = key_of(word)
        if self._speller.is_slip(word if is_name else key):
            return True
        if word[0].isupper() or self._speller.is_known(key) or not self._speller.has_dictionary:
            return False
        return document.count(key) < REPEATS_TO_TRUST

    def _has_rival(self, key: str, words: tuple[str, ...], following: list[str]) -> bool:
        """Whether another word, which is often typed as this one, fits far better."""
        language, slips = self._model.language, self._speller.slips(key)
        if (word := self._model.vocabulary.id(key)) is None or language.is_blocked(key):
            return False
        spellings = {table.get(key) for table in language.respellings.values()}
        confusions = language.confusions.get(key, ())
        weights = [
            LISTED if k in confusions else UNLISTED * (k not in spellings) for k in slips.keys
        ]
        likelihoods = slips.whole * weights
        frequencies = self._model.vocabulary.unigram[slips.ids]
        is_far_commoner = frequencies > FAR_COMMONER * self._model.vocabulary.unigram[word]
        likelihoods[is_far_commoner] *= TYPOS_IN_CORPUS
        likelihoods[slips.whole < LEAST_LIKELIHOOD] = 0
        rivals = top(likelihoods * frequencies, RIVALS)
        rivals = [index for index in rivals if likelihoods[index]]
        own = self.fit(words, [key, *following]) if rivals else 0.0
        return any(
            self.fit(words, [slips.keys[i], *following]) * likelihoods[i] > own
            and not self._speller.is_slip(slips.keys[i])
            for i in rivals
        )


def _with_following(tokens: Iterator[Token]) -> Iterator[tuple[Token, list[str]]]:
    """Each token, with the keys of the next few."""
    window: list[Token] = []
    for token in tokens:
        window.append(token)
        if len(window) > WORDS_AFTER:
            yield window.pop(0), [later.key for later in window]
    while window:
        yield window.pop(0), [later.key for later in window]
