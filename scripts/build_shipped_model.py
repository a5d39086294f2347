"""Build a shipped model: ``python scripts/build_shipped_model.py CODE TEXTS_FOLDER``.

TEXTS_FOLDER holds the language's texts that NOTICE.md lists, as ``NAME.txt.xz``; the letters are
in this repository. The texts are balanced, built by the recipe beside the packed model, such as
``english.toml``, and packed. English's list of word frequencies is made from the result.
"""

import lzma
import random
import re
import sqlite3
import string
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import foretype_resources
from foretype.model import Model
from foretype.model.shipped import packed_model
from foretype.spelling.listings import Source, listing
from foretype.text.language import Language, language_for
from foretype_builder.build import build
from foretype_builder.recipe import read_recipe
from foretype_builder.stages.prior import write_frequencies

LETTERS = foretype_resources.FOLDER.parent / "letters"

# A source's *pet term* is a word, or a pair of words, that it uses far more than the others do:
# "firewood" and "extra water" in chats that haggle over them, "Tom" and "Mary" in example
# sentences. Sentences that hold one are thinned out until it is only so many times as frequent.
MOST_EXCESS = 60
# The other languages have one source of everyday talk, so all its phrases would seem pet terms.
MOST_EXCESS_AMONG_FEW = 1000
LEAST_FREQUENCY = 1.5e-4  # in its source; a rarer term does no harm
STOCK_NAME_FREQUENCY, MOST_EXCESS_OF_STOCK_NAME = 2e-3, 4  # a name that is in its source so often
SAMPLE_BYTES = 4_000_000  # of each source, so that the largest do not set the usual frequencies

# A line is in another language if so large a share of its words are rare and in no dictionary.
MOST_UNKNOWN, LEAST_ZIPF = 0.25, 4.0

Term = bytes | tuple[bytes, bytes]

_LETTERS = bytes(c if chr(c) in string.ascii_letters else ord(" ") for c in range(256)).lower()
_INNER_CAPITAL = re.compile(rb"[a-z,] ([A-Z][A-Za-z]+)")
_INNER_LOWER = re.compile(rb" ([a-z]+)")
_SENTENCE_GAP = re.compile(rb"(?<=[a-z]{3}[.!?]) +(?=[A-Z])")
_CLOSING = re.compile(r"^[A-Z][a-z]+(?: [a-z]+){0,3},\n", re.MULTILINE)  # "Kind regards,"
_LOWER_WORD = re.compile(r"(?<![^\s¿¡(])[a-zà-ÿ]+(?![^\s.,;:!?)])")
_XZ = {"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 16 << 20, "lc": 4, "pb": 0}


def terms_of(text: bytes) -> list[Term]:
    words = text.translate(_LETTERS).split()
    return [*words, *pairwise(words)]


def names_in(text: bytes) -> Counter[bytes]:
    """The words that mostly have a capital in the middle of a sentence."""
    capitals = Counter(map(bytes.lower, _INNER_CAPITAL.findall(text)))
    return capitals - Counter(_INNER_LOWER.findall(text))


def pet_terms(
    samples: dict[str, bytes], most_excess: float = MOST_EXCESS
) -> dict[str, dict[Term, float]]:
    """Each source's pet terms, each with the share of its uses to keep."""
    counts = {name: Counter(terms_of(sample)) for name, sample in samples.items()}
    words = {name: own.total() / 2 for name, own in counts.items()}
    pets: dict[str, dict[Term, float]] = {name: {} for name in samples}
    for name, own in counts.items():
        names = names_in(samples[name])
        for term in (term for term, uses in own.items() if uses >= LEAST_FREQUENCY * words[name]):
            other_uses = 1 + sum(other[term] for other in counts.values()) - own[term]
            frequency = own[term] / words[name]
            excess = frequency / (other_uses / (sum(words.values()) - words[name]))
            is_stock_name = term in names and frequency >= STOCK_NAME_FREQUENCY
            if excess > (most := MOST_EXCESS_OF_STOCK_NAME if is_stock_name else most_excess):
                pets[name][term] = most / excess
    return pets


def thinned(lines: list[bytes], pets: dict[Term, float]) -> Iterator[bytes]:
    """``lines``, where a sentence is kept by the chance of its most overused term."""
    chance = random.Random(0)

    def is_kept(sentence: bytes) -> bool:
        shares = (pets[term] for term in pets.keys() & terms_of(sentence))
        return chance.random() < min(shares, default=1)

    for line in lines:
        if pets.keys().isdisjoint(terms_of(line)):
            yield line
        elif kept := b" ".join(each for each in _SENTENCE_GAP.split(line) if is_kept(each)):
            yield kept


def with_accents(text: bytes, language: Language) -> bytes:
    """``text`` with the accents that its writers left out, where only one word can be meant."""
    if not language.accents:
        return text
    decoded = text.decode()
    fixes = {word: listing(language, word).fix for word in sorted({*_LOWER_WORD.findall(decoded)})}
    return _LOWER_WORD.sub(lambda word: fixes[word[0]].strip("?") or word[0], decoded).encode()


def in_language(lines: list[bytes], language: Language) -> list[bytes]:
    """The lines that are mostly words of the dictionary. The Spanish Tatoeba has Burmese too."""
    if not language.accents:  # only such a language lists its whole dictionary
        return lines
    words = [_LOWER_WORD.findall(line.decode()) for line in lines]
    distinct = sorted({word for each in words for word in each})
    unknown = {word for word in distinct if listing(language, word).zipf < LEAST_ZIPF}
    unknown -= {w for w in sorted(unknown) if Source.DICTIONARY in listing(language, w).sources}
    return [
        line
        for line, own in zip(lines, words, strict=True)
        if sum(word in unknown for word in own) <= MOST_UNKNOWN * len(own)
    ]


def prepare(texts: Path, folder: Path, language: Language) -> None:
    """Write each source to ``folder`` as plain text, its pet terms thinned."""
    sources = {
        path.stem: with_accents(lzma.decompress(path.read_bytes()), language).splitlines()
        for path in sorted(texts.glob("*.txt.xz"))
    }
    sources = {name: in_language(lines, language) for name, lines in sources.items()}
    samples = {
        name: b"\n".join(lines[:: sum(map(len, lines)) // SAMPLE_BYTES + 1])
        for name, lines in sources.items()
    }
    most_excess = MOST_EXCESS if language.code == "en" else MOST_EXCESS_AMONG_FEW
    for name, pets in pet_terms(samples, most_excess).items():
        size = (folder / name).write_bytes(b"\n".join(thinned(sources[name], pets)) + b"\n")
        whole = sum(len(line) + 1 for line in sources[name])
        print(f"{name}: {len(pets)} pet terms, {size / whole:.0%} kept")


def prepare_letters(folder: Path, code: str) -> None:
    """Write the letters to ``folder``. Their closings are a source with a weight of its own."""
    paths = sorted((LETTERS if code == "en" else LETTERS / code).glob("*.txt"))
    letters = "".join(path.read_text("utf-8") for path in paths)
    (folder / "letters.txt").write_text(_CLOSING.sub("", letters), "utf-8")
    (folder / "letters_closings.txt").write_text("".join(_CLOSING.findall(letters)), "utf-8")


def pack(model: Path, packed: Path) -> None:
    with closing(sqlite3.connect(model)) as connection:
        connection.execute("VACUUM")  # fills the pages, which saves an eighth
    packed.write_bytes(lzma.compress(model.read_bytes(), filters=[_XZ]))
    print(f"{model.stat().st_size / 1e6:.1f} MB, and {packed.stat().st_size / 1e6:.1f} MB packed")


def main(code: str, texts: Path) -> None:
    language, packed = language_for(code), packed_model(code)
    recipe = read_recipe(packed.with_name(f"{language.name.lower()}.toml"))
    with tempfile.TemporaryDirectory() as scratch:
        folder, model = Path(scratch, "texts"), Path(scratch, "model.sqlite")
        folder.mkdir()
        prepare(texts, folder, language)
        prepare_letters(folder, code)
        build(replace(recipe, sources=[folder]), model)
        pack(model, packed)
        if code == "en":  # the other languages have too little text, and take wordfreq's
            with closing(Model(model)) as built:
                write_frequencies(built)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
