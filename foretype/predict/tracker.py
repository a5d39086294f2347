"""Turns the words before the caret into a context to look up, with any typos in it corrected."""

from functools import lru_cache

from foretype.model import Model
from foretype.model.schema import MAX_ORDER
from foretype.spelling.lexicon import Lexicon, Verdict
from foretype.spelling.speller import Speller
from foretype.text.history import History
from foretype.text.tokens import START, is_word

WORDS_WEIGHED = 8  # how many possible fixes are scored for a typo in the context


class ContextTracker:
    """Makes contexts that a model can look up."""

    def __init__(self, model: Model, speller: Speller, lexicon: Lexicon) -> None:
        self._model, self._speller, self._lexicon = model, speller, lexicon
        self._corrected = lru_cache(maxsize=1024)(self._mend)

    def read(self, text: str, tokens: list[str]) -> History:
        """The context at the end of ``text``, whose tokens are given as they are spelt."""
        words: tuple[str, ...] = (START,)
        recent = tokens[-MAX_ORDER:]
        if START in recent:
            recent = recent[len(recent) - recent[::-1].index(START) :]
        elif len(tokens) > MAX_ORDER:
            words = ()
        for token in recent:
            words = self.extend(words, token)
        return History(text, tokens, words, tuple(map(str.lower, words)))

    def extend(self, words: tuple[str, ...], token: str) -> tuple[str, ...]:
        """The last few of ``words`` after one more token."""
        if token == START:
            return (START,)
        key = token.lower()
        if not is_word(key) or (key.isalpha() and self._lexicon.is_plainly_right(token)):
            added: tuple[str, ...] = (token,)
        elif "-" in key and not self._lexicon.is_in_model(key):
            added = tuple(token.split("-"))
        elif self._lexicon.verdict(token, opens_sentence=words == (START,)) is Verdict.MISSPELT:
            added = tuple(self._corrected(words[-2:], token).split())
        else:
            added = (token,)
        return (words + added)[1 - MAX_ORDER :]

    def _mend(self, words: tuple[str, ...], token: str) -> str:
        """The word, or two, that a misspelt ``token`` is likeliest to stand for after ``words``."""
        key, lexicon = token.lower(), self._lexicon
        if fix := lexicon.sure_fix(token, opens_sentence=True) or lexicon.parted(key):
            return fix
        slips, distribution = self._speller.slips(key), self._model.next_word(words)
        vocabulary = self._model.vocabulary
        likeliest = (vocabulary.unigram[slips.ids] * slips.whole).argsort()[-WORDS_WEIGHED:]
        ids = slips.ids[likeliest]
        scores = distribution.of(ids) * slips.whole[likeliest]
        scored = zip(scores.tolist(), vocabulary.keys.take(ids), strict=True)
        keys = (key for _, key in sorted(scored, reverse=True))
        return next((key for key in keys if lexicon.general_verdict(key).is_real), token)
