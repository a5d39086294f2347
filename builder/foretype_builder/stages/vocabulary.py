"""Stage 3, the vocabulary: which words the model keeps, their ids and their spellings."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import compress

import numpy as np

from foretype.model.schema import PATTERN, Trait
from foretype.text.language import Language
from foretype.text.tokens import START, UNKNOWN, is_word
from foretype_builder.stages.arrays import NONE, Floats, Ints, Mask, run_starts, sums
from foretype_builder.stages.blocklist import Blocklist
from foretype_builder.stages.prior import prior
from foretype_builder.stages.survey import coverage
from foretype_builder.stages.tokenise import Numbering, Tally

MAX_FORMS = 3_000_000  # about 400 MB; a form that is first met after so many counts as its class
MAX_UNLISTED = 300_000
SMALL_CORPUS = 1_000_000  # tokens; a smaller one keeps even the words that it has once
PATTERN_WORD_FREQUENCY = 3e-4  # about 300 words of English are commoner
VARIANT_SHARE = 0.04  # of the usual spelling's count; less is from headings and shouting

# A token's vote on how its word is spelt in its context.
ABSTAINS, USUAL, VARIANT = range(3)


class FormCounts:
    """The forms of all the blocks, and how often each was met."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.forms = Numbering()
        self.counts = np.zeros(0)
        self.inner_counts = np.zeros(0)
        # The dictionary comes first: the workers are still starting, and it is sorted already.
        self.common, self.rare = map(self.numbers, language.dictionary())

    def add(self, tally: Tally) -> Ints:
        """Count a block in, and return the number here of each of its forms."""
        forms = tally.forms
        if len(self.forms) > MAX_FORMS:
            stand_in = self.language.word_class
            forms = [f if f in self.forms or not is_word(f) else stand_in(f) for f in forms]
        numbers = self.numbers(forms)
        np.add.at(self.counts, numbers, tally.counts.astype(float))
        np.add.at(self.inner_counts, numbers, tally.inner_counts.astype(float))
        return numbers

    def numbers(self, forms: list[str]) -> Ints:
        """The numbers of ``forms``; new ones get a count of 0."""
        numbers = self.forms.numbers(forms)
        growth = (0, len(self.forms) - len(self.counts))
        self.counts = np.pad(self.counts, growth)
        self.inner_counts = np.pad(self.inner_counts, growth)
        return numbers


@dataclass
class Words:
    """The model's words, by id."""

    keys: list[str]
    spellings: list[str]
    variants: list[str | None]
    traits: Ints
    counts: Ints
    prior: Floats
    coverage: dict[str, int]  # for a share of the text, in percent: how many words cover it
    distinct: int  # the corpus's words, before rare ones were dropped


@dataclass
class IdMap:
    """What the counting stages need to know of the vocabulary."""

    start: int  # the id of START
    pattern: int  # the id of PATTERN
    ids: Ints  # by form: its word's id, or its class's
    votes: Ints  # by form
    outlines: Ints  # by word id: what stands for it in a pattern
    is_class: Mask  # by word id
    is_word: Mask  # by word id


def choose_words(
    form_counts: FormCounts, drop_profanity: bool, blocklist: Blocklist
) -> tuple[Words, IdMap]:
    """Number the corpus's words and the dictionary's by sorted key. The rest become classes."""
    language = form_counts.language
    tag_names = [START, PATTERN, *language.word_classes]
    tags = form_counts.numbers(tag_names)
    listed = np.concatenate([form_counts.common, form_counts.rare])
    has_dictionary = bool(len(listed))
    forms = list(form_counts.forms)
    form_keys = list(map(str.lower, forms))
    keys = sorted(dict.fromkeys(form_keys))
    key_numbers = Numbering(zip(keys, range(len(keys)), strict=True))
    key_of_form = key_numbers.numbers(form_keys)
    is_lower = np.array(list(map(str.__eq__, forms, form_keys)))
    counts = sums(key_of_form, form_counts.counts, len(keys))

    traits = np.array(list(map(is_word, keys)), np.int16)  # Trait.WORD is 1
    word = traits > 0
    traits[key_of_form[listed]] |= Trait.IN_DICTIONARY
    traits[key_of_form[listed[is_lower[listed]]]] |= Trait.LOWER
    traits[key_of_form[form_counts.common]] |= Trait.COMMON

    usual, variant = _spellings(form_counts, key_of_form, listed, is_lower)
    spellings = [forms[form] for form in usual.tolist()]
    if (
        not has_dictionary
    ):  # with no evidence, a capital at a sentence's start is not the word's own
        for index in np.flatnonzero(form_counts.inner_counts[usual] == 0).tolist():
            spellings[index] = keys[index]
    traits[np.array(list(map(str.__ne__, spellings, keys)))] |= Trait.CAPITALS

    kept = ~word | (traits & Trait.IN_DICTIONARY > 0) | _frequent(counts, traits, has_dictionary)
    blocked = np.zeros(len(keys), bool)
    if drop_profanity:
        blocked |= np.array(list(map(language.is_blocked, keys)))
    if blocklist.words:
        blocked |= word & np.array(list(map(blocklist.has_word, keys)))
    kept &= ~blocked
    ids = np.cumsum(kept, dtype=np.int32) - 1
    class_ids = dict(zip(tag_names, ids[key_of_form[tags]], strict=True))

    stands_alone = ~word | (kept & (counts >= max(3, counts.sum() * PATTERN_WORD_FREQUENCY)))
    stands_alone |= kept & np.array(list(map(language.abbreviations.__contains__, keys)))  # "Mr."
    traits[stands_alone] |= Trait.IN_PATTERNS
    outlines = ids.copy()
    classed = np.flatnonzero(~stands_alone & (counts > 0))
    outlines[classed] = [class_ids[language.word_class(spellings[i])] for i in classed.tolist()]
    outlines[blocked] = class_ids[UNKNOWN]
    is_class = np.zeros(int(kept.sum()), bool)
    is_class[ids[key_of_form[tags[2:]]]] = True

    votes = np.full(len(forms), ABSTAINS, np.int32)
    has_variant = kept & (variant != NONE)
    traits[has_variant] |= Trait.HAS_VARIANT
    votes[usual[has_variant]], votes[variant[has_variant]] = USUAL, VARIANT
    id_map = IdMap(
        start=int(class_ids[START]),
        pattern=int(class_ids[PATTERN]),
        ids=np.where(kept, ids, outlines)[key_of_form],
        votes=votes,
        outlines=outlines[kept],
        is_class=is_class,
        is_word=word[kept],
    )
    chosen = kept.tolist()
    words = Words(
        keys=list(compress(keys, chosen)),
        spellings=list(compress(spellings, chosen)),
        variants=[None if form == NONE else forms[form] for form in variant[kept].tolist()],
        traits=traits[kept],
        counts=sums(id_map.ids, form_counts.counts, len(is_class)).astype(np.int64),
        prior=prior(language.code, key_numbers, traits, counts)[kept],
        coverage=coverage(Counter(counts[word & (counts > 0)].astype(np.int64).tolist())),
        distinct=int(np.count_nonzero(counts[word])),
    )
    return words, id_map


def _frequent(counts: np.ndarray, traits: Ints, has_dictionary: bool) -> Mask:
    """Which words the corpus has often enough to keep without a dictionary's word for it."""
    tokens = counts.sum()
    least = max(2, int(math.log10(tokens)) - 4) if has_dictionary and tokens > SMALL_CORPUS else 1
    unlisted = np.sort(counts[traits == traits & ~Trait.IN_DICTIONARY])
    if len(unlisted) > MAX_UNLISTED:
        least = max(least, unlisted[-MAX_UNLISTED - 1] + 1)
    return np.asarray(counts >= least)


def _spellings(
    form_counts: FormCounts, key_of_form: Ints, listed: Ints, is_lower: Mask
) -> tuple[Ints, Ints]:
    """For each key, the form that is its usual spelling, and that of its variant or NONE."""
    support = (
        form_counts.inner_counts
        + is_lower * 0.2
        + form_counts.counts / (form_counts.counts + 1) * 0.1
    )
    support[listed] = support[listed] * 4 + 0.1  # chat leaves out capitals; the dictionary knows
    order = np.lexsort((-support, key_of_form))
    # Equal support is settled by the forms' own order, as their numbers depend on the workers.
    forms = list(form_counts.forms)
    tied = np.flatnonzero((np.diff(support[order]) == 0) & (np.diff(key_of_form[order]) == 0))
    places = np.union1d(tied, tied + 1)
    order[places] = sorted(order[places], key=lambda f: (key_of_form[f], -support[f], forms[f]))

    firsts = np.flatnonzero(run_starts(key_of_form[order]))
    usual = order[firsts]
    second = order[np.minimum(firsts + 1, len(order) - 1)]
    is_variant = (key_of_form[second] == key_of_form[usual]) & (second != usual)
    is_variant &= form_counts.inner_counts[second] > VARIANT_SHARE * form_counts.inner_counts[usual]
    return usual, np.where(is_variant, second, NONE)
