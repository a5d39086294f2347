"""The one verdict on a word, which chips, Space, underlines and learning all ask for."""

from enum import StrEnum
from typing import Protocol

from foretype.model import Model
from foretype.spelling.speller import Speller
from foretype.text.tokens import key_of

REPEATS_TO_TRUST = 3  # an unknown word that a document has so often is one of its terms


class Verdict(StrEnum):
    """What a word is, whatever the words around it."""

    RIGHT = "right"  # in the dictionary or a topic, or one of the user's own
    RARE = "rare"  # real, but known only to the word lists, the corpus or the document
    NAME = "name"  # a listed name, or unknown and written like a name or an acronym
    UNKNOWN = "unknown"  # nothing vouches for it, but it is like no common word
    MISSPELT = "misspelt"  # far likelier a slip than meant, however often it has been written
    BLOCKED = "blocked"  # spelt right, but profanity or a slur

    @property
    def is_real(self) -> bool:
        """Whether the word is left alone by Space, and is not underlined for its spelling."""
        return self is not Verdict.UNKNOWN and self is not Verdict.MISSPELT


class UserWords(Protocol):
    """What the lexicon asks of the profile. Neither answer may depend on the lexicon."""

    def is_added(self, key: str) -> bool:
        """Whether the user added the word."""

    def repeated(self, key: str) -> str | None:
        """The user's usual spelling of a word that they have written more than once."""


class DocumentWords(Protocol):
    """What the lexicon asks of a document."""

    @property
    def ignored(self) -> set[str]:
        """The keys that the user chose to keep in it."""

    def count(self, key: str) -> int:
        """How often it has the word."""


class Lexicon:
    """Judges words by the dictionary, the model, the topics, the profile and the document."""

    def __init__(self, model: Model, speller: Speller) -> None:
        self.language = model.language
        self.topics: tuple[Model, ...] = ()
        self.user: UserWords | None = None
        self._model, self._speller = model, speller
        self.is_known, self.is_slip = speller.is_known, speller.is_slip

    @property
    def has_dictionary(self) -> bool:
        """Without one, most unknown words are right."""
        return self._speller.has_dictionary

    def verdict(
        self, word: str, document: DocumentWords | None = None, *, opens_sentence: bool = False
    ) -> Verdict:
        """What ``word``, as it is spelt, is for this user and in this document."""
        key = key_of(word)
        if self.user and self.user.is_added(key):
            return Verdict.RIGHT
        verdict = self.general_verdict(word, opens_sentence=opens_sentence)
        if verdict.is_real:
            return verdict
        if document and key in document.ignored:
            return Verdict.RARE
        own = self.user.repeated(key) if self.user else None
        if own and self.general_verdict(own) is not Verdict.MISSPELT:
            return Verdict.RIGHT
        if verdict is Verdict.UNKNOWN and document and document.count(key) >= REPEATS_TO_TRUST:
            return Verdict.RARE
        return verdict

    def general_verdict(self, word: str, *, opens_sentence: bool = False) -> Verdict:
        """The same for anyone and anywhere: neither the profile nor a document is asked."""
        key = key_of(word)
        if self.language.is_blocked(key):
            return Verdict.BLOCKED
        if self._speller.is_valid(word):
            return Verdict.RIGHT
        if self._speller.is_slip(key if opens_sentence and word.istitle() else word):
            return Verdict.MISSPELT
        if any(topic.vocabulary.id(key) is not None for topic in self.topics):
            return Verdict.RIGHT
        if not word.islower():
            return Verdict.NAME
        return Verdict.RARE if self._speller.is_known(key) else Verdict.UNKNOWN

    def is_in_model(self, key: str) -> bool:
        """Whether the main model has the word, and so has a spelling and a probability for it."""
        return self._model.vocabulary.id(key) is not None
