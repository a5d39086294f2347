"""Stage 3, the vocabulary: which words the model keeps, their ids and their spellings."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from foretype.model.schema import PATTERN, Trait
from foretype.text.language import Language
from foretype.text.tokens import START, UNKNOWN, is_word
from foretype_builder.stages.arrays import NONE, Floats, Ints, Mask, Numbering, run_starts, sums
from foretype_builder.stages.blocklist import Blocklist
from foretype_builder.stages.prior import prior
from foretype_builder.stages.survey import coverage
from foretype_builder.stages.tokenise import Tally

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
        self._by_worker: dict[int, Ints] = {}  # the number here of each of its forms
        # The dictionary comes first, so that MAX_FORMS shuts out none of its words.
        self.common, self.rare = map(self.numbers, language.dictionary())

    def add(self, tally: Tally) -> Ints:
        """Count a block in, and return the number here of each of its forms."""
        forms = tally.new_forms
        if len(self.forms) > MAX_FORMS:
            stand_in = self.language.word_class
            forms = [f if f in self.forms or not is_word(f) else stand_in(f) for f in forms]
        known = self._by_worker.get(tally.worker, np.zeros(0, np.int32))
        known = np.pad(known, (0, max(0, tally.forms[-1] + 1 - len(known))))
        known[tally.forms[tally.is_new]] = self.numbers(forms)
        self._by_worker[tally.worker], numbers = known, known[tally.forms]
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
    spellings: list[str | None]  # None where it is the key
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
    form_counts.forms.clear()  # to make room: the build holds the most memory here
    key_numbers, key_of_form, is_lower = _keys(forms)
    keys = list(key_numbers)  # only those that are kept get sorted
    counts = sums(key_of_form, form_counts.counts, len(keys))

    traits = _mask(is_word, keys).astype(np.int16)  # Trait.WORD is 1
    word = traits > 0
    traits[key_of_form[listed]] |= Trait.IN_DICTIONARY
    traits[key_of_form[listed[is_lower[listed]]]] |= Trait.LOWER
    traits[key_of_form[form_counts.common]] |= Trait.COMMON

    usual, variant = _spellings(form_counts, forms, key_of_form, listed, is_lower)
    has_capitals = ~is_lower[usual]
    if not has_dictionary:  # with no other evidence, a sentence's first capital is not the word's
        has_capitals &= form_counts.inner_counts[usual] > 0
    traits[has_capitals] |= Trait.CAPITALS
    spellings = np.where(has_capitals, usual, NONE)

    kept = ~word | (traits & Trait.IN_DICTIONARY > 0) | _frequent(counts, traits, has_dictionary)
    blocked = np.zeros(len(keys), bool)
    if drop_profanity:
        blocked |= _mask(language.is_blocked, keys)
    if blocklist.words:
        blocked |= word & _mask(blocklist.has_word, keys)
    kept &= ~blocked
    chosen = sorted(np.flatnonzero(kept).tolist(), key=keys.__getitem__)
    by_id = np.array(chosen)
    ids = np.zeros(len(keys), np.int32)
    ids[by_id] = np.arange(len(by_id))
    class_ids = dict(zip(tag_names, ids[key_of_form[tags]].tolist(), strict=True))

    least = max(3, float(counts.sum()) * PATTERN_WORD_FREQUENCY)
    stands_alone = ~word | (kept & (counts >= least))
    abbreviations = [key_numbers[key] for key in language.abbreviations if key in key_numbers]
    stands_alone[abbreviations] |= kept[abbreviations]  # "Mr."
    traits[stands_alone] |= Trait.IN_PATTERNS
    outlines = ids.copy()
    classed = np.flatnonzero(~stands_alone & (counts > 0))
    spelt = zip(classed.tolist(), _forms_at(forms, spellings[classed]), strict=True)
    outlines[classed] = [class_ids[language.word_class(form or keys[key])] for key, form in spelt]
    outlines[blocked] = class_ids[UNKNOWN]
    is_class = np.zeros(len(chosen), bool)
    is_class[ids[key_of_form[tags[2:]]]] = True

    votes = np.full(len(forms), ABSTAINS, np.int8)
    has_variant = kept & (variant != NONE)
    traits[has_variant] |= Trait.HAS_VARIANT
    votes[usual[has_variant]], votes[variant[has_variant]] = USUAL, VARIANT
    id_map = IdMap(
        start=class_ids[START],
        pattern=class_ids[PATTERN],
        ids=np.where(kept, ids, outlines)[key_of_form],
        votes=votes,
        outlines=outlines[by_id],
        is_class=is_class,
        is_word=word[by_id],
    )
    met, times = np.unique(counts[word & (counts > 0)].astype(np.int64), return_counts=True)
    words = Words(
        keys=[keys[index] for index in chosen],
        spellings=_forms_at(forms, spellings[by_id]),
        variants=_forms_at(forms, variant[by_id]),
        traits=traits[by_id],
        counts=sums(id_map.ids, form_counts.counts, len(is_class)).astype(np.int64),
        prior=prior(language.code, key_numbers, traits, counts)[by_id],
        coverage=coverage(dict(zip(met.tolist(), times.tolist(), strict=True))),
        distinct=int(np.count_nonzero(counts[word])),
    )
    return words, id_map


def _keys(forms: list[str]) -> tuple[dict[str, int], Ints, Mask]:
    """The forms' keys, numbered; the number of each form's key; and which forms are their keys."""
    form_keys = [form if (key := form.lower()) == form else key for form in forms]  # less to hold
    numbers = Numbering()
    is_lower = np.fromiter(map(operator.is_, forms, form_keys), bool, len(forms))
    return numbers, numbers.numbers(form_keys), is_lower


def _forms_at(forms: list[str], numbers: Ints) -> list[str | None]:
    return [None if number == NONE else forms[number] for number in numbers.tolist()]


def _mask(test: Callable[[str], bool], keys: list[str]) -> Mask:
    return np.fromiter(map(test, keys), bool, len(keys))


def _frequent(counts: np.ndarray, traits: Ints, has_dictionary: bool) -> Mask:
    """Which words the corpus has often enough to keep without a dictionary's word for it."""
    tokens = counts.sum()
    least = max(2, int(math.log10(tokens)) - 4) if has_dictionary and tokens > SMALL_CORPUS else 1
    unlisted = np.sort(counts[traits == traits & ~Trait.IN_DICTIONARY])
    if len(unlisted) > MAX_UNLISTED:
        least = max(least, unlisted[-MAX_UNLISTED - 1] + 1)
    return np.asarray(counts >= least)


def _spellings(
    form_counts: FormCounts, forms: list[str], key_of_form: Ints, listed: Ints, is_lower: Mask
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
    tied = np.flatnonzero((np.diff(support[order]) == 0) & (np.diff(key_of_form[order]) == 0))
    places = np.flatnonzero(np.bincount(np.append(tied, tied + 1)))
    order[places] = sorted(order[places], key=lambda f: (key_of_form[f], -support[f], forms[f]))

    firsts = np.flatnonzero(run_starts(key_of_form[order]))
    usual = order[firsts]
    second = order[np.minimum(firsts + 1, len(order) - 1)]
    is_variant = (key_of_form[second] == key_of_form[usual]) & (second != usual)
    is_variant &= form_counts.inner_counts[second] > VARIANT_SHARE * form_counts.inner_counts[usual]
    return usual, np.where(is_variant, second, NONE)
