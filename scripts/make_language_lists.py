"""Make the word lists of Spanish, French and German. NOTICE.md credits each source.

    pip install spylls==0.1.7 wordfreq==3.1.1
    npm pack dictionary-es@4.0.0 dictionary-es-ar@2.0.0 dictionary-es-mx@2.0.0 dictionary-fr@3.0.0
    python scripts/make_language_lists.py TEXTS_FOLDER es fr de

Run it in the folder with those archives and ``de-forms.txt.xz``. TEXTS_FOLDER has a folder of
``NAME.txt.xz`` files for each language. The ``[dictionary]`` table of the language's file names
its sources. Three files are written:

- ``CODE-words.txt.xz``: the words in use, which every model of the language holds.
- ``CODE-frequencies.xz``: how common each of those is, for a model whose text lacks it.
- ``CODE-listings.zip``: all the other forms, with names, frequencies and known misspellings.
"""

import lzma
import math
import re
import sys
import tarfile
import tempfile
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from foretype.spelling.listings import Source, folded
from foretype.text.language import FOLDER, Language, language_for
from foretype.text.table import write_table
from foretype.text.tokens import is_word, plain
from foretype_builder.stages.prior import write_frequency_classes

NOTICE = "Part of Foretype. NOTICE.md, in the folder above, gives its sources and their licences."
WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")

# Frequencies are on the Zipf scale: log10 of the uses in a billion words.
MODEL_WORDS = 105_000  # the commonest; each takes about 25 bytes of a packed model
COMMON_ZIPF = 2.7
LEAST_LISTED_ZIPF = 1.5  # of a string that no dictionary has
LEAST_COMPOUND_ZIPF = 2.3  # of a compound that the dictionary lacks, to be taken into it
LEAST_ENGLISH_ZIPF = 3.0
LEAST_PLAIN_ZIPF = 1.8  # of a word, for its spelling without accents to be a known misspelling
MOST_OUTDATED_SHARE = 0.25  # of the uses of the reformed spelling
NOUN_RATIO = 40
MOST_EXCESS_ZIPF = 0.3  # a spelling without accents that is commoner than this is a word itself
SHORTEST_PART = 4  # letters of each part of a compound that is taken in


def hunspell_forms(package: str) -> set[str]:
    """Every form that the Hunspell dictionary in an npm archive allows, but for elided ones."""
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(package) as archive:
        archive.extractall(scratch, filter="data")
        hunspell = import_module("spylls.hunspell").Dictionary.from_files(
            f"{scratch}/package/index"
        )
    rules = hunspell.aff
    forms: set[str] = set()
    for entry in hunspell.dic.words:
        if rules.FORBIDDENWORD in entry.flags:
            continue
        for form, flags in _suffixed(rules, entry.stem, entry.flags):
            if rules.NEEDAFFIX not in flags:
                forms.add(form)
            for prefix in (
                each for flag in flags | entry.flags for each in rules.PFX.get(flag, ())
            ):
                if "'" not in prefix.add and prefix.cond_regexp.search(form):
                    forms.add(prefix.add + form.removeprefix(prefix.strip))
    return forms


def _suffixed(rules: Any, stem: str, flags: set[str], depth: int = 2) -> Iterator[tuple[str, Any]]:
    """``stem`` and its forms with up to ``depth`` suffixes, each with its flags."""
    yield stem, flags
    for suffix in (each for flag in flags for each in rules.SFX.get(flag, ()) if depth):
        if stem.endswith(suffix.strip) and suffix.cond_regexp.search(stem):
            form = stem.removesuffix(suffix.strip) + suffix.add
            yield from _suffixed(rules, form, suffix.flags, depth - 1)


def dictionary_forms(recipe: dict[str, Any], counts: Counter[str]) -> set[str]:
    """The right spellings, by the ``[dictionary]`` table of a language's file."""
    forms: set[str] = set()
    for name in recipe["sources"]:
        if name.endswith(".tgz"):
            forms |= hunspell_forms(name)
        else:
            forms.update(lzma.decompress(Path(name).read_bytes()).decode().split())
    forms = {form for form in map(plain, forms) if WORD.fullmatch(form)}
    for old, new in recipe.get("reformed", {}).items():
        forms -= outdated(forms, old, new, counts)
    return forms | set(recipe.get("added", "").split())


def outdated(forms: set[str], old: str, new: str, counts: Counter[str]) -> set[str]:
    """The forms with the letters ``old`` that a reform gave ``new``: "daß", but not "Maße".

    The dictionary has both spellings of such a word, and modern text hardly uses the old one.
    """
    pairs = ((form, form.replace(old, new)) for form in forms if old in form)
    return {
        form
        for form, reformed in pairs
        if reformed in forms and counts[form] < counts[reformed] * MOST_OUTDATED_SHARE
    }


def nouns_in_lower_case(forms: set[str], counts: Counter[str]) -> set[str]:
    """The rare forms that are far more often a noun without its capital: "haus", of "hausen"."""
    lower = (form for form in forms if form.islower() and form.capitalize() in forms)
    return {form for form in lower if counts[form.capitalize()] > NOUN_RATIO * (counts[form] + 1)}


def text_counts(folder: Path, language: Language) -> Counter[str]:
    """How often the texts have each word, as it is spelt."""
    runs: Counter[str] = Counter()
    for path in sorted(folder.glob("*.txt.xz")):
        runs.update(lzma.decompress(path.read_bytes()).decode().split())
    counts: Counter[str] = Counter()
    for run, uses in runs.items():
        for form in filter(is_word, language.tokeniser.forms(run)):
            counts[form] += uses
    return counts


def zipfs(code: str) -> dict[str, float]:
    """wordfreq's frequencies. Its keys are case-folded, so they have "ss" for "ß"."""
    frequencies = import_module("wordfreq").get_frequency_dict(code, "large")
    return {key: math.log10(share) + 9 for key, share in frequencies.items() if WORD.fullmatch(key)}


def elided_forms(language: Language, forms: set[str], counts: Counter[str]) -> set[str]:
    """The words with an elided word before them that the texts have: "l'homme", "d'Espagne"."""
    found = set()
    for form in counts:
        elided, rest = language.split_elision(form)
        if elided and rest in forms:
            found.add(elided.lower() + rest)
    return found


def compounds(language: Language, forms: set[str], zipf: dict[str, float]) -> set[str]:
    """The common strings that are two nouns joined, where the language writes them so."""
    nouns = {form.lower() for form in forms if form.istitle()}
    nouns = {noun for noun in nouns if zipf.get(noun.casefold(), 0) >= COMMON_ZIPF}
    only_nouns = nouns - forms  # "zeitnahe" ends in "nahe", and not in "Nahe"
    known = {plainest for form in forms for plainest in plain_spellings(language, form.lower())}
    known |= {form.lower() for form in forms}
    found = set()
    for key in (key for key, value in zipf.items() if value >= LEAST_COMPOUND_ZIPF):
        for cut in range(SHORTEST_PART, len(key) - SHORTEST_PART + 1):
            head, tail = key[:cut], key[cut:]
            stems = (head.removesuffix(link) for link in language.compound_links)
            if tail in only_nouns and key not in known and any(stem in nouns for stem in stems):
                found.add(key.title())
    return found


def plain_spellings(language: Language, key: str) -> set[str]:
    """``key`` as it is typed on a keyboard with no accents: "fur" and "fuer" for "für"."""
    if key.isascii():
        return set()
    spelt_out = key
    for letter, letters in language.spelt_out.items():
        spelt_out = spelt_out.replace(letter, letters)
    return {folded(key), folded(spelt_out)} - {key}


def write_lists(texts: Path, code: str) -> None:
    language = language_for(code)
    recipe = tomllib.loads((FOLDER / f"{code}.toml").read_text("utf-8"))["dictionary"]
    listed, english = zipfs(code), zipfs("en")
    counts = text_counts(texts / code, language)
    forms = dictionary_forms(recipe, counts)
    if language.has_capital_nouns:
        forms -= nouns_in_lower_case(forms, counts)
    forms |= elided_forms(language, forms, counts) | compounds(language, forms, listed)
    keys = {form.lower() for form in forms}

    uses: Counter[str] = Counter()
    for form, count in counts.items():
        uses[form.lower()] += count
    total = uses.total()

    def zipf(key: str) -> float:
        """By wordfreq, or else by the texts, where one use may be luck and so counts for less."""
        in_texts = math.log10((uses[key] - 0.8) / total) + 9 if uses[key] else 0.0
        return listed.get(key.casefold(), in_texts)

    in_use = sorted(filter(zipf, keys), key=lambda key: (not uses[key], -zipf(key), key))
    held = {key: zipf(key) for key in in_use[:MODEL_WORDS]}
    common = sorted(form for form in forms if held.get(form.lower(), 0) >= COMMON_ZIPF)
    rare = sorted(form for form in forms if 0 < held.get(form.lower(), 0) < COMMON_ZIPF)
    text = "\n".join(common) + "\n\n" + "\n".join(rare) + "\n"
    (FOLDER / f"{code}-words.txt.xz").write_bytes(lzma.compress(text.encode()))
    write_frequency_classes(code, {key: 10 ** (held[key] - 9) for key in sorted(held)})

    fixes: dict[str, list[str]] = defaultdict(list)
    for key in (key for key in held if held[key] >= LEAST_PLAIN_ZIPF):
        for typed in plain_spellings(language, key) - keys - language.informal:
            if listed.get(typed, 0) <= held[key] + MOST_EXCESS_ZIPF:  # "solito" is not "sólito"
                fixes[typed].append(key)
    sources: dict[str, str] = defaultdict(str)
    for form in forms:
        source = Source.DICTIONARY if form.islower() else Source.CAPITALISED
        if source not in sources[form.lower()]:
            sources[form.lower()] += source
    for key, letters, *_ in language_for("en").listings:
        if key not in keys and (key in listed or Source.GIVEN_NAME in letters):
            kinds = (Source.TERM, Source.GIVEN_NAME, Source.NAME)
            sources[key] = "".join(kind for kind in kinds if kind in letters)
    foreign = {
        key: value
        for key, value in english.items()
        if value >= max(LEAST_ENGLISH_ZIPF, listed.get(key, 0) + 0.3) and key not in keys
    }
    written = {key for key, value in listed.items() if value >= LEAST_LISTED_ZIPF}
    rows = [
        (
            key,
            "".join(sorted(sources[key])),
            f"{zipf(key) * 10:.0f}" if key in held or key in written else "",
            f"{foreign[key] * 10:.0f}" if key in foreign else "",
            "" if key not in fixes else fixes[key][0] if len(fixes[key]) == 1 else "?",
        )
        for key in written.union(foreign, fixes, filter(sources.get, list(sources)))
    ]
    write_table(FOLDER / f"{code}-listings.zip", rows, NOTICE, per_member=1000)
    print(f"{code}: {len(forms):,} forms, {len(held):,} in use, {len(fixes):,} misspellings")


if __name__ == "__main__":
    for each in sys.argv[2:]:
        write_lists(Path(sys.argv[1]), each)
