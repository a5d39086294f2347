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
from foretype.boost.window import LONGEST, LONGEST_AFTER_PASSAGES, PASSAGE_TOKENS, window_starts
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
        self._passages = ""  # those that the last answer was read with

    def steps(self, text: str, passages: str, waits: bool) -> Iterator[NextWordDistribution | None]:
        """Make one pass for each item. The last two are a quick answer and the final one.

        A caller may stop at any item; what was read by then stays cached.

        ``passages`` are lines of the user's earlier writing, to be read before the text. Unless
        it ``waits`` for new ones, the last ones serve until ``read_ahead`` has read the new.
        """
        prompt, gap = prompt_for(text)
        tokens = self._window(prompt, passages, waits)
        yield from self._cache.catch_up(tokens, leaving=STEP)
        (following,) = self._cache.read(tokens)

        spellings_in = self._model.language.tokeniser.spellings
        words = spellings_in(text)
        context = [START, *words][1 - MAX_ORDER :]
        read = spellings_in(self._passages) + words
        priors, oov_words = self._priors(self._model.next_word(context).dense, read)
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

    def _window(self, prompt: str, passages: str, waits: bool) -> list[int]:
        """The tokens to read now. The cache that holds more of them becomes the one in use."""
        tokens = self._subwords.encode(prompt)
        window, self._coming = self._windows(tokens, passages)
        if passages != self._passages and passages and not waits:
            as_before, _ = self._windows(tokens, self._passages)
            if self._unread(window) > self._unread(as_before) + STEP // 2:
                window, self._coming, passages = as_before, window, self._passages
        self._passages = passages
        if self._spare.shared(window) > self._cache.shared(window):
            self._cache, self._spare = self._spare, self._cache
        return window

    def _windows(self, tokens: list[int], passages: str) -> tuple[list[int], list[int]]:
        """What to read now, and what to read after a slide of the window, if one is near."""
        start, longest = self._primer, LONGEST
        if passages:
            lines = prompt_for(f"{passages}\n")[0]
            start = self._primer + self._subwords.encode(lines)[-PASSAGE_TOKENS:]
            longest = LONGEST_AFTER_PASSAGES
        now, later = window_starts(tokens, self._subwords.ends_sentence, longest)
        return start + tokens[now:], start + tokens[later:] if later != now else []

    def _unread(self, tokens: list[int]) -> int:
        return len(tokens) - max(self._cache.shared(tokens), self._spare.shared(tokens))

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
