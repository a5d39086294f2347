"""The words that a model's builder listed to be left out of it.

The file holds only their digests. With those, such a word is known when it is typed or when
another source proposes it, so it is neither offered nor corrected into another word.
"""

import hashlib
from collections.abc import Iterable

from foretype.text.language import Language


def digest(key: str) -> str:
    return hashlib.blake2b(key.encode(errors="replace"), digest_size=8).hexdigest()


class LanguageWithBlocklist(Language):
    """A language's rules, with further blocked words."""

    def __init__(self, code: str, digests: Iterable[str]) -> None:
        self._digests = frozenset(digests)
        super().__init__(code)

    def is_blocked(self, key: str) -> bool:
        return digest(key) in self._digests or super().is_blocked(key)
