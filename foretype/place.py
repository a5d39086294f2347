"""One place in a text, and what every source expects there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from foretype.context import Context, ContextReader
from foretype.document import Document
from foretype.forecast import Forecast, Mixture
from foretype.model import Model, ModelForecast
from foretype.profile import Profile
from foretype.recurrence import DocumentForecast
from foretype.tokens import HYPHENS, key_of

if TYPE_CHECKING:
    from foretype.boost import Reading

AFTER_WINDOW = 1000  # characters behind the caret whose words count as near
TOPIC_WEIGHT = 0.5  # beside the main model's 1
COMPOUND_PRIOR = 3  # uses of a compound's first part, before its known endings count for much


@dataclass(frozen=True, slots=True, eq=False)
class Place:
    """Where a word is about to be typed. It serves for all of that word's letters."""

    context: Context
    main: ModelForecast
    topics: list[ModelForecast]
    document: DocumentForecast
    mixture: Mixture
    reading: "Reading | None" = None


class Places:
    """Makes places. The last is kept, for the next letter of its word."""

    def __init__(self, model: Model, contexts: ContextReader, profile: Profile) -> None:
        self.topics: tuple[Model, ...] = ()
        self._model, self._contexts, self._profile = model, contexts, profile
        self._no_document = Document()
        self._cached = lru_cache(maxsize=1)(self._make)
        self.boosted = lru_cache(maxsize=1)(_with_reading)

    def at(self, text: str, after: str, document: Document | None) -> Place:
        """The place between ``text`` and ``after``."""
        document = document or self._no_document
        state = (document.revision, self._profile.revision, self.topics)
        return self._cached(text, after[:AFTER_WINDOW], document, state)

    def _make(self, text: str, after: str, document: Document, _state: object) -> Place:
        tokeniser = self._model.language.tokeniser
        tokens, following = tokeniser.spellings(text), tokeniser.spellings(after)
        if len(after) == AFTER_WINDOW:
            del following[-1:]  # it may be cut short
        context = self._contexts.read(text, tokens)
        main = self._model.forecast(context.words)
        topics = [topic.forecast(context.words) for topic in self.topics]
        own = DocumentForecast(context, following, document, main)
        personal = self._profile.forecasts(context, main)
        forecasts: list[Forecast] = [Mixture([main, *personal]) if personal else main, own]
        forecasts += map(TopicForecast, topics)
        head = f"{context.keys[-1]}-"
        if text.endswith((*HYPHENS,)) and key_of(text[-2 * len(head) :]).endswith(head):
            forecasts.append(CompoundForecast(head, self._model.forecast(context.words[:-1])))
        return Place(context, main, topics, own, Mixture(forecasts))


def _with_reading(place: Place, reading: "Reading") -> Place:
    mixture = Mixture([place.mixture, reading.forecast(place.mixture, place.main)])
    return replace(place, mixture=mixture, reading=reading)


class TopicForecast:
    """A topic model's forecast, as a lesser voice beside the main model's."""

    origin = "topic"
    weight = TOPIC_WEIGHT

    def __init__(self, forecast: ModelForecast) -> None:
        self.propose = forecast.propose
        self.probabilities = forecast.probabilities


class CompoundForecast:
    """After "follow-": the endings of the compounds that the model has, such as "up"."""

    origin = "compound"

    def __init__(self, head: str, base: ModelForecast) -> None:
        """``head`` is a key with its hyphen, and ``base`` the forecast before it."""
        self._head, self._base = head, base
        start, end = base.vocabulary.span(head)
        uses = int(base.vocabulary.counts[start:end].sum())
        self._total = float(base.dense[start:end].sum()) or 1.0
        self.weight = min(uses / COMPOUND_PRIOR, 4.0)

    def propose(self, prefix: str, limit: int) -> list[str]:
        compounds = self._base.propose(self._head + prefix, limit)
        return [key.removeprefix(self._head) for key in compounds]

    def probabilities(self, keys: Sequence[str]) -> NDArray[np.floating]:
        return self._base.probabilities([self._head + key for key in keys]) / self._total
