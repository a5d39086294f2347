"""The words before the caret, as the sources of predictions want them."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from foretype.model import Model
from foretype.model.schema import MAX_ORDER
from foretype.spelling.speller import Speller
from foretype.tokens import START, is_word, typed_part

WINDOW = 4000  # characters before the caret that are read
WORDS_WEIGHED = 8  # of those that a slip in the context may stand for


@dataclass(frozen=True, slots=True)
class Context:
    """What comes before the word that is being typed."""

    text: str
    tokens: list[str]  # all of its tokens, as spelt
    words: tuple[str, ...]  # the last few, with slips mended; may begin with START
    keys: tuple[str, ...]  # their keys

    @property
    def starts_sentence(self) -> bool:
        return self.keys[-1] == START or self.keys[-2:] == (START, "(")


def split_typed(before: str) -> tuple[str, str]:
    """The bounded text before the word being typed, and what is typed of that word.

    The text does not shift while the word grows, so what was worked out for it stays valid.
    """
    typed = typed_part(before)
    end = len(before) - len(typed)
    text = before[max(0, end - WINDOW) : end]
    return text.partition(" ")[2] or text if end > WINDOW else text, typed


class ContextReader:
    """Makes contexts that a model can look up."""

    def __init__(self, model: Model, speller: Speller) -> None:
        self._model, self._speller = model, speller
        self._mended = lru_cache(maxsize=1024)(self._mend)

    def read(self, text: str, tokens: list[str]) -> Context:
        """The context at the end of ``text``, whose tokens are given as they are spelt."""
        words: tuple[str, ...] = (START,)
        recent = tokens[-MAX_ORDER:]
        if START in recent:
            recent = recent[len(recent) - recent[::-1].index(START) :]
        elif len(tokens) > MAX_ORDER:
            words = ()
        for token in recent:
            words = self.extend(words, token)
        return Context(text, tokens, words, tuple(word.lower() for word in words))

    def extend(self, words: tuple[str, ...], token: str) -> tuple[str, ...]:
        """The last few of ``words`` after one more token."""
        if token == START:
            return (START,)
        key = token.lower()
        if not is_word(key) or self._speller.is_valid(token):
            added: tuple[str, ...] = (token,)
        elif "-" in key and self._model.vocabulary.id(key) is None:
            added = tuple(token.split("-"))
        else:
            added = (self._mended(words[-2:], token),)
        return (words + added)[1 - MAX_ORDER :]

    def _mend(self, words: tuple[str, ...], token: str) -> str:
        """The word that ``token`` is likeliest to stand for after ``words``; maybe itself."""
        if not self._speller.is_slip(token):
            return token
        slips = self._speller.slips(token.lower())
        forecast = self._model.forecast(words)
        likeliest = np.argsort(self._model.vocabulary.unigram[slips.ids] * slips.whole)
        _, key = max(
            (forecast.probability(slips.ids[i]) * slips.whole[i], slips.keys[i])
            for i in likeliest[-WORDS_WEIGHED:].tolist()
            if not self._speller.is_slip(slips.keys[i]) or i == likeliest[-1]
        )
        return str(key)
