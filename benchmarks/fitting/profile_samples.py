"""Types some text once, and records all that the profile's formulas need to rank its words again.

A *race* is one state of the chips: the word that is meant, against the words that could keep it
off them. The formulas' sums over all of a profile's words are kept as histograms.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from foretype import Predictor
from foretype.base.suggestion import CHIPS, SHORT_WORD
from foretype.boost import Boost
from foretype.predict.context import Mixer, PredictionContext
from foretype.predict.ranking import Ranker
from foretype.predict.selector import Selector
from foretype.predict.tracker import ContextTracker
from foretype.profile.constants import usage_ratio
from foretype.profile.counts import CONTEXT_KEYS, Floats, Ids
from foretype.text.history import split_typed
from foretype.text.tokens import is_word, key_of
from foretype_builder.evaluate import WORD

RATIOS = np.array([0, *np.geomspace(1e1, 1e10, 47)], np.float32)  # the bins of ``usage_ratio``
COUNTS = np.array(
    [1, 2, 3, 4, 6, 9, 14, 22, 36, 60, 100, 200], np.float32
)  # and of a phrase's uses

RIVALS = 7
SAFE_LEAD = 2.0  # over its third rival, with the profile and without: no more letters are typed


class Samples(NamedTuple):
    """The races of some text."""

    # For each word of the text
    mass: Floats  # the base's probability in each bin of RATIOS
    recent: Floats  # how many of the words that trust is judged by are in each
    usual: Floats  # the model's frequency in each
    followers: Floats  # by the context's length, how many are in each bin of COUNTS
    # For each word that runs in that word's races
    word: Ids
    base: Floats  # the probability that the profile adapts: the model's, or the boost's
    others: Floats  # what the other sources add to it
    is_new: Floats  # 1 if the model lacks the word
    ratio: Floats
    counts: Floats  # its uses after the last one, two and three words
    # For each race
    runners: Ids  # the word that is meant, and then its rivals
    likelihood: Floats  # P(the case typed | runner); 0 for an empty lane
    first: Ids  # the first race for the same word
    worth: Floats  # the points of savings, if the word is on a chip by this race
    top1_worth: Floats  # the points of top-1, if it wins this race; 0 after the first letter


class Recorder:
    """Records races for one predictor, with the profile that it has learned."""

    def __init__(self, predictor: Predictor, boost: Boost | None) -> None:
        parts = predictor.model, predictor.speller, predictor.lexicon
        self._mixer = Mixer(predictor.model, ContextTracker(*parts), predictor.profile)
        self._ranker = Ranker(*parts, predictor.profile)
        self._selector = Selector(*parts, predictor.profile, predictor)
        self._boost = boost
        self._adaptation = predictor.profile.adaptation(predictor.model.vocabulary)
        self._counts = self._adaptation.user_counts
        self._ratios = usage_ratio(self._counts.uses, self._adaptation.frequency)
        self._bins = _bins(self._ratios, RATIOS)
        self._usual = np.bincount(self._bins, self._adaptation.frequency, len(RATIOS))

    def record(self, lines: Iterable[str], weight: float) -> Samples:
        """The races of ``lines``, whose savings count by ``weight``."""
        words = [(line[: m.start()], m[0]) for line in lines for m in WORD.finditer(line)]
        point = 100 * weight / sum(len(word) + 1 for _, word in words)
        top1_point = 100 * weight / len(words)
        return joined(each for pair in words if (each := self._word(*pair, point, top1_point)))

    def _word(self, before: str, word: str, point: float, top1_point: float) -> Samples | None:
        text, typed = split_typed(before)
        context = self._mixer.at(text, "", None)
        if self._boost:
            context = self._mixer.boosted(context, self._boost.read(text))
        races = [] if typed else list(self._races(context, word))
        key = key_of(word)
        likelihoods = [race[key] for race in races if key in race]
        if not likelihoods:  # it is never offered, whatever the constants
            return None
        keys = list(dict.fromkeys([key, *(other for race in races for other in race)]))
        runners = np.zeros((len(races), 1 + RIVALS), np.intp)
        likelihood = np.zeros(runners.shape, np.float32)
        for letters, race in enumerate(races):
            own = race.pop(key, likelihoods[-1] if letters else 1.0)
            runners[letters, 1 : len(race) + 1] = [keys.index(other) for other in race]
            likelihood[letters, : len(race) + 1] = [own, *race.values()]
        worth = np.full(len(races), point, np.float32)
        worth[-1] *= len(word) - len(races) + 1
        first = np.zeros(len(races), np.intp)
        top1_worth = np.zeros(len(races), np.float32)
        top1_worth[0] = top1_point
        per_race = runners, likelihood, first, worth, top1_worth
        return Samples._make((*self._evidence(context, keys), *per_race))

    def _races(self, context: PredictionContext, word: str) -> Iterator[dict[str, float]]:
        """For each start of ``word``, the likelihood of each runner."""
        meant = key_of(word)
        is_capital_chosen = word[0].isupper() and not context.history.starts_sentence
        vocabulary = context.main.vocabulary
        for letters in range(len(word)):
            typed = word[:letters]
            proposals = context.mixture.propose(key_of(typed), CHIPS + 1)
            if typed and is_capital_chosen:
                proposals += context.main.propose_names(key_of(typed), CHIPS + 1)
            hidden = key_of(typed) if letters <= SHORT_WORD else None
            keys = [key for key in dict.fromkeys(proposals) if is_word(key) and key != hidden]
            keys = [key for key in keys if not self._selector.is_barred(key, context)]
            case = np.ones(len(keys))
            for at, number in enumerate(map(vocabulary.id, keys)):
                if typed and number is not None:
                    case[at] = self._ranker.case_likelihood(number, typed, is_capital_chosen)
            scores = np.add(*self._scores(context, keys)), context.mixture.probabilities(keys)
            rankings = [each * case for each in scores]
            plain, learned = ([i for i in np.argsort(-r) if keys[i] != meant] for r in rankings)
            rivals = list(dict.fromkeys([*plain[:CHIPS], *learned]))[:RIVALS]
            own = [keys.index(meant)] if meant in keys else []
            yield {keys[i]: case[i] for i in own + rivals}
            thirds = (order[CHIPS - 1 : CHIPS] for order in (plain, learned))
            leads = (r[own] > SAFE_LEAD * r[i].sum() for r, i in zip(rankings, thirds, strict=True))
            if own and all(leads):
                return

    def _scores(self, context: PredictionContext, keys: list[str]) -> tuple[Floats, Floats]:
        """The base's probabilities, and what the other sources add, with no profile over it."""
        if context.boosted is None:
            document = context.document
            return context.main.probabilities(keys), document.weight * document.probabilities(keys)
        unboosted = self._mixer.at(context.history.text, "", None).mixture
        network = context.boosted.next_word(unboosted, context.main)
        return network.probabilities(keys), unboosted.probabilities(keys) / network.weight

    def _evidence(self, context: PredictionContext, keys: list[str]) -> tuple[Any, ...]:
        """The fields of ``Samples`` for a word of the text and for its runners."""
        adaptation, history = self._adaptation, context.history
        dense = context.boosted.words if context.boosted else context.main.dense
        mass = np.bincount(
            self._bins, dense[adaptation.model_ids] * adaptation.is_in_model, len(RATIOS)
        )
        recent = np.bincount(self._bins[adaptation.recent_ids(history)], minlength=len(RATIOS))
        ids = np.array(self._counts.ids(keys)) * np.array(list(map(adaptation.may_offer, keys)))
        followers = np.zeros((1, CONTEXT_KEYS, len(COUNTS)), np.float32)
        counts = np.zeros((len(keys), CONTEXT_KEYS), np.float32)
        for length in range(min(CONTEXT_KEYS, len(history.keys))):
            seen, uses = self._counts.followers(history.keys[-length - 1 :])
            followers[0, length] = np.bincount(_bins(uses, COUNTS), minlength=len(COUNTS))
            counts[:, length] = (ids[:, None] == seen) @ uses
        per_word = (np.array([row], np.float32) for row in (mass, recent, self._usual))
        is_new = ~adaptation.is_in_model[ids] & (ids > 0)
        columns = *self._scores(context, keys), is_new, self._ratios[ids]
        per_runner = (column.astype(np.float32) for column in columns)
        return *per_word, followers, np.zeros(len(keys), np.intp), *per_runner, counts


def joined(parts: Iterable[Samples]) -> Samples:
    """The races of all the parts, with their indexes moved along."""
    moved, words, runners, races = [], 0, 0, 0
    for part in parts:
        indexes = {"word": words, "runners": runners, "first": races}
        moved.append(part._replace(**{k: getattr(part, k) + by for k, by in indexes.items()}))
        words += len(part.mass)
        runners += len(part.word)
        races += len(part.first)
    return Samples(*map(np.concatenate, zip(*moved, strict=True)))


def _bins(values: Floats, centres: Floats) -> Ids:
    """The nearest centre to each value, on a logarithmic scale."""
    return np.searchsorted(np.sqrt(centres[1:] * centres[:-1].astype(float)), values)
