"""A passage as a row of words, each with the lexicon's verdict, and the context around each."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from foretype.base.questions import Question
from foretype.correct.choices import Rival
from foretype.correct.passages import Passage
from foretype.correct.spacing import unspaced_marks
from foretype.model.schema import MAX_ORDER
from foretype.spelling.lexicon import DocumentWords, Lexicon, Verdict
from foretype.text.prose import is_prose
from foretype.text.tokens import (
    APOSTROPHES,
    HYPHENS,
    OPENING_KEYS,
    START,
    Token,
    is_word,
    key_of,
    plain,
    stray_key_words,
)

NGRAMS_AFTER = 2  # tokens after a word that the n-grams score
BOOST_AFTER = 3  # and that the boost does

_EMPHASIS = regex.compile(r"(?<![^\W_]_*)_|_(?!_*[^\W_])")  # "_very wierd_" is not snake_case
_PART = regex.compile(r"[^-\u2010\u2011]+")


@dataclass(slots=True)
class Word:
    """A token of a passage. Punctuation, numbers and whatever is not judged have no verdict."""

    start: int
    end: int
    text: str
    key: str
    verdict: Verdict | None = None
    likely_fix: Rival | None = None  # what a misspelling is read as, in other words' contexts

    @property
    def is_misspelt(self) -> bool:
        return self.verdict is not None and not self.verdict.is_real

    @property
    def forms(self) -> list[str]:
        """Its tokens for the n-grams, which tell an unknown word's class by its letter case."""
        if self.likely_fix:
            return self.likely_fix.key.split()
        return [plain(self.text) if is_word(self.key) else self.key]


class WordCounts:
    """What the lexicon asks of a document, for a text that is not being edited."""

    def __init__(self, spellings: Sequence[str]) -> None:
        self.ignored: set[str] = set()
        self._counts = Counter(map(str.lower, spellings))
        pairs = zip([START, *spellings], spellings, strict=False)
        self._within = {word.lower(): word for before, word in pairs if before != START}

    def count(self, key: str) -> int:
        return self._counts[key]

    def is_name(self, key: str) -> bool:
        return self._within.get(key, key) != key


class Words:
    """The words of one passage. ``read`` fills the row."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.row: list[Word] = []
        self.unspaced: list[int] = []  # the positions of marks that lack a space after them
        self._prose = passage.text
        self.apostrophe = "’" if "’" in passage.text else "'"  # for the fixes to match

    def read(self, lexicon: Lexicon, document: DocumentWords) -> Iterator[None]:
        """Judge each word on its own, one for each item."""
        self.unspaced = unspaced_marks(self.passage.text, lexicon)
        self._prose = _with_sentences_parted(self.passage.text, self.unspaced)
        for token in self._tokens(lexicon):
            word = Word(*token)
            if is_word(word.key) and self._is_judged(word, lexicon, document):
                opens = self.opens_sentence(len(self.row))
                word.verdict = lexicon.verdict(plain(word.text), document, opens_sentence=opens)
                if lexicon.without_stray_key(word.text) or word.key.endswith("'"):
                    word.verdict = Verdict.MISSPELT
                elif word.verdict is Verdict.UNKNOWN and not _would_be_known(word.key, lexicon):
                    word.verdict = None
            self.row.append(word)
            yield

    @property
    def ready(self) -> int:
        """How many tokens can be judged by both sides. The last ones wait while more are typed."""
        is_open = self.passage.is_growing and self.row and self.row[-1].key != START
        return max(0, len(self.row) - NGRAMS_AFTER) if is_open else len(self.row)

    def indexes(self, start: int, end: int) -> tuple[int, int]:
        """The slice of ``row`` that a stretch of the text overlaps. An insertion's is empty."""
        first = bisect_right(self.row, start, key=lambda word: word.end)
        return first, max(first, bisect_left(self.row, end, key=lambda word: word.start))

    def may_edit(self, start: int, end: int, document: DocumentWords) -> bool:
        """Whether a stretch of the text is prose, and the user has not chosen to keep it."""
        text = self._prose
        return key_of(text[start:end]) not in document.ignored and is_prose(text, start, end)

    def opens_sentence(self, index: int) -> bool:
        """Whether a capital on the word at ``index`` may be there only because it comes first."""
        return index == 0 or self.row[index - 1].key in (START, *OPENING_KEYS, ":", ',"')

    def is_in_compound(self, word: Word) -> bool:
        """Whether a hyphen joins it to another. The n-grams cannot tell how well such parts fit."""
        sides = self.passage.text[max(0, word.start - 1) : word.end + 1]
        return sides.startswith((*HYPHENS,)) or sides.endswith((*HYPHENS,))

    def is_doubled(self, index: int) -> bool:
        """Whether the same word is beside it. The n-grams would blame one of the two for that."""
        nearby = self.row[max(0, index - 1) : index + 2]
        return sum(word.key == self.row[index].key for word in nearby) > 1

    def history(self, index: int) -> tuple[str, ...]:
        """The n-grams' context for the word at ``index``, with misspellings corrected."""
        before = [
            form for word in self.row[max(0, index - MAX_ORDER) : index] for form in word.forms
        ]
        return (START, *before)[not self.passage.opens_sentence :][1 - MAX_ORDER :]

    def following(self, index: int) -> list[str]:
        """The keys from ``index`` on that the n-grams score, with misspellings corrected."""
        words = self.row[index : index + NGRAMS_AFTER]
        return [form.lower() for word in words for form in word.forms]

    def question(self, start: int, end: int, alternatives: tuple[str, ...]) -> Question:
        """The question to the boost: which of the alternatives belongs in a stretch of the text?"""
        later = [word for word in self.row if word.start >= end][:BOOST_AFTER]
        following = self.corrected(end, later[-1].end if later else end)
        return Question(self.corrected(0, start), alternatives, following)

    def corrected(self, start: int, end: int) -> str:
        """A stretch of the text, with the likely fix in place of each misspelling."""
        pieces = []
        for word in self.row:
            if word.likely_fix and start <= word.start and word.end <= end:
                pieces += [self.passage.text[start : word.start], word.likely_fix.text]
                start = word.end
        return "".join([*pieces, self.passage.text[start:end]])

    def _tokens(self, lexicon: Lexicon) -> Iterator[Token]:
        """The tokens, but a word keeps a stray key, and an unknown compound is taken apart."""
        text, position = self._prose, 0
        strays = {
            start: text[start:end]
            for start, end in stray_key_words(text)
            if lexicon.without_stray_key(text[start:end])
        }
        for token in lexicon.language.tokeniser.scan(_EMPHASIS.sub(" ", text)):
            if stray := strays.get(token.start):
                position = token.start + len(stray)
                yield Token(token.start, position, stray, key_of(stray))
            elif token.start < position:
                continue
            elif lexicon.late_apostrophe(text, token.start, token.end):
                word = text[token.start : token.end + 1]
                yield Token(token.start, token.end + 1, word, key_of(word))
            elif is_word(token.key) and "-" in token.key and not _is_compound(token, lexicon):
                for part in _PART.finditer(text, token.start, token.end):
                    yield Token(*part.span(), part[0], key_of(part[0]))
            else:
                yield token

    def _is_judged(self, word: Word, lexicon: Lexicon, document: DocumentWords) -> bool:
        text = self._prose
        if "." in word.key or word.key in document.ignored:
            return False
        is_before_apostrophe = text.startswith((*APOSTROPHES,), word.end)
        whole_words = lexicon.forms.unclipped(word.key) if is_before_apostrophe else ()
        if any(map(lexicon.is_plainly_right, whole_words)):  # goin'
            return False
        return is_prose(text, word.start, word.end)


def _with_sentences_parted(text: str, unspaced: list[int]) -> str:
    """``text`` with "!" for each full stop that lacks a space, so that it makes no file name."""
    characters = list(text)
    for position in unspaced:
        characters[position] = text[position].replace(".", "!")
    return "".join(characters)


def _would_be_known(key: str, lexicon: Lexicon) -> bool:
    """Whether being unknown tells against a word: there is a dictionary, and in its alphabet."""
    letters = "".join(lexicon.language.keyboard)
    return lexicon.has_dictionary and any(letter in letters for letter in key)


def _is_compound(token: Token, lexicon: Lexicon) -> bool:
    """Whether a hyphenated word is judged whole: if it is right, no part needs a line."""
    return lexicon.general_verdict(plain(token.text)).is_real and lexicon.is_in_model(token.key)
