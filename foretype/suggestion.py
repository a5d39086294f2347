"""What the engine answers with."""

from dataclasses import dataclass
from enum import StrEnum

CHIPS = 3  # how many suggestions are shown, unless the user chooses more
CHIP_COUNTS = range(CHIPS, 7)


class Kind(StrEnum):
    """How a suggestion relates to what has been typed of the word."""

    NEXT = "next"  # nothing has been typed yet
    COMPLETION = "completion"
    CORRECTION = "correction"
    RULE = "rule"  # one of the user's own abbreviations or replacements


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Text to put in place of the word at the caret."""

    text: str
    kind: Kind
    score: float  # the probability that this is the word meant
    origin: str = ""  # the source that gave most of the score: "3-gram", "profile", ...
    count: int = 0  # how often the model's corpus had the word in the longest matching context
    reach: int = 0  # characters before that word that it replaces too, to mend a stray space


@dataclass(frozen=True, slots=True)
class Correction:
    """A sure correction: ``text`` replaces ``[start:end]`` of the text that was judged."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Finding:
    """A word to underline, at ``[start:end]`` of the text that was judged."""

    start: int
    end: int
    valid: bool  # a real word, but probably not the one meant
