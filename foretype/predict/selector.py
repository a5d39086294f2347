"""What is probable is one thing, and what is shown another: hiding, spelling and case."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from foretype.model import Model
from foretype.model.schema import Trait
from foretype.predict.context import PredictionContext
from foretype.predict.ranking import Candidate
from foretype.profile import Profile
from foretype.spelling.speller import Speller
from foretype.suggestion import Kind, Suggestion
from foretype.text.language import match_case
from foretype.text.tokens import APOSTROPHES, key_of

# A chip for a word that is already typed saves nothing. A longer word keeps its chip all the same,
# since the typist may be on the way to it.
SHORT_WORD = 4


class Preferences(Protocol):
    """The settings that decide what is shown; ``Predictor`` explains them."""

    meaningful: bool
    blocklist: bool
    spelling: str


@dataclass
class Selector:
    """Turns candidates into suggestions, by the user's settings."""

    model: Model
    speller: Speller
    profile: Profile
    preferences: Preferences

    def is_barred(self, key: str, context: PredictionContext) -> bool:
        """Whether ``key`` may be neither offered nor corrected to."""
        if " " in key and self.profile.is_forgotten(key):
            return True
        return any(self._is_barred(word, context) for word in key.split())

    def is_offerable(self, key: str) -> bool:
        """Whether ``key``, which may be several words, may be put forward at all."""
        return not any(
            self.profile.is_forgotten(word)
            or (self.preferences.blocklist and self.model.language.is_blocked(word))
            or (self.speller.is_slip(word) and not self.profile.is_added(word))
            for word in key.split()
        )

    def preferred(self, key: str) -> str:
        """``key`` in the chosen spelling, American or British."""
        return self.model.language.respellings[self.preferences.spelling].get(key, key)

    def cased(self, key: str, typed: str) -> str:
        """``key`` as it is written in place of ``typed``, whatever the context."""
        text = match_case(typed, " ".join(map(self._plainest, key.split())))
        return text.replace("'", _apostrophe(typed))

    def _plainest(self, key: str) -> str:
        """A word's spelling, with a capital only where it has no form without."""
        if spelling := self.model.language.capitals.get(key) or self.profile.spelling(key):
            return spelling
        vocabulary, word = self.model.vocabulary, self.model.vocabulary.id(key)
        if word is None or (vocabulary.has(word, Trait.LOWER) and vocabulary.has_variant(word)):
            return key
        return vocabulary.spelling(word)

    def is_typo(self, key: str, context: PredictionContext) -> bool:
        """Whether ``key`` is a slip that the corpus or the document has, and not a name there."""
        if " " in key or self.profile.is_added(key) or not self.speller.is_slip(key):
            return False
        return self.speller.is_slip(self._spelling(key, context, "document"))

    def chosen(
        self, candidates: list[Candidate], typed: str, context: PredictionContext, limit: int
    ) -> list[Candidate]:
        """The first ``limit`` of ``candidates`` that are worth a chip."""
        left_out = self.model.language.stop_words if self.preferences.meaningful else ()
        short_word = key_of(typed) if len(typed) <= SHORT_WORD else None
        chosen: dict[str, Candidate] = {}
        for candidate in candidates:
            key = candidate.key
            if len(chosen) >= limit:
                break
            if key in left_out or (
                key == short_word and self.text(candidate, typed, context) == typed
            ):
                continue
            if not self.is_barred(key, context):
                chosen.setdefault(key, candidate)
        return list(chosen.values())

    def suggestion(
        self, candidate: Candidate, typed: str, context: PredictionContext, total: float
    ) -> Suggestion:
        key, kind = candidate.key, Kind.CORRECTION
        if key.startswith(key_of(typed)) and not candidate.reach:
            kind = Kind.COMPLETION if typed else Kind.NEXT
        word = self.model.vocabulary.id(key)
        order, count, _ = (0, 0, False) if word is None else context.main.evidence(word)
        origin = f"{order}-gram" if candidate.origin == "model" and order else candidate.origin
        score = min(1.0, candidate.score / total)
        text = self.text(candidate, typed, context)
        return Suggestion(text, kind, score, origin, count, candidate.reach)

    def text(self, candidate: Candidate, typed: str, context: PredictionContext) -> str:
        """The candidate as it would be written here."""
        first, *rest = candidate.key.split()
        text = " ".join([self._spelling(first, context, candidate.origin), *map(self._usual, rest)])
        if candidate.reach:
            typed = context.history.text[-candidate.reach : -1] + typed
        elif context.history.starts_sentence and not typed:
            typed = "A"
        if text.lower() == key_of(typed) and not typed.islower():
            text = text if typed.istitle() and not text.islower() else typed
        text = match_case(typed, text)
        return text.replace("'", _apostrophe(context.history.text + typed)) if "'" in text else text

    def _is_barred(self, key: str, context: PredictionContext) -> bool:
        if self.profile.is_forgotten(key):
            return True
        if self.profile.is_added(key):
            return False
        if self.preferences.blocklist and self.model.language.is_blocked(key):
            return True
        return self.is_typo(key, context)

    def _spelling(self, key: str, context: PredictionContext, origin: str = "") -> str:
        if spelling := self.model.language.capitals.get(key) or self.profile.spelling(key):
            return spelling
        word = self.model.vocabulary.id(key)
        is_function_word = key in self.model.language.stop_words
        if word is None or (origin == "document" and not is_function_word):
            spelling = context.document.spelling(key)
            if spelling and (word is None or not spelling.isupper()):
                return spelling
        if context.boosted and (spelling := context.boosted.spelling(key)):
            return spelling
        for distribution in (context.main, *context.topics):
            if (word := distribution.vocabulary.id(key)) is not None:
                variant = (
                    distribution.vocabulary.has_variant(word) and distribution.evidence(word)[2]
                )
                return distribution.vocabulary.spelling(word, variant)
        return key

    def _usual(self, key: str) -> str:
        word = self.model.vocabulary.id(key)
        return key if word is None else self.model.vocabulary.spelling(word)


def respelt(
    candidates: list[Candidate], typed: str, preferred: Mapping[str, str]
) -> list[Candidate]:
    """``candidates``, with American and British spellings merged into the preferred one."""
    if not any(candidate.key in preferred for candidate in candidates):
        return candidates
    prefix = key_of(typed)
    merged: dict[tuple[str, int], Candidate] = {}
    for candidate in candidates:
        key = preferred.get(candidate.key, candidate.key)
        if candidate.key.startswith(prefix) and not key.startswith(prefix):
            key = candidate.key  # the typist has already chosen
        elif preferred.get(prefix) == key:
            continue
        if other := merged.get((key, candidate.reach)):
            other.score += candidate.score
            other.finished += candidate.finished
        else:
            merged[key, candidate.reach] = replace(candidate, key=key)
    return sorted(merged.values(), key=lambda candidate: candidate.score, reverse=True)


def _apostrophe(text: str) -> str:
    """The shape of apostrophe that the writer last used within a word."""
    index = max(text.rfind(shape) for shape in APOSTROPHES[:2])
    return text[index] if index > 0 and text[index - 1].isalpha() else "'"
