"""Every form of every word that the boost can offer, as paths of the network's tokens."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from foretype.boost.forms import Floats, FormProbabilities, paths_of
from foretype.boost.subwords import SubwordTokeniser
from foretype.model import Model
from foretype.model.schema import Trait
from foretype.text.language import match_case

RECASED = 40_000  # the commonest words, which also have a form with and without a capital
SHOUTED = 3_000  # the commonest words, which also have a form all in capitals
OOV_WORDS = 64  # words from the text that the vocabulary lacks

# The weight of a word's other forms beside its usual one, before the network is asked.
OTHER_FORM = 0.05
# The network chooses between a word's two spellings where the word is at least this likely.
SPELT_FROM = 1e-4


class WordTokenTable:
    """The forms, in rows: each word's usual one by id, the text's OOV words, then others."""

    def __init__(self, model: Model, subwords: SubwordTokeniser) -> None:
        self._subwords = subwords
        self._vocabulary = vocabulary = model.vocabulary
        self.size = len(vocabulary.keys) + OOV_WORDS

        usual = list(vocabulary.keys)
        variants = {}
        for row in model.file.all_spellings():
            word, spelling, variant = row.id, row.spelling, row.variant
            usual[word] = spelling or usual[word]
            # Chat leaves out capitals, but "london" and "i" are not spellings to offer.
            is_proper = variant != vocabulary.keys[word] or vocabulary.has(word, Trait.LOWER)
            if variant and is_proper and vocabulary.keys[word] not in model.language.capitals:
                variants[word] = variant

        others: list[tuple[int, str]] = []
        commonest = np.argsort(-vocabulary.unigram, kind="stable")[:RECASED].tolist()
        for rank, word in enumerate(commonest):
            key = vocabulary.keys[word]
            forms = {key, match_case("A", key), variants.get(word, key)}
            if rank < SHOUTED:
                forms.add(key.upper())
            others += [(word, form) for form in sorted(forms - {usual[word]})]
        self._other_words = np.array([word for word, _ in others], np.intp)
        self._is_capitalised = np.array(
            [form[1:].islower() and form[0].isupper() for _, form in others]
        )

        rows = [row for row, (word, form) in enumerate(others) if form == variants.get(word)]
        self._variant_rows = np.array(rows, np.intp) + self.size
        self._variant_words = self._other_words[rows]
        # As Python's strings, these few would keep the memory of all the others from being freed.
        self._spellings = np.array([(usual[others[row][0]], others[row][1]) for row in rows])

        # A word's tokens differ after a space, and at a line's start or after a quotation mark.
        texts = [*usual, *["oov"] * OOV_WORDS, *(form for _, form in others)]
        self._paths = {gap: paths_of([gap + text for text in texts], subwords) for gap in (" ", "")}
        self._first = {
            gap: paths[:, 0].clip(0).astype(np.intp) for gap, paths in self._paths.items()
        }

    def form_probabilities(
        self, following: Floats, gap: str, priors: Floats, oov_words: Sequence[str], opens: bool
    ) -> FormProbabilities:
        """The forms' probabilities after ``gap``. ``priors`` has one for each word, OOV words last.

        ``opens`` says that a sentence starts here. The result is good until the next call.
        """
        paths, first = self._paths[gap], self._first[gap]
        rows = slice(self.size - OOV_WORDS, self.size - OOV_WORDS + len(oov_words))
        paths[rows] = paths_of([gap + word for word in oov_words], self._subwords)
        first[rows] = paths[rows, 0]
        others = priors[self._other_words]
        others *= np.where(self._is_capitalised, 1, OTHER_FORM) if opens else OTHER_FORM
        return FormProbabilities(paths, first, np.concatenate([priors, others]), following)

    def of_words(self, forms: FormProbabilities) -> Floats:
        """Each word's probability in any letter case, with the OOV words last."""
        words = forms.of_forms[: self.size].copy()
        np.add.at(words, self._other_words, forms.of_forms[self.size :])
        return words

    def spellings(self, forms: FormProbabilities, of_words: Floats) -> dict[str, str]:
        """For the likely words that have two spellings, the one that fits here."""
        total, variant = of_words[self._variant_words], forms.of_forms[self._variant_rows]
        likely: NDArray[np.intp] = np.flatnonzero(total > SPELT_FROM)
        # It takes a majority: at a sentence's start "IT" beats "it", but "It" beats both.
        choices = zip(likely.tolist(), (2 * variant > total)[likely].tolist(), strict=True)
        chosen = {}
        for index, takes_variant in choices:
            usual, second = self._spellings[index].tolist()
            spelling = second if takes_variant else usual
            chosen[spelling.lower()] = spelling
        return chosen
