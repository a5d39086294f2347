"""Tells which language a sentence is in, by how common its words are in each (naive Bayes).

Short text with misspellings defeats identifiers that count letters: they take "i wos in de kichen"
for Dutch. Here any string may be a misspelling in the writer's own language, so only words that
are common in one other language count against it. ``scripts/make_word_lists.py`` makes the table.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain

import regex

import foretype_resources
from foretype.spelling.lexicon import Lexicon
from foretype.spelling.listings import folded, listing
from foretype.text.table import SortedTable
from foretype.text.tokens import key_of

TABLE = foretype_resources.FOLDER / "languages" / "frequencies.zip"

# Frequencies are on the Zipf scale, so evidence is in log10 of the odds for the other language.
LEAST_ZIPF = 3.3  # the table holds no rarer word
UNLISTED_ZIPF = 2.3  # a word that a language's list lacks is taken to be so common there
MISSPELT_ZIPF = 2.8  # but so common in the writer's own, where it may also be a misspelling
USUAL_SLIP_ZIPF = 6.5  # chat and the commonest slips, such as "im", say nothing for German
LISTED_SLIP_ZIPF = 4.0  # and other known misspellings, such as "succes", say little
MOST_PER_WORD = 2.5  # so that no one word decides
MOST_PER_NAME = 0.5  # for a word with a capital within the sentence
ACCENT = 1.0  # for a word with a letter that the own language's keyboard lacks
NOT_IN_DICTIONARY = 1.0  # against a ticked language, whose dictionary is at hand
EVERYDAY_ZIPF = 5.5  # for an everyday word of a language that the table lacks
CONVINCING = 4.75  # for a sentence; two words can reach it, if both are plainly foreign
DOUBTFUL = 1.8  # Space holds back from here on, since the sentence has only begun
LEAST_UNUSUAL = 0.2  # the share of a sentence's words that are not everyday ones
REACH = 300  # characters that are read on each side of a position

Evidence = Mapping[str, float]  # for each other language, by its code

_WORD = regex.compile(r"(?<![\w@#/\\.])\p{L}[\p{L}\p{M}]*+(?:['’]\p{L}[\p{L}\p{M}]*+)*+(?![\w@])")
_SENTENCE_END = regex.compile(r"""(?<=\w\w[.!?]+["”’»)]*) |\n""")


class LanguageIdentifier:
    """Finds the sentences that are in another language than the lexicon's own.

    Most sentences are made of everyday words of the own language, and need no look at the table.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._own = lexicon, lexicon.language.code
        self._letters = lexicon.language.letters
        self._table = SortedTable(TABLE)
        self._zipfs = lru_cache(maxsize=2048)(self._look_up)
        self.zipf = lru_cache(maxsize=4096)(self._zipf)
        self.evidence = lru_cache(maxsize=256)(self._evidence)

    def other_languages(self, sentences: Iterable[str]) -> Iterator[str]:
        """For each of consecutive sentences, the code of its language; "" for the own language.

        A sentence that is too short to be convincing goes with a neighbour that it agrees with.
        """
        remaining = iter(sentences)
        previous, current = "", next(remaining, None)
        if current is None:
            return
        for following in chain(remaining, [""]):
            yield self._other_language(previous, current, following, CONVINCING)
            previous, current = current, following

    def other_language_at(self, before: str, after: str = "", least: float = CONVINCING) -> str:
        """The same for the sentence that goes on from ``before`` into ``after``.

        ``least`` is the evidence that it takes.
        """
        *earlier, start = _SENTENCE_END.split(before[-REACH:])
        end, *later = _SENTENCE_END.split(after[:REACH])
        previous = next(filter(str.strip, reversed(earlier)), "")
        following = next(filter(str.strip, later), "")
        return self._other_language(previous, start + end, following, least)

    def evidence_among(
        self, others: Sequence["LanguageIdentifier"], text: str
    ) -> list[list[float]]:
        """For each different word of ``text``: its log10 odds in this language and the ``others``.

        They are measured from the language in which it is commonest, and so are 0 or less.
        """
        evidence = []
        for place, word in enumerate(dict.fromkeys(_WORD.findall(text))):
            zipfs = [each.zipf(word) for each in (self, *others)]
            may_be_name = place > 0 and word.istitle() and len(word) > 1
            limit, most = MOST_PER_NAME if may_be_name else MOST_PER_WORD, max(zipfs)
            evidence.append([max(zipf - most, -limit) for zipf in zipfs])
        return evidence

    def name(self, code: str) -> str:
        """The English name of a language of the table."""
        return self._names[code]

    @cached_property
    def _names(self) -> dict[str, str]:
        """The table's first row names its languages."""
        return dict(cell.split("=") for cell in self._table.get("-") or ())

    def _other_language(self, previous: str, sentence: str, following: str, least: float) -> str:
        suggested = {code: odds for code, odds in self.evidence(sentence).items() if odds > 0}
        best = max(suggested, key=suggested.__getitem__, default="")
        if not best or suggested[best] >= least:
            return best
        for neighbour in map(self.evidence, (previous, following)):
            code = max(neighbour, key=neighbour.__getitem__, default="")
            if code in suggested and neighbour[code] >= CONVINCING:
                return code
        return ""

    def _evidence(self, sentence: str) -> Evidence:
        """log10 P(sentence | language) / P(sentence | own), for each language of its words."""
        words = _WORD.findall(sentence)
        keys = [key_of(word) for word in words]
        unusual = sum(not self._lexicon.is_everyday(key) for key in keys)
        if unusual <= LEAST_UNUSUAL * len(keys) or self._own not in self._names:
            return {}
        codes = (code for key in keys for code in self._zipfs(key) if code != self._own)
        totals = dict.fromkeys(codes, 0.0)
        for key, word in dict(zip(keys, words, strict=True)).items():  # a repeat adds nothing
            may_be_name = key != keys[0] and word.istitle() and len(word) > 1
            limit = MOST_PER_NAME if may_be_name else MOST_PER_WORD
            zipfs, own = self._zipfs(key), self._own_zipf(key)
            for code in totals:
                totals[code] += max(-limit, min(zipfs.get(code, UNLISTED_ZIPF) - own, limit))
        return totals

    def _zipf(self, word: str) -> float:
        """How common a word is in the own language, by the table and the dictionary together."""
        key = key_of(word)
        if self._own not in self._names and self._lexicon.is_everyday(key):
            return EVERYDAY_ZIPF
        is_right = self._lexicon.is_plainly_right(word)
        return self._own_zipf(key) - (0.0 if is_right else NOT_IN_DICTIONARY)

    def _own_zipf(self, key: str) -> float:
        """How often a string is written in the own language, rightly or by mistake."""
        zipf = self._zipfs(key).get(self._own, MISSPELT_ZIPF)
        if key in self._lexicon.language.sure_slips or key in self._lexicon.language.chat:
            return max(zipf, USUAL_SLIP_ZIPF)
        if listing(self._lexicon.language, key).fix:
            return max(zipf, LISTED_SLIP_ZIPF)
        is_native = self._letters.issuperset(key) or self._lexicon.is_plainly_right(key)
        return zipf if is_native else zipf - ACCENT

    def _look_up(self, key: str) -> dict[str, float]:
        """The word's frequency in each language that lists it. "l'eau" counts as "eau"."""
        cells = self._table.get(folded(key))
        if cells is None and "'" in key:
            return self._zipfs(max(key.split("'"), key=len))
        return {cell[:-2]: int(cell[-2:]) / 10 for cell in cells or ()}
