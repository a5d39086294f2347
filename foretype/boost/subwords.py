"""The neural model's tokens, which are pieces of words, and what each one does to a word."""

from functools import cached_property
from pathlib import Path

import numpy as np
import regex
import tokenizers
from numpy.typing import NDArray

from foretype.boost.setup.catalogue import BoostError


class SubwordTokeniser:
    """A byte-level tokeniser, in which a word's first token holds the space before it."""

    def __init__(self, path: Path) -> None:
        tokenizers.set_max_threads(1)
        try:
            self._tokeniser = tokenizers.Tokenizer.from_file(str(path)).compile()
        except ValueError as error:
            raise BoostError(f"{path} is damaged, or is not a tokeniser.") from error
        if len(self.encode(".\n x")) != len(self.encode(".")) + 1 + len(self.encode(" x")):
            raise BoostError(f"The tokeniser {path} does not split text as SmolLM2's does.")
        self.count = self._tokeniser.get_vocab_size()

    def encode(self, text: str) -> list[int]:
        # What looks like one of the model's control tokens is, in a user's text, only text.
        return self._tokeniser.encode(text, encode_special_tokens=True).ids

    @cached_property
    def ends_sentence(self) -> NDArray[np.bool_]:
        """Which tokens end a sentence."""
        return self._matching(r"""[.!?\n]["”')]*$""")

    @cached_property
    def ends_word(self) -> NDArray[np.float32]:
        """1 for each token that cannot carry on the word before it, and 0 for the others."""
        return (~self._matching(r"[\w\ufffd]|['’](?:\w|$)")).astype(np.float32)

    def _matching(self, pattern: str) -> NDArray[np.bool_]:
        """Which tokens' text starts with ``pattern``. A part of a character reads as U+FFFD."""
        match = regex.compile(pattern).match
        texts = (self._tokeniser.decode([token]) for token in range(self.count))
        return np.array([bool(match(text)) for text in texts])
