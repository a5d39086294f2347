"""Tells which sentences of a file have been learned before, without keeping them or its name."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

Fingerprints = NDArray[np.uint64]

FINGERPRINT = np.dtype("<u8")
MAX_FINGERPRINTS = 500_000  # about seven million words; past that, the oldest go


class Fingerprinter:
    """Hashes each sentence of a file with the file's name, and with how often it has come."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._seen: Counter[str] = Counter()

    def next(self, tokens: Sequence[str]) -> int:
        """The fingerprint of the file's next sentence."""
        sentence = " ".join(tokens)
        self._seen[sentence] += 1
        data = f"{self.name}\0{self._seen[sentence]}\0{sentence}".encode(errors="surrogatepass")
        return int.from_bytes(blake2b(data, digest_size=FINGERPRINT.itemsize).digest())


def none() -> Fingerprints:
    return np.zeros(0, FINGERPRINT)


def joined(older: Fingerprints, newer: Fingerprints) -> Fingerprints:
    """Both, with the newer ones last, within the bound."""
    both = np.concatenate((older[~np.isin(older, newer)], newer), dtype=FINGERPRINT)
    return both[-MAX_FINGERPRINTS:]
