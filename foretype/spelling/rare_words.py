"""Verdicts on the shipped model's words that the dictionary lacks, worked out beforehand.

Judging one takes a search for slips, and a keystroke may vet several such chips. Judging them all
takes longer than a build, so other models do without. A verdict also follows from the fitted
constants, which change more often than the model does, so they are kept beside it and not in it.
The file records the model and the constants that it was made with, and is not used with others.
"""

import json
import zlib
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import foretype_resources
from foretype.base import fitted
from foretype.model import Model
from foretype.model.schema import Trait
from foretype.spelling.shapes import Case, case_of

PATH = foretype_resources.FOLDER / "english.verdicts.npz"
CASES = (Case.LOWER, Case.OPENING, Case.CAPITAL, Case.UPPER)
NOT_STORED = 255


def read(model: Model) -> NDArray[np.uint8] | None:
    """[id, place in ``CASES``]: the number of each verdict, if they are stored for this model."""
    with np.load(PATH) as stored:
        return stored["verdicts"] if stored["fingerprint"] == _fingerprint(model) else None


def write(model: Model, judge: Callable[[str, bool], int]) -> None:
    """Store what ``judge`` says of a spelling, and whether that opens a sentence."""
    vocabulary = model.vocabulary
    verdicts = np.full((len(vocabulary.keys), len(CASES)), NOT_STORED, np.uint8)
    is_rare = (vocabulary.traits & Trait.WORD > 0) & ~vocabulary.in_dictionary
    for word in np.flatnonzero(is_rare).tolist():
        if (key := vocabulary.keys[word]).isascii():  # so that a case has only one spelling
            title = key.capitalize()
            for form in (key, False), (title, True), (title, False), (key.upper(), False):
                verdicts[word, CASES.index(case_of(*form))] = judge(*form)
    np.savez_compressed(PATH, fingerprint=_fingerprint(model), verdicts=verdicts)


def _fingerprint(model: Model) -> int:
    channel = {name: x for name, x in vars(fitted).items() if name.endswith(("_COST", "_SCALE"))}
    return zlib.crc32(json.dumps([model.info, channel, fitted.EVIDENCE_WEIGHTS]).encode())
