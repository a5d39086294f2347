"""Fits the weights of the evidence that a word is misspelt, by logistic regression.

Beside the test sets it uses Mitton's misspellings, the odd words of edited news, and samples of the
word lists, some with their listings hidden.

Each group of words has a fixed total weight. Together they set the odds before any evidence: about
even for a word in lower case, and far against a misspelling for one with a chosen capital.
"""

import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from benchmarks.fitting import fitting_half, logistic_regression, samples, store
from benchmarks.run import Run
from foretype import Predictor
from foretype.spelling.listings import Listing, Source, listing
from foretype.spelling.shapes import Case, case_of
from foretype.text.tokens import key_of

SAMPLE = 1200  # words that are drawn from each kind of list


class Group(NamedTuple):
    """Words of one kind. With ``is_unlisted`` they stand for words that no list has."""

    keys: Iterable[str]
    is_misspelt: bool
    weights: dict[Case, float]  # of the whole group, for each case in which it is judged
    is_unlisted: bool = False


def fit(run: Run, predictor: Predictor) -> None:
    lexicon, language = predictor.lexicon, predictor.language
    rows, labels, weights = [], [], []
    for group in _groups(run, predictor):
        keys = [
            key
            for key in dict.fromkeys(group.keys)
            if key.isascii() and len(key) > 1 and key.replace("'", "").isalpha()
            if key in language.informal or not lexicon.is_plainly_right(key)
            if not (key.endswith("'s") or key in language.sure_slips or lexicon.parted(key))
        ]
        for key in keys:
            listed = Listing() if group.is_unlisted else listing(language, key)
            for case, weight in group.weights.items():
                evidence = lexicon.evidence.of(key, case, listed)
                if not group.is_unlisted or not lexicon.is_in_model(key):
                    rows.append(evidence)
                    labels.append(group.is_misspelt)
                    weights.append(weight / len(keys))
    store({"EVIDENCE_WEIGHTS": logistic_regression(rows, labels, weights)})


def _groups(run: Run, predictor: Predictor) -> Iterator[Group]:
    lower, opening, capital = Case.LOWER, Case.OPENING, Case.CAPITAL
    language, news = predictor.language, samples.news(run)

    rows = [
        r for name in samples.SPELLING_SETS for r in fitting_half(samples.spelling_rows(run, name))
    ]
    slips = [(key_of(row.wrong), row.right[0].isupper()) for row in rows]
    yield Group(
        (k for k, is_name in slips if not is_name), True, {lower: 2500, opening: 700, capital: 40}
    )
    yield Group((k for k, is_name in slips if is_name), True, {lower: 50, opening: 20, capital: 60})
    listed = samples.listed_misspellings(run)
    yield Group((row.wrong for row in listed), True, {lower: 2000, opening: 400, capital: 30})
    fingers = samples.finger_slips(news, language.keyboard, SAMPLE)
    yield Group((row.wrong for row in fingers), True, {lower: 1500, opening: 400, capital: 20})

    texts = [
        line for name in ("clean", "clinical") for line in samples.fitting_lines(run, f"{name}.txt")
    ]
    for lines, weight in ((texts, 600), (news, 1800)):
        words = [word for _, word in samples.odd_words(predictor, lines)]
        # The few known misspellings in these texts are just that.
        lower_case = [w for w in words if w.islower() and not listing(language, w).fix]
        names = [key_of(word) for word in words if case_of(word) is capital][: 3 * SAMPLE]
        yield Group(lower_case, False, {lower: weight})
        yield Group(names, False, {lower: weight / 10, opening: weight / 2, capital: weight * 1.5})
    given = map(key_of, samples.fitting_lines(run, "first_names.txt"))
    yield Group(given, False, {opening: 1500, capital: 1500})
    yield Group(language.informal, False, {lower: 400, opening: 100})

    chance, rare, foreign, names = random.Random(0), [], [], []
    for key, sources, zipf, foreign_zipf, fix in language.listings:
        if fix and Source.RARE not in sources:
            continue
        rare += [key] if zipf and (Source.RARE in sources or Source.OBSCURE in sources) else []
        foreign += [key] if int(foreign_zipf or 0) > 45 else []
        names += [key] if Source.GIVEN_NAME in sources else []
    yield Group(chance.sample(rare, SAMPLE), False, {lower: 1500, opening: 300})
    yield Group(chance.sample(rare, SAMPLE), False, {lower: 700, opening: 100}, is_unlisted=True)
    yield Group(chance.sample(foreign, SAMPLE), False, {lower: 200, opening: 100})
    yield Group(chance.sample(names, SAMPLE), False, {opening: 300, capital: 300}, is_unlisted=True)
