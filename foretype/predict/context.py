"""The context of the word being typed, and the mixture of what each source expects there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from foretype.model import Model, ModelDistribution
from foretype.model.distribution import Distribution
from foretype.predict.cache_model import CacheModel
from foretype.predict.document_index import DocumentIndex
from foretype.predict.mixture import Mixture
from foretype.predict.tracker import ContextTracker
from foretype.privacy.secrets import hidden_words
from foretype.profile import Profile
from foretype.text.history import History
from foretype.text.tokens import HYPHENS, START, key_of

if TYPE_CHECKING:
    from foretype.boost import NextWordDistribution

AFTER_WINDOW = 1000  # characters after the caret whose words count as near
TOPIC_WEIGHT = 0.5  # beside the main model's 1
LEAST_PROBABILITY = 1e-12
COMPOUND_PRIOR = 3  # uses of a compound's first part, before its known endings count for much


@dataclass(frozen=True, slots=True, eq=False)
class PredictionContext:
    """Where a word is about to be typed. It serves for all of that word's letters."""

    history: History
    main: ModelDistribution
    topics: list[ModelDistribution]
    document: CacheModel
    mixture: Mixture
    hidden_words: set[str]  # the keys in the nearby paragraphs that may hold a secret
    boosted: "NextWordDistribution | None" = None


class Mixer:
    """Makes contexts, and scores words. The last context is cached for its word's next letter."""

    def __init__(self, model: Model, tracker: ContextTracker, profile: Profile) -> None:
        self.topics: tuple[Model, ...] = ()
        self._model, self._tracker, self._profile = model, tracker, profile
        self._no_document = DocumentIndex()
        self._cached = lru_cache(maxsize=2)(self._make)  # within a word, Space and the chips differ
        self._next_word = lru_cache(maxsize=64)(Model.next_word)  # alternatives share a history
        self.boosted = lru_cache(maxsize=1)(self._with_boost)

    def at(self, text: str, after: str, document: DocumentIndex | None) -> PredictionContext:
        """The context between ``text`` and ``after``."""
        document = document or self._no_document
        state = (document.revision, self._profile.revision, self.topics)
        return self._cached(text, after[:AFTER_WINDOW], document, state)

    def score(
        self, words: Sequence[str], alternatives: Sequence[str], following: Sequence[str]
    ) -> NDArray[np.floating]:
        """log P(alternative, ``following`` | ``words``) for each, as far as the sentence goes.

        An alternative is a key, or several with spaces between. The document has no say, since a
        typo that it repeats would vouch for itself.
        """
        scores = np.zeros(len(alternatives))
        for index, alternative in enumerate(alternatives):
            history = tuple(words)
            for key in (*alternative.split(), *following):
                scores[index] += math.log(self._probability(history, key))
                if key == START:
                    break
                history = (*history, key)
        return scores

    def _probability(self, words: tuple[str, ...], key: str) -> float:
        """P(key | words) by the main model. For a word that it lacks, the topics add to its class.

        They have no say about other words. In a few pages of notes every word is common, so
        "roots" would outweigh a rightly written "root" in any context.
        """
        model = self._model
        word = model.vocabulary.id(key)
        topics = self.topics if word is None else ()
        word = model.vocabulary.id(model.language.word_class(key)) if word is None else word
        total = 0.0 if word is None else self._next_word(model, words).probability(word)
        for topic in topics:
            if (word := topic.vocabulary.id(key)) is not None:
                total += TOPIC_WEIGHT * self._next_word(topic, words).probability(word)
        return max(total, LEAST_PROBABILITY)

    def _make(
        self, text: str, after: str, document: DocumentIndex, _state: object
    ) -> PredictionContext:
        tokeniser = self._model.language.tokeniser
        tokens, following = tokeniser.spellings(text), tokeniser.spellings(after) if after else []
        if len(after) == AFTER_WINDOW:
            del following[-1:]  # it may be cut short
        history = self._tracker.read(text, tokens)
        main = self._model.next_word(history.words)
        topics = [topic.next_word(history.words) for topic in self.topics]
        personal = self._profile.distributions(history, main)
        own = CacheModel(history, following, document, main)
        distributions: list[Distribution] = [Mixture([main, *personal]) if personal else main, own]
        distributions += map(TopicDistribution, topics)
        head = f"{history.keys[-1]}-"
        if text.endswith((*HYPHENS,)) and key_of(text[-2 * len(head) :]).endswith(head):
            distributions.append(
                CompoundDistribution(head, self._model.next_word(history.words[:-1]))
            )
        hidden = hidden_words(document.with_heading(text) + after)
        return PredictionContext(history, main, topics, own, Mixture(distributions), hidden)

    def _with_boost(
        self, context: PredictionContext, boosted: "NextWordDistribution"
    ) -> PredictionContext:
        network = boosted.next_word(context.mixture, context.main)
        if personal := self._profile.distributions(context.history, context.main, boosted.words):
            # Beside the profile, the network has the main model's weight of 1.
            network = Mixture([Mixture([network]), *personal], network.weight)
        return replace(context, mixture=Mixture([context.mixture, network]), boosted=boosted)


class TopicDistribution:
    """A topic model's distribution, with less weight than the main model's."""

    origin = "topic"
    weight = TOPIC_WEIGHT

    def __init__(self, distribution: ModelDistribution) -> None:
        self.propose = distribution.propose
        self.probabilities = distribution.probabilities


class CompoundDistribution:
    """After "follow-": the endings of the compounds that the model has, such as "up"."""

    origin = "compound"

    def __init__(self, head: str, base: ModelDistribution) -> None:
        """``head`` is a key with its hyphen, and ``base`` the distribution before it."""
        self._head, self._base = head, base
        start, end = base.vocabulary.span(head)
        uses = int(base.vocabulary.counts[start:end].sum())
        self._total = float(base.within(start, end).sum()) or 1.0
        self.weight = min(uses / COMPOUND_PRIOR, 4.0)

    def propose(self, prefix: str, limit: int) -> list[str]:
        compounds = self._base.propose(self._head + prefix, limit)
        return [key.removeprefix(self._head) for key in compounds]

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        compounds = self._base.probabilities([self._head + key for key in keys])
        shares: NDArray[np.floating] = compounds / self._total
        return shares
