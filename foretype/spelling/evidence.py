"""The evidence that a word which the dictionary lacks is misspelt, for a logistic regression.

A slip is a typical way of mistyping a common word, and is written no more often than that explains.
A word that is meant is in some list, or is well formed, or has a capital, or is written too often.
No list is a veto here, since the largest hold "wierd". The lists come with the language, so they
serve every English model; ``scripts/make_word_lists.py`` makes them.
"""

import math

from foretype.base import fitted
from foretype.model import Model
from foretype.model.ngrams import top
from foretype.model.schema import Trait
from foretype.spelling.listings import Listing, Source, listing
from foretype.spelling.shapes import Case
from foretype.spelling.sounds import read_out, skeleton
from foretype.spelling.speller import USUAL_MISSED_SPACE, Speller

NEVER = 1e-14  # stands for a probability of 0, so that its log is finite
FEW_USES = 5  # the lists know better than the model how common such a word is
UNLISTED = 5e-9  # the frequency of a word that is too rare for the lists to have one
COMMON_SLIP = 1e-8  # a frequency, above which a slip's counts again
COMMON_SOUND = 5e-6  # the least frequency of a word that a writer by ear is taken to mean
SHORTEST_BY_EAR, LETTERS_PER_WRONG_SOUND = 4, 6
TELLING_CONSONANTS = 6  # two words seldom share so many by chance
TARGETS_LOOKED_UP = 3
LONGEST = 12  # letters; any more say nothing new
SHORTEST_STEM = 4

# Without a dictionary or lists, the two explanations of the word are simply compared. A corpus may
# repeat a typo so much more often than the channel predicts; a short string is near so many words
# that it needs the benefit of the doubt.
TYPO_SHARE, SHORT_TYPO_SHARE, SHORT_LETTERS = 40.0, 8.0, 4
NAME_AS_SLIP = 0.03
NO_SLIP_BELOW = 3e-11  # a string that resembles nothing is no slip, however unlike a word it is


class Evidence:
    """Weighs a word by a model's counts and its language's lists."""

    def __init__(self, model: Model, speller: Speller) -> None:
        self._vocabulary, self._language, self._speller = model.vocabulary, model.language, speller

    def log_odds(self, key: str, case: Case) -> float:
        """log P(misspelt) / P(meant), for a word in lower case or with one capital."""
        if not self._speller.has_dictionary:
            return self._unaided_log_odds(key, case)
        weights = fitted.EVIDENCE_WEIGHTS
        evidence = self.of(key, case, listing(self._language, key))
        return sum(weights[name] * value for name, value in evidence.items())

    def of(self, key: str, case: Case, listed: Listing) -> dict[str, float]:
        """Each piece of evidence, by name. Logs are natural ones."""
        vocabulary = self._vocabulary
        as_slip, target, likelihood = self._explained(key)
        word, meant = vocabulary.id(key), vocabulary.id(target)
        in_corpus = 0.0 if word is None else vocabulary.unigram.item(word)
        is_corpus_name = word is not None and vocabulary.has(word, Trait.CAPITALS)
        is_name = Source.NAME in listed.sources or Source.GIVEN_NAME in listed.sources
        evidence = {
            "bias": 1.0,
            "as a slip": math.log(as_slip / NEVER),
            "typical slip": math.log(max(likelihood, 1e-9)),
            "near a common word": math.log1p(as_slip / COMMON_SLIP),
            "ill formed": min(self._speller.spelling_cost(key), 60.0),
            "length": min(len(key), LONGEST),
            "short": len(key) <= 3,
            "written": listed.zipf,
            "written too often": math.log1p(listed.frequency / as_slip),
            "too often in the corpus": math.log1p(in_corpus / as_slip),
            "name in the corpus": is_corpus_name,
            "rare word": Source.RARE in listed.sources,
            "obscure word": Source.OBSCURE in listed.sources,
            "name": is_name,
            "foreign": listed.foreign_zipf,
            "known misspelling": bool(listed.fix) or target in self._language.run_together,
            "derived": self.is_derived(key),
            "slip of a name": meant is not None and not vocabulary.has(meant, Trait.LOWER),
        }
        if case is not Case.LOWER:  # a capital changes what much of it is worth
            evidence |= {f"capital, {name}": evidence[name] for name in _WEIGHED_AGAIN}
            evidence["capital, given name"] = Source.GIVEN_NAME in listed.sources
        if case is Case.CAPITAL:
            evidence["chosen capital"] = 1.0
            evidence["chosen capital, slip of a name"] = evidence["slip of a name"]
        return evidence

    def _explained(self, key: str) -> tuple[float, str, float]:
        """P(key) as a slip of any dictionary word; the likeliest of them, and P(key | it)."""
        vocabulary, slips = self._vocabulary, self._speller.slips(key)
        terms = vocabulary.unigram[slips.ids] * slips.whole * vocabulary.in_dictionary[slips.ids]
        for index in top(terms, TARGETS_LOOKED_UP):
            if terms[index] and vocabulary.counts[word := slips.ids[index]] < FEW_USES:
                frequency = listing(self._language, vocabulary.keys[word]).frequency or UNLISTED
                terms[index] = frequency * slips.whole[index]
        found = []
        if terms.any():
            best = terms.argmax()
            found.append(
                (terms.item(best), vocabulary.keys[slips.ids[best]], slips.whole.item(best))
            )
        total = float(terms.sum()) + NEVER
        for words, likelihood in self._speller.splits(key):
            if (joined := words.replace(" ", "")) in self._language.run_together:
                slip = likelihood / USUAL_MISSED_SPACE
                found.append((listing(self._language, joined).frequency * slip, joined, slip))
                total += found[-1][0]
        _, target, likelihood = max(found, default=(0.0, "", 0.0))
        return total, target, likelihood

    def as_slip(self, key: str) -> float:
        """P(key) as a slip of any dictionary word."""
        return self._explained(key)[0]

    def sounds_like_a_word(self, key: str) -> bool:
        """Whether ``key``, read out, is a common word ("fone"), or a long one of any frequency."""
        if len(key) < SHORTEST_BY_EAR:
            return False
        for other, wrong_sounds in self._speller.sounds.near(key)[0].items():
            is_alike = other != key and wrong_sounds <= len(key) // LETTERS_PER_WRONG_SOUND
            if is_alike and listing(self._language, other).frequency > COMMON_SOUND:
                return True
        consonants = skeleton(read_out(key))
        if len(consonants) < TELLING_CONSONANTS or listing(self._language, key).zipf:
            return False
        vocabulary, ids = self._vocabulary, self._speller.slips(key).ids
        words = vocabulary.keys.take(ids[vocabulary.in_dictionary[ids]])
        return any(skeleton(read_out(word)) == consonants for word in words)

    def is_derived(self, key: str) -> bool:
        """Whether ``key`` is a word with an affix: "untestable", "skeptish", "gastroplasty"."""
        prefixes, suffixes = self._language.prefixes, self._language.suffixes
        stems = [key[len(prefix) :] for prefix in prefixes if key.startswith(prefix)]
        for suffix in filter(key.endswith, suffixes):
            stem = key[: -len(suffix)]
            stems += [stem, stem + "e"] if suffix[0] in "aeiouy" else [stem]
        words = (self._vocabulary.id(stem) for stem in stems if len(stem) >= SHORTEST_STEM)
        return any(word is not None and self._vocabulary.has(word, Trait.LOWER) for word in words)

    def _unaided_log_odds(self, key: str, case: Case) -> float:
        vocabulary, slips = self._vocabulary, self._speller.slips(key)
        as_slip = float((vocabulary.unigram[slips.ids] * slips.whole).sum())
        as_word = self._speller.oov_probability(key) + NO_SLIP_BELOW
        if (word := vocabulary.id(key)) is not None:
            share = TYPO_SHARE if len(key) > SHORT_LETTERS else SHORT_TYPO_SHARE
            as_word += vocabulary.unigram.item(word) / share
        is_name = case is Case.CAPITAL if word is None else vocabulary.has(word, Trait.CAPITALS)
        return math.log((as_slip * (NAME_AS_SLIP if is_name else 1) + NEVER) / as_word)


_WEIGHED_AGAIN = (
    *("bias", "as a slip", "typical slip", "ill formed", "length", "written", "name", "foreign"),
    *("known misspelling", "name in the corpus", "derived"),
)
