"""Chooses which ranked candidates to show, and in which spelling and letter case."""

from dataclasses import dataclass, replace
from typing import Protocol

from foretype.base.suggestion import SHORT_WORD, Kind, Suggestion
from foretype.model import Model
from foretype.model.schema import Trait
from foretype.predict.context import PredictionContext
from foretype.predict.ranking import Candidate
from foretype.privacy.secrets import words_in
from foretype.profile import Profile
from foretype.spelling.lexicon import Lexicon, Verdict
from foretype.spelling.shapes import without_shift_slip
from foretype.spelling.speller import Speller
from foretype.text.language import SPELLINGS, match_case
from foretype.text.tokens import APOSTROPHES, key_of


class Preferences(Protocol):
    """The settings that decide what is shown; ``Predictor`` explains them."""

    meaningful: bool
    blocklist: bool
    spelling: str


@dataclass
class Selector:
    """Turns candidates into suggestions, by the user's settings.

    A word is *hidden* if it is blocked or the user had it forgotten. It is *barred* if it is
    hidden, or is a secret or a typo in the present context.
    """

    model: Model
    speller: Speller
    lexicon: Lexicon
    profile: Profile
    preferences: Preferences

    def is_barred(self, key: str, context: PredictionContext) -> bool:
        """Whether ``key``, which may be two words, may be neither offered nor corrected to."""
        return self.is_hidden(key) or self._is_secret(key, context) or self.is_typo(key, context)

    def is_offerable(self, key: str) -> bool:
        """Whether ``key`` may be offered as a fix, judged without any context or document."""
        verdicts = (self.lexicon.verdict(self._neutral_spelling(word)) for word in key.split())
        return not self.is_hidden(key) and Verdict.MISSPELT not in verdicts

    def is_typo(self, key: str, context: PredictionContext) -> bool:
        """Whether ``key`` is a typo that the corpus or the document has, and not a name there."""
        if " " in key or self.lexicon.is_plainly_right(key):
            return False
        word = self._spelling(key, context, "document")
        is_name = context.document.is_name(key) or self.profile.is_name(key)
        # An unknown word that is never a name can owe its capital only to a sentence's start.
        opens = not (is_name or self.lexicon.is_in_model(key))
        verdict = self.lexicon.verdict(word, context.document.index, opens_sentence=opens)
        if verdict is Verdict.UNKNOWN:  # the corpus alone is no reason to offer such a word
            is_unused = self.lexicon.is_in_model(key) and not context.document.has(key)
            return is_unused or self.lexicon.is_likely_misspelt(word)
        return verdict is Verdict.MISSPELT

    def preferred(self, key: str) -> str:
        """``key`` in the chosen spelling, American or British."""
        return self.model.language.respellings[self.preferences.spelling].get(key, key)

    def respelt(self, candidates: list[Candidate], typed: str) -> list[Candidate]:
        """``candidates``, with American and British spellings merged into the chosen one."""
        preferred = self.model.language.respellings[self.preferences.spelling]
        if preferred.keys().isdisjoint([candidate.key for candidate in candidates]):
            return candidates
        # The default may never have been chosen, so a typist may still finish the other spelling.
        is_default = self.preferences.spelling == SPELLINGS[0]
        prefix = key_of(typed)
        merged: dict[tuple[str, int], Candidate] = {}
        for candidate in candidates:
            key = preferred.get(candidate.key, candidate.key)
            is_other_begun = candidate.key.startswith(prefix) and not key.startswith(prefix)
            if candidate.key == prefix or (is_other_begun and is_default):
                key = candidate.key
            elif preferred.get(prefix) == key and not key.startswith(prefix):
                continue
            if other := merged.get((key, candidate.reach)):
                other.score += candidate.score
                other.finished += candidate.finished
            else:
                merged[key, candidate.reach] = replace(candidate, key=key)
        return sorted(merged.values(), key=lambda candidate: candidate.score, reverse=True)

    def cased(self, key: str, typed: str) -> str:
        """``key`` as it is written in place of ``typed``, whatever the context."""
        typed = without_shift_slip(typed) or typed
        text = match_case(typed, " ".join(map(self._neutral_spelling, key.split())))
        return text.replace("'", _apostrophe(typed))

    def chosen(
        self, candidates: list[Candidate], typed: str, context: PredictionContext, limit: int
    ) -> list[Candidate]:
        """The first ``limit`` of ``candidates`` that are worth a chip.

        A short word that is already typed is not, unless a less likely correction would then be
        the best chip. Tab must not turn "Amy" into "Any".
        """
        left_out = self.model.language.stop_words if self.preferences.meaningful else ()
        short_word = key_of(typed) if len(typed) <= SHORT_WORD else None
        chosen: dict[str, Candidate] = {}
        as_typed = None
        for candidate in candidates:
            key = candidate.key
            if len(chosen) >= limit:
                break
            saves_nothing = key == short_word and self.text(candidate, typed, context) == typed
            if key in left_out or self.is_barred(key, context):
                continue
            if not saves_nothing:
                chosen.setdefault(key, candidate)
            elif not chosen:
                as_typed = candidate
        if as_typed and not next(iter(chosen), as_typed.key).startswith(as_typed.key):
            return [as_typed, *chosen.values()][:limit]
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

    def text(
        self, candidate: Candidate, typed: str, context: PredictionContext, is_fix: bool = False
    ) -> str:
        """The candidate as it would be written here. A correction adds no needless capital."""
        first, *rest = candidate.key.split()
        is_correction = is_fix or bool(typed and not first.startswith(key_of(typed)))
        if not (is_correction and self._has_lower_case_form(first)):
            first = self._spelling(first, context, candidate.origin)
        text = " ".join([first, *map(self._neutral_spelling, rest)]) if rest else first
        if candidate.reach:
            typed = context.history.text[-candidate.reach : -1] + typed
        elif context.history.starts_sentence and not typed:
            # With nothing typed yet, "A" stands in for the capital that the sentence needs.
            typed = "" if self.model.language.follows_greeting(context.history.text) else "A"
        if typed and not typed.islower() and text.lower() == key_of(typed):
            text = text if typed.istitle() and not text.islower() else typed
        text = match_case(typed, text)
        return text.replace("'", _apostrophe(context.history.text + typed)) if "'" in text else text

    def is_hidden(self, key: str) -> bool:
        """Whether the user had ``key`` or a word of it forgotten, or it is blocked."""
        if self.profile.is_forgotten(key) or (" " in key and any(map(self.is_hidden, key.split()))):
            return True
        is_blocked = self.preferences.blocklist and self.model.language.is_blocked(key)
        return is_blocked and not self.profile.is_added(key)

    def _is_secret(self, key: str, context: PredictionContext) -> bool:
        """Whether ``key`` holds an unknown word from a paragraph that may hold a secret."""
        near, far = context.hidden_words, context.document.index.hidden_words
        if not (near or far) or self._is_known(key, context):
            return False
        hidden = [word for word in words_in(key) if word in near or word in far]
        return not all(self._is_known(word, context) for word in hidden)

    def _is_known(self, key: str, context: PredictionContext) -> bool:
        """Whether Foretype would know the word without this document."""
        models = (context.main, *context.topics)
        if any(each.vocabulary.id(key) is not None for each in models):
            return True
        is_own = self.profile.is_added(key) or self.profile.repeated(key) is not None
        return is_own or self.lexicon.in_dictionary(key)

    def _spelling(self, key: str, context: PredictionContext, origin: str = "") -> str:
        """How ``key`` is written here, according to the first source that has a spelling."""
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
                is_variant = False  # some contexts prefer a second spelling: "US" for "us"
                if distribution.vocabulary.has_variant(word):
                    _order, _count, is_variant = distribution.evidence(word)
                return distribution.vocabulary.spelling(word, is_variant)
        return self.speller.joins.spelling(key)

    def _neutral_spelling(self, key: str) -> str:
        """A word's spelling, with a capital only where it has no form without."""
        if self._has_lower_case_form(key):
            return key
        word = self.model.vocabulary.id(key)
        usual = (
            self.speller.joins.spelling(key)
            if word is None
            else self.model.vocabulary.spelling(word)
        )
        return self.model.language.capitals.get(key) or self.profile.spelling(key) or usual

    def _has_lower_case_form(self, key: str) -> bool:
        """Whether people write the word in lower case: "senator", but not "japan"."""
        vocabulary, word = self.model.vocabulary, self.model.vocabulary.id(key)
        if word is None or key in self.model.language.capitals:
            return False
        is_in_use = vocabulary.has_variant(word) or not vocabulary.has(word, Trait.CAPITALS)
        return vocabulary.has(word, Trait.LOWER) and is_in_use


def _apostrophe(text: str) -> str:
    """The shape of apostrophe that the writer last used within a word."""
    index = max(text.rfind(shape) for shape in APOSTROPHES[:2])
    return text[index] if index > 0 and text[index - 1].isalpha() else "'"
