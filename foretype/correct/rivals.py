"""The words that a typed word may stand for, and what speaks for each whatever the context."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from foretype.base.suggestion import FindingKind
from foretype.correct.choices import Features, Rival, Task
from foretype.correct.rulebook import Rulebook
from foretype.model.ngrams import top
from foretype.predict.selector import Selector
from foretype.spelling.lexicon import Verdict
from foretype.spelling.listings import listing
from foretype.spelling.shapes import undrawn
from foretype.text.tokens import key_of

NEIGHBOURS = {
    Task.REAL_WORD: 10,
    Task.NON_WORD: 20,
}  # of a word's slips, the likeliest out of context
LEAST_LIKELIHOOD = 1e-9  # P(typed | rival) counts as at least this
LEAST_FREQUENCY = 1e-8
KNOWN_SLIP = 0.01  # the least P(typed | rival) for a fix that the lexicon names
MOST_EDITS = 4
STRAY_APOSTROPHE = 0.05  # how much rarer "it's" is for "its" than the reverse
JOINED_FREQUENCY = 1e-6  # a rarer word is not weighed as one that a stray space has split
USUAL_ZIPF, USUAL_LOG_FREQUENCY = 4.0, -10.0  # these are taken off, to centre the features on 0
SHORTEST_NEAR_OWN, SHORTEST_TWO_EDITS = 4, 7  # letters, for a slip of one of the user's own words


class _Related(NamedTuple):
    """The keys that are related to a typed word in each way."""

    sound_alikes: Collection[str] = ()
    forms: Collection[str] = ()  # they differ from it by an ending
    undrawn: Collection[str] = ()  # it may draw them out, as "waaay" does "way"
    known_fixes: Collection[str] = ()


class Rivals:
    """Gathers rivals from the speller, the sound-alikes and the language's endings."""

    def __init__(self, selector: Selector, rulebook: Rulebook) -> None:
        self._selector, self._lexicon, self._rulebook = selector, selector.lexicon, rulebook
        self._speller, self._vocabulary = selector.speller, selector.model.vocabulary
        self._language = selector.model.language
        self._neighbours = lru_cache(maxsize=4096)(self._find_neighbours)

    def of_word(self, typed: str, task: Task) -> list[Rival]:
        """The rivals of one word that the user's settings allow to be offered."""
        key, selector = key_of(typed), self._selector
        rivals: dict[str, Rival] = {}
        for each in self._neighbours(key, task):
            other = selector.preferred(each.key)
            is_other_word = each.kind is FindingKind.CAPITAL or other != selector.preferred(key)
            if is_other_word and other not in rivals and not self._is_regional(key, other, task):
                rivals[other] = each if other == each.key else replace(each, key=other)
        if task is Task.NON_WORD:
            rivals |= {each.key: each for each in self._own_words(key)}
        return list(rivals.values())

    def of_pair(self, first: str, second: str) -> list[Rival]:
        """The word that two make if the space between them is a stray one: "my self"."""
        key = key_of(first + second)
        if self._frequency(key) < math.log(JOINED_FREQUENCY) or not second.islower():
            return []
        if self._lexicon.general_verdict(key) is not Verdict.RIGHT:
            return []
        features = {"joined": 1.0, "joined_frequency": self._centred(key)}
        return [Rival(key, key, FindingKind.SPACING, features)]

    def sound_alikes(self, key: str) -> list[str]:
        """The words that the review shows beside this one, each with its example."""
        return self._rulebook.sound_alikes.get(key, [])

    def _is_regional(self, key: str, other: str, task: Task) -> bool:
        """Whether a real word is how the other country writes ``other``, as "mum" is for "mom"."""
        tables = self._language.respellings.values()
        return task is Task.REAL_WORD and other != key and any(t.get(other) == key for t in tables)

    def _find_neighbours(self, key: str, task: Task) -> list[Rival]:
        """The rivals that the language gives, whoever the user is."""
        slips = self._speller.slips(key)
        priors = slips.whole * self._vocabulary.unigram[slips.ids]
        nearest = sorted(top(priors, NEIGHBOURS[task]), key=priors.item, reverse=True)
        likelihoods = {self._vocabulary.keys[slips.ids[i]]: slips.whole.item(i) for i in nearest}
        related = _Related(
            sound_alikes={*self.sound_alikes(key), *self._language.confusions.get(key, ())},
            forms=self._other_forms(key),
            undrawn=set(filter(self._lexicon.is_plainly_right, undrawn(key))),
            known_fixes=self._known_fixes(key) if task is Task.NON_WORD else [],
        )
        others = {*related.sound_alikes, *related.forms, *related.undrawn} - {key, *likelihoods}
        if in_model := sorted(filter(self._lexicon.is_in_model, others)):
            found = self._speller.likelihoods(key, in_model)[0]
            likelihoods |= zip(in_model, found.tolist(), strict=True)
        if task is Task.NON_WORD:
            likelihoods |= self._speller.splits(key)
            likelihoods |= self._speller.elided_slips(key)
        for fix in related.known_fixes:
            likelihoods[fix] = max(likelihoods.get(fix, 0.0), KNOWN_SLIP)
        rivals = []
        for other, likelihood in likelihoods.items():
            if task is Task.REAL_WORD and other in self._language.chat:
                continue
            features = self._features(key, other, likelihood, related)
            kind = FindingKind.CAPITAL if other == key else _kind(task, features)
            rivals.append(Rival(other, other, kind, features))
        return rivals

    def _own_words(self, key: str) -> Iterator[Rival]:
        """The user's own words that are near ``key``. The speller knows only the model's."""
        if len(key) < SHORTEST_NEAR_OWN:
            return
        limit = 1 if len(key) < SHORTEST_TWO_EDITS else 2
        near = process.extract(
            key,
            self._selector.profile.own_words,
            scorer=OSA.distance,
            score_cutoff=limit,
            limit=None,
        )
        for other, _, _ in near:
            is_new = other != key and not self._lexicon.is_headword(other)
            if is_new and self._lexicon.verdict(other).is_real:
                likelihood = self._speller.likelihoods(key, [other]).item(0)
                features = self._features(key, other, likelihood, _Related())
                yield Rival(other, other, FindingKind.SPELLING, features)

    def _features(self, key: str, other: str, likelihood: float, related: _Related) -> Features:
        """What speaks for ``other`` as the word meant by ``key``. Features of 0 are left out."""
        if key.endswith("'s") and "'" not in other:
            likelihood *= STRAY_APOSTROPHE
        listed, edits = listing(self._language, key), OSA.distance(key, other)
        features = {
            "bias": 1.0,
            "channel": math.log(max(likelihood, LEAST_LIKELIHOOD)),
            "typed_frequency": self._centred(key),
            "rival_frequency": self._centred(other),
            "sound_alike": other in related.sound_alikes,
            "same_sound": self._language.sound(other) == self._language.sound(key),
            "ending_dropped": other in related.forms and len(other) > len(key),
            "ending_added": other in related.forms and len(other) <= len(key),
            "apostrophe": other.replace("'", "") == key.replace("'", ""),
            "cut_short": other.startswith(key),
            "other_initial": other[0] != key[0],
            "swapped": sorted(other) == sorted(key),
            "one_edit": edits == 1,
            "edits": min(edits, MOST_EDITS),
            "known_slip": other in related.known_fixes and other != key,
            "capital": other == key,
            "listed_slip": other == listed.fix,
            "typed_zipf": listed.zipf - USUAL_ZIPF,
            "plural": f"{key}s" == other or f"{other}s" == key,
            "drawn_out": other in related.undrawn,
            "split": " " in other,
        }
        return {name: float(value) for name, value in features.items() if value}

    def _known_fixes(self, key: str) -> list[str]:
        """What the lexicon reads a slip as: "im", "alot", "rep9rt", or a name in lower case."""
        lexicon, word = self._lexicon, self._vocabulary.id(key)
        is_name = word is not None and self._vocabulary.in_dictionary[word]
        if key.endswith("'"):  # the apostrophe came one key late
            return [lexicon.contraction(key[:-1])]
        fixes = [lexicon.sure_fix(key), lexicon.parted(key), *lexicon.without_stray_key(key)]
        if known := [fix for fix in fixes if fix]:
            return known
        return [key] if is_name else []

    def _other_forms(self, key: str) -> set[str]:
        """The dictionary's words that differ from ``key`` by an ending, such as its plural."""
        endings = self._rulebook.endings
        stems = {key.removesuffix(ending) for ending in ("", *endings)}
        forms = {stem + ending for stem in stems if len(stem) > 1 for ending in ("", *endings)}
        ids = {form: self._vocabulary.id(form) for form in forms - {key}}
        in_dictionary = self._vocabulary.in_dictionary
        return {form for form, word in ids.items() if word is not None and in_dictionary[word]}

    def _frequency(self, key: str) -> float:
        """The logarithm of a word's frequency; for two words, of the rarer one's."""
        ids = map(self._vocabulary.id, key.split())
        rarest = min(0.0 if word is None else self._vocabulary.unigram.item(word) for word in ids)
        return math.log(max(rarest, LEAST_FREQUENCY))

    def _centred(self, key: str) -> float:
        """``_frequency``, from about -8 for an unknown word to 7 for "the"."""
        return self._frequency(key) - USUAL_LOG_FREQUENCY


def _kind(task: Task, features: Features) -> FindingKind:
    if "split" in features:
        return FindingKind.SPACING
    if task is Task.NON_WORD:
        return FindingKind.SPELLING
    return FindingKind.SOUND_ALIKE if "sound_alike" in features else FindingKind.WRONG_WORD
