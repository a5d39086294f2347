"""The engine's results: suggestions, corrections and findings."""

from dataclasses import dataclass, replace
from enum import StrEnum

CHIPS = 3  # how many suggestions are shown, unless the user chooses more
CHIP_COUNTS = range(CHIPS, 7)
MOST_SUGGESTIONS = 200  # whatever the limit that is asked for
# A chip for a word that is already typed saves nothing. A longer word keeps its chip all the same,
# since the typist may be on the way to it.
SHORT_WORD = 4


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
    reach: int = 0  # characters before that word that it replaces too, to fix a stray space


@dataclass(frozen=True, slots=True)
class Correction:
    """A safe correction: ``text`` replaces ``[start:end]`` of the text that was judged."""

    start: int
    end: int
    text: str


class FindingKind(StrEnum):
    """What is probably wrong with the text of a finding."""

    SPELLING = "spelling"  # not a word: "freind"
    SPACING = "spacing"  # a space too few or too many: "alot", "my self"
    SOUND_ALIKE = "sound-alike"  # "their" for "there"
    WRONG_WORD = "wrong-word"  # any other real word that does not fit: "form" for "farm"
    CORRECTION = "correction"  # the words after a correction have put it in doubt
    DOUBLED = "doubled"  # "the the"
    ARTICLE = "article"  # "a apple"
    GRAMMAR = "grammar"  # a word that is missing, extra or in the wrong form; "could of"
    PUNCTUATION = "punctuation"  # a missing comma, or two sentences that run together
    CAPITAL = "capital"  # "monday", "london", "i"
    SENTENCE_CAPITAL = "sentence-capital"  # a sentence starts in lower case


class Mistake(StrEnum):
    """Which mistake of grammar or punctuation a finding is about, so that it can be explained."""

    MISSING_ARTICLE = "missing-article"  # "I have dog"
    MISSING_PREPOSITION = "missing-preposition"  # "she went the doctor"
    MISSING_WORD = "missing-word"  # "she very happy"
    EXTRA_ARTICLE = "extra-article"  # "he gave me a good advice"
    EXTRA_PREPOSITION = "extra-preposition"  # "we must to go"
    EXTRA_WORD = "extra-word"  # "I am agree"
    WRONG_PREPOSITION = "wrong-preposition"  # "it depends of you"
    AGREEMENT = "agreement"  # "he go", "this books"
    NUMBER = "number"  # "two cat"
    VERB_FORM = "verb-form"  # "I enjoy to swimming", "he has took"
    TENSE = "tense"  # "yesterday I walk"
    MISSING_COMMA = "missing-comma"  # "However we stayed"
    RUN_ON = "run-on"  # "it was late we went home"


@dataclass(frozen=True, slots=True)
class Finding:
    """Something to underline, at ``[start:end]`` of the text that was judged, in code points.

    Where a word or mark is missing, ``start == end``. An empty suggestion deletes the text.
    """

    start: int
    end: int
    kind: FindingKind
    suggestions: tuple[str, ...]  # each replaces ``[start:end]``; best first, and perhaps none
    sure: bool = False  # the first suggestion is safe to apply without a look at it
    mistake: Mistake | None = None  # only the grammar check gives one

    def shifted(self, distance: int) -> "Finding":
        """The same finding in a text that has ``distance`` more characters before it."""
        return replace(self, start=self.start + distance, end=self.end + distance)
