"""How likely a word is before the corpus is seen. It ranks the words that the corpus lacks.

A language with a dictionary has a list of frequency classes. Each of its lines holds a frequency,
and then the dictionary's words that have about that frequency.
"""

import lzma
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from foretype.model import Model
from foretype.model.schema import Trait
from foretype.text.language import FOLDER
from foretype_builder.stages.arrays import Floats, Ints

CLASSES_PER_NAT = 2
LEAST_FREQUENCY = 8e-8  # a rarer word is not listed, and one in common use is taken to have this
RARE_WORD_SHARE = 0.1  # of that, for the others


def prior(code: str, ids: Mapping[str, int], traits: Ints, counts: Floats) -> Floats:
    """Each word's share of the probability that smoothing sets aside, up to a factor.

    For a word of frequency f it is log(1 + f × tokens) / tokens. That is f in a small corpus. It
    flattens in a large one, where a word's absence says that it is rare in this kind of text.
    A count list that was cut off at some count says only as much as a corpus so many times smaller.
    """
    tokens = counts.sum() / counts[counts > 0].min()
    frequencies = np.zeros(len(traits))
    if _list_path(code).exists():
        for line in lzma.decompress(_list_path(code).read_bytes()).decode().splitlines():
            frequency, *keys = line.split()
            frequencies[[ids[key] for key in keys if key in ids]] = float(frequency)
    floor = np.where(traits & Trait.COMMON, 1, RARE_WORD_SHARE) * LEAST_FREQUENCY
    shares: Floats = np.maximum(floor, np.log1p(frequencies * tokens) / tokens)
    return shares


def write_frequencies(model: Model) -> None:
    """Make the list for ``model``'s language from its counts."""
    vocabulary = model.vocabulary
    frequencies = vocabulary.counts / vocabulary.counts.sum()
    listed = np.flatnonzero(vocabulary.in_dictionary & (frequencies >= LEAST_FREQUENCY))
    keys = vocabulary.keys.take(listed)
    write_frequency_classes(model.language.code, dict(zip(keys, frequencies[listed], strict=True)))


def write_frequency_classes(code: str, frequencies: Mapping[str, float]) -> None:
    """Write a language's list, given each key's share of all that is written."""
    keys = np.array(list(frequencies))
    classes = np.rint(np.log(list(frequencies.values())) * CLASSES_PER_NAT)
    lines = (
        f"{np.exp(each / CLASSES_PER_NAT):.2g} " + " ".join(keys[classes == each])
        for each in np.unique(classes)[::-1]
    )
    _list_path(code).write_bytes(lzma.compress("\n".join([*lines, ""]).encode()))


def _list_path(code: str) -> Path:
    return FOLDER / f"{code}-frequencies.xz"
