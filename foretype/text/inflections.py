"""The forms of a language's words: "think", "thinks", "thought", "thinking".

Each form is named by its Penn Treebank tag. A row of the table has a form as its key, and a cell
for each word that it can be a form of, such as "NN=child NNS=children".
"""

from enum import StrEnum
from functools import cache, lru_cache

import foretype_resources
from foretype.text.table import SortedTable

FOLDER = foretype_resources.FOLDER / "languages"


class Tag(StrEnum):
    """Which form of a word is meant."""

    SINGULAR = "NN"
    PLURAL = "NNS"
    VERB = "VB"  # think, be
    PRESENT = "VBP"  # only where it differs from the plain verb: am, are
    THIRD_PERSON = "VBZ"  # thinks
    PAST = "VBD"  # took
    PARTICIPLE = "VBN"  # taken
    GERUND = "VBG"  # taking
    ADJECTIVE = "JJ"
    COMPARATIVE = "JJR"
    SUPERLATIVE = "JJS"


# All the forms of one noun, verb or adjective. A tag can have several: "learned" and "learnt".
Paradigm = dict[Tag, tuple[str, ...]]


class Inflections:
    """The table of one language. A language without a table knows no forms."""

    def __init__(self, code: str) -> None:
        self._table = SortedTable(FOLDER / f"{code}-inflections.zip")
        self.paradigms = lru_cache(maxsize=4096)(self._paradigms)

    def tags(self, key: str) -> set[Tag]:
        """Every form that ``key`` can be: "walks" is a plural and a verb's third person."""
        paradigms = self.paradigms(key)
        return {tag for paradigm in paradigms for tag, forms in paradigm.items() if key in forms}

    def _paradigms(self, key: str) -> list[Paradigm]:
        """The words that ``key`` is a form of: "saw" belongs to "see", and to two "saw"s."""
        return [_parsed(cell) for cell in self._table.get(key) or ()]


@cache
def inflections_of(code: str) -> Inflections:
    """The forms of the language with this ISO 639 code."""
    return Inflections(code)


def _parsed(cell: str) -> Paradigm:
    pairs = (entry.split("=") for entry in cell.split())
    return {Tag(tag): tuple(forms.split("/")) for tag, forms in pairs}
