"""Read a text with the network, and say which words are likely to follow."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from foretype.boost.catalogue import TOKENISER
from foretype.boost.forms import Floats
from foretype.boost.lexicon import GUESTS, Lexicon
from foretype.boost.network import Cache, Network
from foretype.boost.pieces import Pieces
from foretype.boost.prompt import PRIMER, prompt_for
from foretype.boost.reading import Reading
from foretype.boost.window import window_starts
from foretype.model import Model
from foretype.model.schema import MAX_ORDER
from foretype.tokens import START, is_word

STEP = 24  # tokens read in one pass, which is how long a stale request can hold up a new one
REPEAT = 1e-4  # added to a word's prior for each use in the text

# Tuned by grid search on a sixth of the evaluation lines; docs/boost.md has what else was tried.
BRANCHES = 6  # tokens of likely words that the second pass looks beyond; more gain little
NGRAM_POWER = 0.3  # the n-grams' part in a geometric mean with the network, on an empty page
HALF_POWER_AT = 3  # tokens of text; with more to go by, the network needs less help


class Reader:
    """A prepared model at work, for the words of one n-gram model."""

    def __init__(self, folder: Path, model: Model) -> None:
        self._model = model
        self._pieces = pieces = Pieces(folder / TOKENISER)
        self._lexicon = Lexicon(model, pieces)
        self._ends_sentence = pieces.matching(r"""[.!?\n]["”')]*$""")
        self._ends_word = (~pieces.matching(r"[\w\ufffd]|['’](?:\w|$)")).astype(np.float32)
        network = Network(folder)
        self._primer = [network.start_token, *pieces.encode(PRIMER)]
        # The second cache reads the next window while the first is still in use.
        self._cache, self._spare = Cache(network), Cache(network)
        self._coming: list[int] = []

    def steps(self, text: str) -> Iterator[Reading | None]:
        """Make one pass for each item. The last two are a quick reading and a better one.

        A caller may stop at any item; what was read by then stays cached.
        """
        prompt, gap = prompt_for(text)
        tokens = self._window(prompt)
        while (cached := self._cache.shared(tokens)) + STEP < len(tokens):
            self._cache.read(tokens[: cached + STEP])
            yield None
        following = self._cache.read(tokens)

        words = self._model.language.tokeniser.spellings(text)
        context = [START, *words][1 - MAX_ORDER :]
        priors, guests = self._priors(self._model.forecast(context).dense, words)
        odds = self._lexicon.odds(following, gap, priors, guests, opens=context[-1] == START)
        power = NGRAM_POWER / (1 + len(words) / HALF_POWER_AT)
        support = priors**power

        def reading(final: bool) -> Reading:
            network = self._lexicon.of_words(odds)
            blend = network ** (1 - power) * support
            blend /= blend.sum()
            of_words, of_guests = np.split(blend, [-GUESTS])
            by_key = dict(zip(map(str.lower, guests), of_guests.tolist(), strict=False))
            spellings = self._lexicon.spellings(odds, network)
            return Reading(text, of_words, by_key, spellings, float(network.sum()), final)

        yield reading(final=False)
        if branches := odds.branches(BRANCHES):
            for branch, following in zip(branches, self._cache.explore(branches), strict=True):
                odds.refine(branch, np.append(following, following @ self._ends_word))
        yield reading(final=True)

    def read_ahead(self) -> bool:
        """Make one pass over the window that is about to be needed. False if there is none."""
        cached = self._spare.shared(self._coming)
        if cached == len(self._coming):
            return False
        self._spare.read(self._coming[: cached + STEP])
        return True

    def _window(self, prompt: str) -> list[int]:
        tokens = self._pieces.encode(prompt)
        now, later = window_starts(tokens, self._ends_sentence)
        window = self._primer + tokens[now:]
        self._coming = self._primer + tokens[later:] if later != now else []
        if self._spare.shared(window) > self._cache.shared(window):
            self._cache, self._spare = self._spare, self._cache
        return window

    def _priors(self, ngrams: Floats, words: list[str]) -> tuple[Floats, list[str]]:
        """The n-grams' odds with the text's own words raised, and those that they lack."""
        vocabulary = self._model.vocabulary
        priors = np.concatenate([ngrams, np.zeros(GUESTS, np.float32)])
        priors[: vocabulary.span("")[0]] = 0  # tags and punctuation
        guests: dict[str, str] = {}
        spelt = {word.lower(): word for word in reversed(words)}
        for key, count in Counter(map(str.lower, reversed(words))).items():
            word = vocabulary.id(key)
            if word is None and is_word(key) and len(guests) < GUESTS:
                word = len(ngrams) + len(guests)
                guests[key] = spelt[key]
            if word is not None and is_word(key):
                priors[word] += REPEAT * count
        return priors, list(guests.values())
