"""What the profile adds to the main model's probabilities.

Each part adds a *gain* to a word's probability, and the mixture divides by the new total:

1. Favour. A word that the user writes more than the model expects is scaled up in every context,
   by (1 + uses / expected uses) ** power. This is marginal adaptation (Kneser and others, 1997).
2. Phrases. The followers of the last one, two and three words each get a share of the total so
   far. A single use counts for little, and less where many different words have followed.
3. Trust. Both are held back unless the last few words are ones that the user favours, so that a
   writer's usual subject does not intrude on a text about something else.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from foretype.model import ModelDistribution, Vocabulary
from foretype.model.ngrams import top
from foretype.profile.counts import Counts, Floats, Ids
from foretype.profile.user_counts import UserCounts, span_of
from foretype.text.history import History
from foretype.text.tokens import is_word

ORIGIN = "profile"


class Phrases(NamedTuple):
    """A follower seen c times gains c * c / (c + doubt) / (strength + variety * followers)."""

    doubt: float
    strength: float
    variety: float
    need_of_trust: float  # the power of trust that scales the gain


# Fitted together by L-BFGS for keys saved and likelihood, on profiles of 4,000 to 250,000 words
# from three sources and on unrelated text, then rounded. docs/learning.md has the results.
PRIOR_WORDS = 4500  # the main model counts as this many words of the user's
FAVOUR_POWER = 0.71
RAREST = 7e-8  # added to a word's frequency in the model, so that favour stays finite
NEW_WORD = 1.4e-7  # stands in for the model's probability of a word that it lacks
PHRASES = (Phrases(8, 1, 2.9, 0.8), Phrases(5, 1.7, 1, 1), Phrases(1.4, 1.5, 4, 0.3))
TRUST_BIAS, TRUST_SLOPE = -0.4, 2.8  # of a logistic curve, over evidence in nats per sqrt(word)
TRUST_TOKENS = 70

CACHED_CONTEXTS = 2048
SPARE_PROPOSALS = 3  # since a new word that was used only once may not be offered
SORTED_WHOLE = 400  # words; sorting so few is quicker than selecting among them

# Enough for an added word to beat rare ones once a few letters are typed.
ADDED_WORD = 2e-5
ALL_ADDED_WORDS = 0.01  # so that an imported dictionary cannot drown the model


class Adaptation:
    """Compares the user's counts with the main model, once for all the contexts to come."""

    def __init__(
        self,
        user_counts: UserCounts,
        vocabulary: Vocabulary,
        may_offer: Callable[[str], bool],
        earlier: "Adaptation | None",
    ) -> None:
        """``earlier`` saves looking up the settled words again."""
        self.user_counts = user_counts
        self.may_offer = cache(may_offer)
        self._phrases = lru_cache(CACHED_CONTEXTS)(self._shares_after)
        self._settled: tuple[Counts, Ids] = (
            earlier._settled
            if earlier and earlier._settled[0] is user_counts.settled
            else (user_counts.settled, _model_ids(user_counts.settled.keys, vocabulary))
        )
        ids = np.concatenate((self._settled[1], _model_ids(user_counts.new_keys, vocabulary)))
        known = ids >= 0
        self._model_ids = ids.clip(0)
        usual = vocabulary.unigram[self._model_ids] * known
        favour = (1 + user_counts.uses / (PRIOR_WORDS * (usual + RAREST))) ** FAVOUR_POWER - 1
        self._favour = favour * known
        self._new_words = favour * ~known * NEW_WORD
        # For each word, in nats: how much likelier it is from this user than from anyone.
        self._evidence = np.log1p(favour) - math.log1p(float((favour * usual).sum()))

    def next_word(self, history: History, base: ModelDistribution) -> "Gains":
        trust = self._trust(history.tokens[-TRUST_TOKENS:])
        gains = base.dense.take(self._model_ids)
        gains *= self._favour
        gains += self._new_words
        weight = float(gains.sum())
        # Scaled so that the mixture is: trust * favoured model + (1 - trust) * model.
        scale = trust / (1 + (1 - trust) * weight)
        gains *= scale
        weight *= scale
        for length, order in enumerate(PHRASES[: len(history.keys)], 1):
            ids, shares, total = self._phrases(history.keys[-length:])
            if not total:
                break
            scale = trust**order.need_of_trust * (1 + weight)
            np.add.at(gains, ids, shares * scale)
            weight += total * scale
        return Gains(self, gains, weight)

    def _shares_after(self, keys: tuple[str, ...]) -> tuple[Ids, Floats, float]:
        """The followers of ``keys``, what each gains at full trust, and the sum of that."""
        order = PHRASES[len(keys) - 1]
        ids, counts = self.user_counts.followers(keys)
        shares = counts * counts / (counts + order.doubt)
        shares /= order.strength + order.variety * len(ids)
        return ids, shares, float(shares.sum())

    def _trust(self, tokens: list[str]) -> float:
        ids = self.user_counts.ids([token.lower() for token in tokens if is_word(token)])
        evidence = float(self._evidence[ids].sum()) / math.sqrt(1 + len(ids))
        return (1 + math.tanh((TRUST_BIAS + TRUST_SLOPE * evidence) / 2)) / 2


class Gains:
    """What the learned words gain in one context. It is a ``Distribution``."""

    origin = ORIGIN

    def __init__(self, adaptation: Adaptation, gains: Floats, weight: float) -> None:
        self._user_counts, self._may_offer = adaptation.user_counts, adaptation.may_offer
        self._gains = gains
        self.weight = weight

    def propose(self, prefix: str, limit: int) -> Iterable[str]:
        spans = [span for span in self._user_counts.spans(prefix) if span.start < span.stop]
        best = self._best(self._gains, spans, limit)
        if prefix and len(best) == limit:  # one of the names is meant if a capital was chosen
            best += self._best(self._name_gains, spans, limit // 3)
        return best

    def probabilities(self, keys: Sequence[str]) -> Floats:
        gain, may_offer, weight = self._gains.item, self._may_offer, self.weight or 1
        ids = zip(self._user_counts.ids(keys), keys, strict=True)
        return np.array([gain(at) / weight if at and may_offer(key) else 0.0 for at, key in ids])

    @cached_property
    def _name_gains(self) -> Floats:
        return self._gains * self._user_counts.names

    def _best(self, gains: Floats, spans: list[slice], limit: int) -> list[str]:
        best: list[tuple[float, int]] = []
        for span in spans:
            part, count = gains[span], limit + SPARE_PROPOSALS
            ids = top(part, count) if len(part) > SORTED_WHOLE else part.argsort()[-count:].tolist()
            best += [(part.item(at), span.start + at) for at in ids]
        keys = (self._user_counts.keys[at] for gain, at in sorted(best, reverse=True) if gain)
        return list(islice(filter(self._may_offer, keys), limit))


class AddedWords:
    """The words that the user added, all equally likely in any context."""

    origin = ORIGIN

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = sorted(keys)
        self._members = frozenset(self._keys)
        self.weight = min(ADDED_WORD * len(self._keys), ALL_ADDED_WORDS)

    def __bool__(self) -> bool:
        return bool(self._keys)

    def propose(self, prefix: str, limit: int) -> Iterable[str]:
        span = span_of(prefix, self._keys)
        return self._keys[span.start : min(span.stop, span.start + limit)]

    def probabilities(self, keys: Sequence[str]) -> Floats:
        return np.array([(key in self._members) / len(self._keys) for key in keys])


def _model_ids(keys: list[str], vocabulary: Vocabulary) -> Ids:
    """Each key's id in the model, or -1. ``Vocabulary.id`` would lose its cache to so many."""
    known = vocabulary.keys
    places = map(partial(bisect_left, known, hi=len(known) - 1), keys)
    pairs = zip(places, keys, strict=True)
    return np.array([at if known[at] == key else -1 for at, key in pairs], np.intp)
