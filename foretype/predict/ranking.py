"""Puts next words, completions and corrections on one scale: P(word | context) P(typed | word)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import OSA

from foretype.model import Model
from foretype.model.ngrams import top
from foretype.model.schema import Trait
from foretype.predict.context import PredictionContext
from foretype.profile import Profile
from foretype.spelling.speller import Speller
from foretype.text.tokens import is_word, key_of

# Likelihoods, tuned with those in spelling/speller.py.
MISSED_SPACE, MISTYPED_SPACE, STRAY_SPACE = 1e-2, 2e-4, 1e-3
STRAY_CAPITAL = 0.04  # a common word, capitalised within a sentence
MISSED_CAPITAL = 0.15  # a name in lower case
EITHER_CASE = 0.4  # the less usual case of a word that has both, such as "May"
NO_START = 0.7  # that a sentence does not really start where it seems to, given a small letter
CUT_SHORT = 0.05  # a word that is ended before its last letters
REPEATED_TYPO = 0.002  # that a typo in the corpus or the document was meant after all

SLIPS_WEIGHED = 8  # of a string's slips, the likeliest by the main model go to the mixture
SPLIT_WORD_FREQUENCY = 1e-6  # a rarer word is not considered as half of a missed space


@dataclass(slots=True)
class Candidate:
    """A word that may be meant. Its scores are joint probabilities with what was typed."""

    key: str  # two keys with a space between them, for a missed space
    score: float  # while the word may yet grow
    finished: float  # given that the word has ended
    origin: str
    reach: int = 0


@dataclass(slots=True)
class Ranking:
    """The candidates for a typed word, best first."""

    candidates: list[Candidate]
    total: float  # of all the scores, those of words that are not listed included
    as_typed: float  # the score of the word as it stands, known or new


class Ranker:
    """Gathers candidates from every source, and has the mixture score them."""

    def __init__(self, model: Model, speller: Speller, profile: Profile) -> None:
        self._model, self._speller, self._profile = model, speller, profile
        self._vocabulary = model.vocabulary
        bottom_row = (model.language.keyboard or [""])[-1]
        self._above_space_bar = bottom_row[2:7]

    def rank(self, context: PredictionContext, typed: str, limit: int) -> Ranking:
        """At least the best ``limit`` candidates for ``typed``, which may be empty."""
        prefix = key_of(typed)
        is_capital_chosen = typed[:1].isupper() and not context.history.starts_sentence
        proposals = context.mixture.propose(prefix, limit)
        if is_capital_chosen:
            proposals += context.main.propose_names(prefix, limit)
        # For each key, P(typed | key): while typing, and once the word has ended.
        likelihoods = {
            key: (1.0, CUT_SHORT ** (1 + (len(key) - len(prefix)) / 4))
            for key in proposals
            if is_word(key)
        }
        if prefix:
            for key, whole, partial in self._slips(context, prefix, limit):
                likelihoods[key] = (
                    1.0 if key.startswith(prefix) else whole + partial,
                    whole,
                )
            likelihoods[prefix] = (1.0, 1.0)
        keys = list(likelihoods)
        terms = context.mixture.terms(keys)
        table, origins = np.array(list(terms.values())), list(terms)
        priors = table.sum(0)
        ids = list(map(self._vocabulary.id, keys))
        if typed[:1].islower() and context.history.starts_sentence:  # so perhaps it starts none
            anywhere = [0 if word is None else self._vocabulary.unigram.item(word) for word in ids]
            priors += NO_START * (np.array(anywhere) - priors * np.sign(anywhere))
        candidates = []
        for key, word, prior, origin in zip(
            keys, ids, priors.tolist(), table.argmax(0).tolist(), strict=True
        ):
            if typed and word is not None:
                prior *= self._case_likelihood(word, typed, is_capital_chosen)
            typing, ended = likelihoods[key]
            candidates.append(Candidate(key, prior * typing, prior * ended, origins[origin]))
        if not prefix:
            return Ranking(_best_first(candidates), 1.0, 0.0)

        own = candidates[keys.index(prefix)]
        as_typed = own.score
        if not self._speller.is_valid(typed):
            if as_typed and self._speller.is_slip(typed):  # repeating a typo does not make it right
                as_typed *= REPEATED_TYPO
            oov_probability = self._speller.oov_probability(prefix, is_name=is_capital_chosen)
            as_typed += oov_probability * self._class_fit(context, typed)
            candidates += self._missed_spaces(context, prefix)
        candidates += self._stray_space(context, prefix)
        start, end = self._vocabulary.span(prefix)
        listed = sum(candidate.score for candidate in candidates) - own.score + as_typed
        total = max(listed, float(context.main.dense[start:end].sum()))
        return Ranking(_best_first(candidates), total, as_typed)

    def _slips(
        self, context: PredictionContext, typed: str, limit: int
    ) -> Iterator[tuple[str, float, float]]:
        slips = self._speller.slips(typed)
        scores = context.main.dense[slips.ids] * (slips.whole + slips.partial)
        for index in top(scores, max(limit, SLIPS_WEIGHED)):
            yield slips.keys[index], slips.whole.item(index), slips.partial.item(index)
        if len(typed) > 3:  # the writer's own words, which the index lacks
            own = [
                key
                for key in context.mixture.propose(typed[:2], 2 * SLIPS_WEIGHED)
                if self._vocabulary.id(key) is None and 0 < OSA.distance(typed, key) <= 2
            ]
            if own:
                yield from zip(own, *self._speller.likelihoods(typed, own).tolist(), strict=True)

    def _case_likelihood(self, word: int, typed: str, is_capital_chosen: bool) -> float:
        """P(the case that was typed | word)."""
        vocabulary = self._vocabulary
        if not vocabulary.has(word, Trait.CAPITALS):
            if not is_capital_chosen:
                return 1.0
            if self._profile.is_name(vocabulary.keys[word]):
                return 1.0
            return EITHER_CASE if vocabulary.has_variant(word) else STRAY_CAPITAL
        if typed[0].isupper():
            return 1.0
        is_optional = vocabulary.keys[word] in self._model.language.capitals
        return EITHER_CASE if is_optional or vocabulary.has_variant(word) else MISSED_CAPITAL

    def _class_fit(self, context: PredictionContext, typed: str) -> float:
        """How much likelier than usual a new word of this class is here."""
        tag = self._vocabulary.id(self._model.language.word_class(typed))
        if tag is None:
            return 1.0
        return context.main.dense.item(tag) / self._vocabulary.unigram.item(tag)

    def _missed_spaces(self, context: PredictionContext, typed: str) -> Iterator[Candidate]:
        for cut in range(1, len(typed)):
            if (first := self._common(typed[:cut])) is None:
                continue
            for rest, likelihood in (
                (typed[cut:], MISSED_SPACE),
                (typed[cut + 1 :], MISTYPED_SPACE),
            ):
                is_possible = likelihood == MISSED_SPACE or typed[cut] in self._above_space_bar
                if is_possible and (second := self._common(rest)) is not None:
                    following = self._model.next_word((*context.history.words, typed[:cut]))
                    score = context.main.dense.item(first) * following.probability(second)
                    score *= likelihood
                    yield Candidate(f"{typed[:cut]} {rest}", score, score, "model")

    def _stray_space(self, context: PredictionContext, typed: str) -> Iterator[Candidate]:
        """The word before and this one, joined: "tomo rrow"."""
        last = context.history.text[-60:].removesuffix(" ").rpartition(" ")[2]
        joined = self._common(key_of(last) + typed) if len(typed) > 1 else None
        if joined is None or not last.isalpha() or not context.history.text.endswith(" "):
            return
        before = self._model.next_word(context.history.words[:-1])
        word = self._vocabulary.id(key_of(last))
        apart = (
            self._speller.oov_probability(key_of(last))
            if word is None
            else before.probability(word)
        )
        score = before.probability(joined) / max(apart, 1e-9) * STRAY_SPACE
        yield Candidate(self._vocabulary.keys[joined], score, score, "model", len(last) + 1)

    def _common(self, key: str) -> int | None:
        """The id of ``key``, if it is a word that is met every day."""
        word = self._vocabulary.id(key)
        if word is None or self._vocabulary.unigram.item(word) < SPLIT_WORD_FREQUENCY:
            return None
        is_a_word = len(key) > 2 or self._vocabulary.unigram.item(word) > 1e-4
        return word if is_a_word and self._speller.is_known(key) else None


def _best_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted((c for c in candidates if c.score), key=lambda c: c.score, reverse=True)
