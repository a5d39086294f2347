"""English words that are spelt by ear, whole or half typed: "nolij", "enuf", "kwes".

A word's *sound* is how it is said, in plain letters: "kwesCun" for "question". The sounds of common
words come from a pronouncing dictionary, and that of a typed string from reading it out. A sound's
*skeleton* keeps what a writer by ear seldom gets wrong, which is most of its consonants.
"""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from rapidfuzz.distance import Levenshtein

from foretype.text.language import Language

SHORTEST_SKELETON = 2
RARITY_PER_EDIT = 2.5  # nats of frequency that a wrong letter of the sound is worth
WHOLE_WORDS, UNFINISHED_WORDS = 4, 5  # how many of each are found

# Letters and how they are read. "C" is the sound of both "ch" and "sh", and "T" that of "th".
_READINGS = {
    r"^kn|^gn|^pn": "n", r"^wr": "r", r"^ps": "s", r"wh": "w", r"mb$": "m", r"ph": "f",
    r"t?ch|sh|[cst]i(?=[aou][nlsr])": "C", r"th": "T", r"ough|augh": "o", r"igh": "i", r"\Bgh": "",
    r"qu?": "kw", r"x": "ks", r"s?c(?=[eiy])|z": "s", r"ck?": "k", r"dg|g(?=[eiy])": "j",
    r"(?<=[^aeiouy])le$": "ul", r"(?<=[pkfsxh])ed$": "t", r"(?<=..[^aeiouytd])ed$": "d",
    r"ee|ea|ie|(?<=..[^aeiou])y$": "e", r"oo|ew": "u", r"a[iy]": "a", r"oa": "o",
    r"(?<=..[^aeiou])e(?=s?$)": "", r"y(?![aeiou])": "i", r"(?<=[aeiou])w(?![aeiou])": "",
}  # fmt: skip
_LETTERS = re.compile("|".join(f"({letters})" for letters in _READINGS))
_SOUNDS = ["", *_READINGS.values()]
_UNHEARD = re.compile(r"(.)(?=\1)|(?<=n)[gj]$|(?<=in)g|'")
# Many accents drop an "r" that no vowel follows.
_UNSURE = re.compile(r"r(?![aeiou])|(?<=.)[aeiouhy]")
_Entry = tuple[str, str, int]  # a word, its sound and its rarity
_ALIKE = str.maketrans("eiouj", "aaaag")


def read_out(key: str) -> str:
    """The sound of a string, if each letter is read in its usual way."""
    return simplified(_LETTERS.sub(lambda match: _SOUNDS[match.lastindex or 0], key))


def simplified(sound: str) -> str:
    """``sound`` without doubled letters, and others that are not heard."""
    return _UNHEARD.sub("", sound)


def skeleton(sound: str) -> str:
    """The consonants of a sound, after an "a" for any vowel that begins it."""
    return _UNSURE.sub("", sound).translate(_ALIKE)


class SoundIndex:
    """Finds the common words that sound like a string, or begin to."""

    def __init__(self, language: Language) -> None:
        self._table = language.sounds
        self._entries = lru_cache(maxsize=128)(self._read)
        self._found = lru_cache(maxsize=8)(self._find)  # the search asks, and then the verdict

    def near(self, typed: str) -> tuple[dict[str, int], dict[str, int]]:
        """Words that sound like ``typed``, and words whose beginning does.

        Each comes with the number of letters in which the two sounds differ.
        """
        return self._found(typed)

    def _find(self, typed: str) -> tuple[dict[str, int], dict[str, int]]:
        sound = read_out(typed)
        whole, longer = self._entries(skeleton(sound))
        distance, size = partial(Levenshtein.distance, sound), len(sound)
        begun = [(key, said[:size], rarity) for key, said, rarity in whole + longer if said[size:]]
        return _best(whole, distance, WHOLE_WORDS), _best(begun, distance, UNFINISHED_WORDS)

    def _read(self, consonants: str) -> list[list[_Entry]]:
        """Two lists: the words with this skeleton, and the commonest that begin with it."""
        cells = self._table.get(consonants) if len(consonants) >= SHORTEST_SKELETON else None
        return [_entries(cell) for cell in cells or ("", "")]


def _entries(cell: str) -> list[_Entry]:
    """The entries in a cell of the table, each of which is written "word,sound,rarity"."""
    fields = cell.replace(",", " ").split()
    return list(zip(fields[::3], fields[1::3], map(int, fields[2::3]), strict=True))


def _best(entries: list[_Entry], distance: Callable[[str], int], limit: int) -> dict[str, int]:
    """The likeliest words, each with the edits in its sound. Of two sounds, the nearer counts."""
    found = []
    for key, said, rarity in entries:
        edits = distance(said)
        found.append((rarity + RARITY_PER_EDIT * edits, key, edits))
    return {key: edits for _, key, edits in reversed(sorted(found)[:limit])}
