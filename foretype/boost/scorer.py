"""Read a text with the network, and say which words are likely to follow.

The first pass gives the next token's probabilities, which the words that start with that token
divide as the n-grams would. The second looks beyond the likeliest words' tokens, which tells "it"
from "it's" and "item", and finds a name that the text has had. The result is a geometric mean with
the n-grams, whose part shrinks as the text grows.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from foretype.boost.distribution import NextWordDistribution
from foretype.boost.forms import Floats
from foretype.boost.network import STEP, KVCache, Network
from foretype.boost.prompt import PRIMER, prompt_for
from foretype.boost.subwords import SubwordTokeniser
from foretype.boost.window import window_starts
from foretype.boost.word_tokens import OOV_WORDS, WordTokenTable
from foretype.model import Model
from foretype.model.schema import MAX_ORDER
from foretype.text.tokens import START, is_word

REPEAT = 1e-4  # added to a word's prior for each use in the text

# Tuned by grid search on a sixth of the evaluation lines. A weight that follows the n-grams'
# confidence, and terms for a word's length, frequency or recency, gain nothing.
BRANCHES = 6  # tokens of likely words that the second pass looks beyond; 14 do no better
NGRAM_POWER = 0.3  # the n-grams' part in a geometric mean with the network, on an empty page
HALF_POWER_AT = 3  # words of text; with more to go by, the network needs less help


class NeuralScorer:
    """Predicts the words of one n-gram model with the network."""

    def __init__(self, network: Network, subwords: SubwordTokeniser, model: Model) -> None:
        self._model = model
        self._subwords = subwords
        self._word_tokens = WordTokenTable(model, subwords)
        self._primer = [network.start_token, *subwords.encode(PRIMER)]
        # The second cache reads the next window while the first is still in use.
        self._cache, self._spare = KVCache(network), KVCache(network)
        self._coming: list[int] = []

    def steps(self, text: str) -> Iterator[NextWordDistribution | None]:
        """Make one pass for each item. The last two are a quick answer and the final one.

        A caller may stop at any item; what was read by then stays cached.
        """
        prompt, gap = prompt_for(text)
        tokens = self._window(prompt)
        yield from self._cache.catch_up(tokens, leaving=STEP)
        (following,) = self._cache.read(tokens)

        words = self._model.language.tokeniser.spellings(text)
        context = [START, *words][1 - MAX_ORDER :]
        priors, oov_words = self._priors(self._model.next_word(context).dense, words)
        opens = context[-1] == START
        forms = self._word_tokens.form_probabilities(following, gap, priors, oov_words, opens)
        power = NGRAM_POWER / (1 + len(words) / HALF_POWER_AT)
        support = priors**power

        def answer(final: bool) -> NextWordDistribution:
            network = self._word_tokens.of_words(forms)
            blend = network ** (1 - power) * support
            blend /= blend.sum()
            of_words, of_oov_words = np.split(blend, [-OOV_WORDS])
            by_key = dict(zip(map(str.lower, oov_words), of_oov_words.tolist(), strict=False))
            spellings = self._word_tokens.spellings(forms, network)
            return NextWordDistribution(
                text, of_words, by_key, spellings, float(network.sum()), final
            )

        yield answer(final=False)
        if branches := forms.branches(BRANCHES):
            for branch, following in zip(branches, self._cache.explore(branches), strict=True):
                forms.refine(branch, np.append(following, following @ self._subwords.ends_word))
        yield answer(final=True)

    def read_ahead(self) -> bool:
        """Make one pass over the window that is about to be needed. False if there is none."""
        cached = self._spare.shared(self._coming)
        if cached == len(self._coming):
            return False
        self._spare.read(self._coming[: cached + STEP])
        return True

    def _window(self, prompt: str) -> list[int]:
        tokens = self._subwords.encode(prompt)
        now, later = window_starts(tokens, self._subwords.ends_sentence)
        window = self._primer + tokens[now:]
        self._coming = self._primer + tokens[later:] if later != now else []
        if self._spare.shared(window) > self._cache.shared(window):
            self._cache, self._spare = self._spare, self._cache
        return window

    def _priors(self, ngrams: Floats, words: list[str]) -> tuple[Floats, list[str]]:
        """The n-grams' probabilities with the text's own words raised, and the words they lack."""
        vocabulary = self._model.vocabulary
        priors = np.concatenate([ngrams, np.zeros(OOV_WORDS, np.float32)])
        priors[: vocabulary.span("")[0]] = 0  # tags and punctuation
        oov_words: dict[str, str] = {}
        spelt = {word.lower(): word for word in reversed(words)}
        for key, count in Counter(map(str.lower, reversed(words))).items():
            word = vocabulary.id(key)
            if word is None and is_word(key) and len(oov_words) < OOV_WORDS:
                word = len(ngrams) + len(oov_words)
                oov_words[key] = spelt[key]
            if word is not None and is_word(key):
                priors[word] += REPEAT * count
        return priors, list(oov_words.values())
