"""What the profile adds to the probabilities of the main model, or of the boost.

Each part adds a *gain* to a word's probability, and the mixture divides by the new total:

1. Favour. A word that the user writes more than the model expects is scaled up in every context,
   by (1 + uses / expected uses) ** power. This is marginal adaptation (Kneser and others, 1997).
2. Phrases. The followers of the last one, two and three words each get a share of the total so
   far. A single use counts for little, and less where many different words have followed.
3. Trust. Both are held back unless the last few words are ones that the user favours, so that a
   writer's usual subject does not intrude on a text about something else.

``constants`` has the formulas. Counts are all that they need: weighing a word by how many texts
have it, by how lately it was used or by how like its text is to this one saves under 0.1% of keys.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import islice

import numpy as np

from foretype.base import fitted
from foretype.model import Vocabulary
from foretype.model.ngrams import top
from foretype.profile.constants import TRUST_TOKENS, Constants, usage_ratio
from foretype.profile.counts import CONTEXT_KEYS, Counts, Floats, Ids
from foretype.profile.user_counts import UserCounts, span_of
from foretype.text.history import History
from foretype.text.tokens import is_word

ORIGIN = "profile"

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
        """``earlier`` is the adaptation that this replaces, whose look-ups are used again."""
        self.user_counts = user_counts
        self.may_offer = cache(may_offer)
        self._phrases = lru_cache(CACHED_CONTEXTS)(self._shares_after)
        self._settled: tuple[Counts, Ids] = (
            earlier._settled
            if earlier and earlier._settled[0] is user_counts.settled
            else (user_counts.settled, _model_ids(user_counts.settled.keys, vocabulary))
        )
        ids = np.concatenate((self._settled[1], _model_ids(user_counts.new_keys, vocabulary)))
        self.is_in_model = ids >= 0
        self.model_ids = ids.clip(0)
        self.frequency = vocabulary.unigram[self.model_ids] * self.is_in_model
        self._favour = cache(self._favour_for)

    def next_word(self, history: History, base: Floats, is_boosted: bool) -> "Gains":
        """``base`` is P(word | context) by the model's ids, from the model or from the boost."""
        constants, favour, new_words, evidence = self._favour(is_boosted)
        recent = self.recent_ids(history)
        trust = float(constants.trust(float(evidence[recent].sum()), len(recent)))
        gains = base.take(self.model_ids)
        gains *= favour
        gains += new_words
        weight = float(gains.sum())
        # Scaled so that the mixture is: trust * favoured model + (1 - trust) * model.
        scale = trust / (1 + (1 - trust) * weight)
        gains *= scale
        weight *= scale
        for length in range(1, min(CONTEXT_KEYS, len(history.keys)) + 1):
            ids, shares, total = self._phrases(history.keys[-length:], constants)
            if not total:
                break
            scale = trust * (1 + weight)
            np.add.at(gains, ids, shares * scale)
            weight += total * scale
        return Gains(self, gains, weight)

    def recent_ids(self, history: History) -> list[int]:
        """The words that trust is judged by."""
        tokens = history.tokens[-TRUST_TOKENS:]
        return self.user_counts.ids([token.lower() for token in tokens if is_word(token)])

    def _favour_for(self, is_boosted: bool) -> tuple[Constants, Floats, Floats, Floats]:
        """For each word: its favour, or its gain if the model lacks it; and its evidence."""
        constants = Constants.of(fitted.PROFILE_BOOSTED if is_boosted else fitted.PROFILE)
        favour = constants.favour(usage_ratio(self.user_counts.uses, self.frequency))
        # In nats: how much likelier the word is from this user than from anyone.
        evidence = np.log1p(favour) - math.log1p(float((favour * self.frequency).sum()))
        new_words = favour * ~self.is_in_model * constants.new_word
        return constants, favour * self.is_in_model, new_words, evidence

    def _shares_after(
        self, keys: tuple[str, ...], constants: Constants
    ) -> tuple[Ids, Floats, float]:
        """The followers of ``keys``, what each gains at full trust, and the sum of that."""
        ids, counts = self.user_counts.followers(keys)
        shares = constants.share(counts, len(ids), len(keys))
        return ids, shares, float(shares.sum())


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
    ids = map(vocabulary.keys.find, keys)
    return np.array([-1 if word is None else word for word in ids], np.intp)
