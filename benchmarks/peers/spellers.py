"""Aspell, Hunspell and SymSpell, each used as an autocorrect that takes its first suggestion."""

import importlib.resources
from abc import ABC, abstractmethod
from ctypes import POINTER, byref, c_char_p, c_int, c_void_p
from functools import partial
from pathlib import Path

from symspellpy import SymSpell as SymSpellIndex
from symspellpy import Verbosity

from benchmarks.peers.libraries import MissingPeerError, library
from foretype.base.suggestion import Kind, Suggestion
from foretype.text.tokens import Tokeniser, is_word, typed_part

HUNSPELL_DICTIONARY = Path("/usr/share/hunspell/en_US.dic")
TOKENISER = Tokeniser()


class Speller(ABC):
    """A checker of single words; it cannot use the words before."""

    def __init__(self) -> None:
        self._answers: dict[str, list[str]] = {}  # Hunspell takes tens of milliseconds for each

    @abstractmethod
    def alternatives(self, word: str) -> list[str]:
        """Its suggestions for a word that it rejects, best first; none for one that it accepts."""

    def suggest(self, before: str, limit: int = 3) -> list[Suggestion]:
        """Its suggestions for the last word, unless that is part of an address, handle or code."""
        word = typed_part(before).replace("’", "'")
        if not word or not is_word(TOKENISER.keys(before.split()[-1])[-1]):
            return []
        if word not in self._answers:
            self._answers[word] = self.alternatives(word)
        return [Suggestion(text, Kind.CORRECTION, 0) for text in self._answers[word][:limit]]

    def correct(self, before: str) -> str | None:
        """Its first suggestion."""
        return next((suggestion.text for suggestion in self.suggest(before)), None)


class Aspell(Speller):
    """GNU Aspell with its American dictionary."""

    def __init__(self) -> None:
        super().__init__()
        self._library = aspell = library(
            "aspell",
            new_aspell_config=[c_void_p],
            aspell_config_replace=[c_int, c_void_p, c_char_p, c_char_p],
            new_aspell_speller=[c_void_p, c_void_p],
            aspell_error_number=[c_int, c_void_p],
            to_aspell_speller=[c_void_p, c_void_p],
            aspell_speller_check=[c_int, c_void_p, c_char_p, c_int],
            aspell_speller_suggest=[c_void_p, c_void_p, c_char_p, c_int],
            aspell_word_list_elements=[c_void_p, c_void_p],
            aspell_string_enumeration_next=[c_char_p, c_void_p],
            delete_aspell_string_enumeration=[None, c_void_p],
        )
        config = aspell.new_aspell_config()
        aspell.aspell_config_replace(config, b"lang", b"en_US")
        aspell.aspell_config_replace(config, b"encoding", b"utf-8")
        made = aspell.new_aspell_speller(config)
        if aspell.aspell_error_number(made):
            raise MissingPeerError("Aspell's English dictionary")
        self._handle = aspell.to_aspell_speller(made)

    def alternatives(self, word: str) -> list[str]:
        aspell = self._library
        if aspell.aspell_speller_check(self._handle, word.encode(), -1):
            return []
        found = aspell.aspell_speller_suggest(self._handle, word.encode(), -1)
        if not found:
            return []
        elements = aspell.aspell_word_list_elements(found)
        words = list(iter(partial(aspell.aspell_string_enumeration_next, elements), None))
        aspell.delete_aspell_string_enumeration(elements)
        return [each.decode() for each in words]


class Hunspell(Speller):
    """Hunspell with its American dictionary."""

    def __init__(self) -> None:
        super().__init__()
        words = POINTER(POINTER(c_char_p))
        self._library = library(
            "hunspell-1.7",
            Hunspell_create=[c_void_p, c_char_p, c_char_p],
            Hunspell_spell=[c_int, c_void_p, c_char_p],
            Hunspell_suggest=[c_int, c_void_p, words, c_char_p],
            Hunspell_free_list=[None, c_void_p, words, c_int],
        )
        if not HUNSPELL_DICTIONARY.exists():
            raise MissingPeerError("Hunspell's English dictionary")
        affixes = HUNSPELL_DICTIONARY.with_suffix(".aff")
        self._handle = self._library.Hunspell_create(bytes(affixes), bytes(HUNSPELL_DICTIONARY))

    def alternatives(self, word: str) -> list[str]:
        if self._library.Hunspell_spell(self._handle, word.encode()):
            return []
        found = POINTER(c_char_p)()
        count = self._library.Hunspell_suggest(self._handle, byref(found), word.encode())
        words = [found[index].decode() for index in range(count)]
        self._library.Hunspell_free_list(self._handle, byref(found), count)
        return words


class SymSpell(Speller):
    """symspellpy with the English word counts that it ships, up to two edits away."""

    def __init__(self) -> None:
        super().__init__()
        self._index = SymSpellIndex(max_dictionary_edit_distance=2)
        counts = importlib.resources.files("symspellpy") / "frequency_dictionary_en_82_765.txt"
        self._index.load_dictionary(str(counts), term_index=0, count_index=1)

    def alternatives(self, word: str) -> list[str]:
        if word.lower() in self._index.words:
            return []
        found = self._index.lookup(word, Verbosity.ALL, transfer_casing=True)
        return [each.term for each in found]
