"""Puts next words, completions and corrections on one scale: P(word | context) P(typed | word)."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from operator import attrgetter

from rapidfuzz.distance import OSA

from foretype.base import fitted
from foretype.model import Model
from foretype.model.ngrams import top
from foretype.model.schema import Trait
from foretype.predict.context import PredictionContext
from foretype.predict.joined import ELISION_FACTOR, joined_completions
from foretype.profile import Profile
from foretype.spelling.lexicon import Lexicon
from foretype.spelling.speller import USUAL_MISSED_SPACE, Speller
from foretype.text.tokens import is_word, key_of

STRAY_SPACE = 1e-3  # P(a space within a word)
CUT_SHORT = 0.05  # P(a word is ended before its last letters)
MOST_LIFT = 1000  # how many times as likely as usual a word is taken to be after another, at most
SLIPS_WEIGHED = 8  # the mixture scores so many corrections, the likeliest by the main model
SHORTEST_RUN_TOGETHER = 3  # letters typed, from which "alo" may be the start of "a lot"


@dataclass(slots=True)
class Candidate:
    """A word that may be meant. Its scores are joint probabilities with what was typed."""

    key: str  # two keys with a space between them, for a missed space
    score: float  # if the user may still be typing the word
    finished: float  # if the user has finished the word
    origin: str  # the source that gave most of the score
    reach: int = 0  # characters before the typed word that it replaces too


@dataclass(slots=True)
class Ranking:
    """The candidates for a typed word, best first."""

    candidates: list[Candidate]
    total: float  # of all the scores, those of words that are not listed included


class Ranker:
    """Gathers candidates from every source, and has the mixture score them."""

    def __init__(self, model: Model, speller: Speller, lexicon: Lexicon, profile: Profile) -> None:
        self._model, self._speller, self._profile = model, speller, profile
        self._vocabulary, self._lexicon = model.vocabulary, lexicon
        self._run_together = sorted(model.language.run_together)

    def rank(self, context: PredictionContext, typed: str, limit: int) -> Ranking:
        """At least the best ``limit`` candidates for ``typed``, which may be empty."""
        prefix = key_of(typed)
        is_capital_chosen = typed[:1].isupper() and not context.history.starts_sentence
        is_capital_chosen &= not (typed[1:].isupper() and context.history.is_shouting)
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
                    1.0 if key.startswith(prefix) else (whole + partial) * fitted.CORRECTION_WEIGHT,
                    whole,
                )
            likelihoods[prefix] = (1.0, 1.0)
        may_be_mid_sentence = typed[:1].islower() and context.history.starts_sentence
        candidates, priors = [], context.mixture.explained(list(likelihoods))
        for (key, (typing, ended)), (prior, origin) in zip(
            likelihoods.items(), priors, strict=True
        ):
            if typed and (word := self._vocabulary.id(key)) is not None:
                if may_be_mid_sentence:
                    prior += fitted.NO_START * (self._vocabulary.unigram.item(word) - prior)
                prior *= self.case_likelihood(word, typed, is_capital_chosen)
            candidates.append(Candidate(key, prior * typing, prior * ended, origin))
        if not prefix:
            return Ranking(_best_first(candidates), 1.0)

        known = {candidate.key for candidate in candidates if candidate.score}
        candidates += [c for c in self._joined(context, prefix, limit) if c.key not in known]
        unlisted = 0.0
        if not self._lexicon.is_plainly_right(typed):
            unlisted = self._speller.oov_probability(prefix)
            finished = sorted([candidate.finished for candidate in candidates])
            least = finished[-limit] if len(finished) >= limit else 0.0
            candidates += self._missed_spaces(context, prefix, least)
        candidates += self._stray_space(context, prefix)
        listed = sum(candidate.score for candidate in candidates) + unlisted
        total = max(listed, float(context.main.within(*self._vocabulary.span(prefix)).sum()))
        return Ranking(_best_first(candidates), total)

    def _slips(
        self, context: PredictionContext, typed: str, limit: int
    ) -> Iterator[tuple[str, float, float]]:
        """The words that ``typed`` may be a typo of.

        Each comes with P(typed | the whole word), and then P(typed | a beginning of the word).
        """
        slips = self._speller.slips(typed)
        if len(slips.ids):
            scores = context.main.of(slips.ids) * (slips.whole + slips.partial)
            for index in top(scores, max(limit, SLIPS_WEIGHED)):
                key = self._vocabulary.keys[slips.ids.item(index)]
                yield key, slips.whole.item(index), slips.partial.item(index)
        if len(typed) > 3:  # the writer's own words, which the index lacks
            sources = [each for each, _ in context.mixture.sources if each is not context.main]
            keys = [key for each in sources for key in each.propose(typed[:2], 2 * SLIPS_WEIGHED)]
            own = [
                key
                for key in dict.fromkeys(keys)
                if self._vocabulary.id(key) is None and 0 < OSA.distance(typed, key) <= 2
            ]
            if own:
                yield from zip(own, *self._speller.likelihoods(typed, own).tolist(), strict=True)

    def _joined(self, context: PredictionContext, typed: str, limit: int) -> Iterator[Candidate]:
        """Elided words and compounds that the model lacks."""
        for key, prior in joined_completions(
            self._model, self._speller, context.main, typed, limit
        ):
            yield Candidate(key, prior, prior * (1.0 if key == typed else CUT_SHORT), "model")
        for key, likelihood in self._speller.elided_slips(typed):
            word = self._vocabulary.id(self._model.language.split_elision(key)[1])
            if word is not None and self._vocabulary.id(key) is None:
                score = ELISION_FACTOR * self._vocabulary.unigram.item(word) * likelihood
                yield Candidate(key, score * fitted.CORRECTION_WEIGHT, score, "model")

    def case_likelihood(self, word: int, typed: str, is_capital_chosen: bool) -> float:
        """P(the case that was typed | word)."""
        vocabulary = self._vocabulary
        if not vocabulary.has(word, Trait.CAPITALS):
            if not is_capital_chosen:
                return 1.0
            if self._profile.is_name(vocabulary.keys[word]):
                return 1.0
            return fitted.EITHER_CASE if vocabulary.has_variant(word) else fitted.STRAY_CAPITAL
        if typed[0].isupper():
            return 1.0
        is_optional = vocabulary.keys[word] in self._model.language.capitals
        has_both = is_optional or vocabulary.has_variant(word)
        return fitted.EITHER_CASE if has_both else fitted.MISSED_CAPITAL

    def _missed_spaces(
        self, context: PredictionContext, typed: str, least: float
    ) -> Iterator[Candidate]:
        """Pairs of words typed with no space: in full ("thankyou"), or only begun ("atle").

        A pair that could not score ``least`` is not worth reading its contexts for.
        """
        splits = {words: (p, p) for words, p in self._speller.splits(typed)}
        if len(typed) >= SHORTEST_RUN_TOGETHER:
            joined = self._run_together[bisect_left(self._run_together, typed) :]
            for key in takewhile(lambda key: key.startswith(typed), joined):
                if (words := self._model.language.run_together[key]).index(" ") < len(typed):
                    splits[words] = USUAL_MISSED_SPACE, splits.get(words, (0.0, 0.0))[1]
        for words, (typing, ended) in splits.items():
            first, second = map(self._vocabulary.id, words.split())
            if first is None or second is None:
                continue
            prior = context.main.probability(first)
            if prior * typing * min(1, MOST_LIFT * self._vocabulary.unigram.item(second)) >= least:
                following = self._model.next_word((*context.history.words, words.split()[0]))
                prior *= following.probability(second)
                yield Candidate(words, prior * typing, prior * ended, "model")

    def _stray_space(self, context: PredictionContext, typed: str) -> Iterator[Candidate]:
        """The word before and this one, joined: "tomo rrow"."""
        last = context.history.text[-60:].removesuffix(" ").rpartition(" ")[2]
        joined = self._vocabulary.id(key_of(last) + typed) if len(typed) > 1 else None
        if joined is None or not last.isalpha() or not context.history.text.endswith(" "):
            return
        if not self._speller.is_everyday(self._vocabulary.keys[joined]):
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


def _best_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted([c for c in candidates if c.score], key=attrgetter("score"), reverse=True)
